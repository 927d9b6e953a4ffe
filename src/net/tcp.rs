//! This is the TCP transport, which `nc` and telnet use directly, and which SSH and the web run on.
//!
//! It opens the listening sockets and sets the options of each accepted one. It also lets the hub
//! ask whether a client has hung up.

use std::io::{self, ErrorKind, Read};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use parking_lot::Mutex;
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tracing::debug;

use super::transport::Transport;
use crate::hub::Probe;
use crate::protocol::TransportKind;
use crate::util::system;

/// As long as the system allows, so that a crowd arriving at once is not dropped.
const BACKLOG: i32 = i32::MAX;
/// Left alone, the kernel keeps megabytes for a client that does not read.
const SEND_BUFFER: usize = 32 * 1024;
/// Asks after 30 silent seconds, because a home router may forget a connection in a minute,
/// and gives up at two minutes.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(30))
    .with_interval(Duration::from_secs(10))
    .with_retries(9);

/// Binds `address`. The unspecified IPv6 address takes IPv4 connections too.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    system::take_port_from_closed_connections(&socket)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

pub struct Tcp {
    /// Shared only with the [`Probe`], through which the hub may look at it.
    stream: Arc<Mutex<TcpStream>>,
    may_be_telnet: bool,
    /// The last read may have stopped short at urgent data.
    may_have_more: bool,
}

impl Tcp {
    pub fn new(stream: TcpStream, transport: TransportKind) -> Self {
        if let Err(error) = configure(&stream) {
            debug!(%error, "cannot set socket options");
        }
        Self {
            stream: Arc::new(Mutex::new(stream)),
            may_be_telnet: transport == TransportKind::Tcp,
            may_have_more: false,
        }
    }
}

fn configure(stream: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(stream);
    // Each write is a whole screen, so there is nothing to wait for.
    socket.set_tcp_nodelay(true)?;
    // Telnet's Synch is urgent data; out of band, half of the command would go missing.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_tcp_keepalive(&KEEPALIVE)?;
    // Keepalive pauses while output is unacknowledged. This covers that case, but counts from
    // the output, so a peer that is sent something late in its silence lasts four minutes.
    system::limit_unacknowledged_time(&socket, Duration::from_secs(120))
}

impl Transport for Tcp {
    fn probe(&self) -> Weak<dyn Probe> {
        Arc::<Mutex<TcpStream>>::downgrade(&self.stream)
    }

    /// Goes straight to the kernel, because the runtime may not have seen a new socket yet.
    fn try_send(&mut self, bytes: &[u8]) {
        let _ = SockRef::from(&*self.stream.lock()).send(bytes);
    }

    fn has_undelivered_output(&self) -> bool {
        system::has_unsent_output(&self.stream.lock())
    }

    fn reset_on_drop(&self) {
        let _ = SockRef::from(&*self.stream.lock()).set_linger(Some(Duration::ZERO));
    }
}

impl Probe for Mutex<TcpStream> {
    fn has_hung_up(&self) -> bool {
        system::has_hung_up(&self.lock())
    }
}

impl AsyncRead for Tcp {
    /// tokio takes a short read to have emptied the socket, but a read also stops at
    /// telnet's urgent data. So the kernel is asked again, except after a bare LF, which
    /// telnet never sends.
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let Self { stream, may_be_telnet, may_have_more } = self.get_mut();
        let mut stream = stream.lock();
        if *may_have_more {
            match (&*SockRef::from(&*stream)).read(buffer.initialize_unfilled()) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => *may_have_more = false,
                read => return Poll::Ready(read.map(|length| buffer.advance(length))),
            }
        }
        ready!(Pin::new(&mut *stream).poll_read(context, buffer))?;
        *may_have_more =
            *may_be_telnet && !matches!(buffer.filled(), [.., last, b'\n'] if *last != b'\r');
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Tcp {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut *self.stream.lock()).poll_write(context, bytes)
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream.lock()).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream.lock()).poll_shutdown(context)
    }
}

#[tokio::test]
async fn accepted_sockets_get_their_options() {
    let listener = listen(([127, 0, 0, 1], 0).into()).unwrap();
    let _client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let (stream, _) = listener.accept().await.unwrap();
    // Wine 8 refuses the last option, the number of keepalive retries.
    let result = configure(&stream);
    assert!(result.is_ok() || std::env::var_os("WINECONFIGDIR").is_some(), "{result:?}");

    let socket = SockRef::from(&stream);
    assert!(socket.tcp_nodelay().unwrap() && socket.keepalive().unwrap());
    #[cfg(unix)] // Windows does not tell.
    assert_eq!(socket.tcp_keepalive_time().unwrap(), Duration::from_secs(30));
    // Linux doubles the size that it is given.
    assert!(socket.send_buffer_size().unwrap() <= 2 * SEND_BUFFER);
}
