//! What the server sets on its sockets and asks of them, each with its reason.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};

/// As long as the system allows, so that a crowd arriving at once is not dropped.
const BACKLOG: i32 = i32::MAX;
/// Left alone, the kernel keeps megabytes for a client that does not read.
const SEND_BUFFER: usize = 32 * 1024;
/// Gives up on a peer after two silent minutes.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(60))
    .with_interval(Duration::from_secs(10))
    .with_retries(6);

/// Binds `address`. The unspecified IPv6 address takes IPv4 connections too.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // A restart must not wait for the last run's closed connections to expire.
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

pub fn configure(stream: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(stream);
    // Each write is a whole screen, so there is nothing to wait for.
    socket.set_tcp_nodelay(true)?;
    // Telnet's Synch is urgent data; out of band, half of the command would go missing.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_tcp_keepalive(&KEEPALIVE)?;
    // Keepalive pauses while output is unacknowledged. This covers that case.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(Duration::from_secs(120)))?;
    Ok(())
}

/// Whether the client has closed its side or reset, even if input is still unread.
pub fn has_hung_up(stream: &TcpStream) -> bool {
    #[cfg(target_os = "linux")]
    let closed = PollFlags::RDHUP;
    #[cfg(not(target_os = "linux"))]
    let closed = PollFlags::HUP;
    is_ready(stream, closed)
}

/// Whether the kernel holds output that the client has no room for. Ask only when done
/// writing: it leaves the socket writable only while nothing at all is unsent.
pub fn has_kernel_backlog(stream: &TcpStream) -> io::Result<bool> {
    #[cfg(target_os = "linux")]
    SockRef::from(stream).set_tcp_notsent_lowat(1)?;
    Ok(!is_ready(stream, PollFlags::OUT))
}

/// Asks the kernel, because the runtime's idea of readiness can be behind.
fn is_ready(stream: &TcpStream, flags: PollFlags) -> bool {
    poll(&mut [PollFd::new(stream, flags)], Some(&Timespec::default())) == Ok(1)
}

#[tokio::test]
async fn accepted_sockets_get_their_options() {
    let listener = listen(([127, 0, 0, 1], 0).into()).unwrap();
    let _client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let (stream, _) = listener.accept().await.unwrap();
    configure(&stream).unwrap();

    let socket = SockRef::from(&stream);
    assert!(socket.tcp_nodelay().unwrap() && socket.keepalive().unwrap());
    // Linux doubles the size that it is given.
    assert!(socket.send_buffer_size().unwrap() <= 2 * SEND_BUFFER);
}
