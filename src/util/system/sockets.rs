//! What only some systems can do with a TCP socket, and what the others do in its place.

use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use socket2::{SockRef, Socket};
use tokio::net::TcpStream;

/// Lets a restarted server bind while the last run's closed connections are still expiring.
/// Windows allows that anyway, and there the option would let two servers share a port.
pub fn take_port_from_closed_connections(listener: &Socket) -> io::Result<()> {
    listener.set_reuse_address(cfg!(unix))
}

/// Gives up on a peer that has not acknowledged output for this long.
#[cfg(target_os = "linux")]
pub fn limit_unacknowledged_time(socket: &Socket, time: Duration) -> io::Result<()> {
    socket.set_tcp_user_timeout(Some(time))
}

/// Only Linux has this option. Elsewhere the system's own limit on retransmitting applies.
#[cfg(not(target_os = "linux"))]
#[expect(clippy::unnecessary_wraps, reason = "on Linux it can fail")]
pub fn limit_unacknowledged_time(_: &Socket, _: Duration) -> io::Result<()> {
    Ok(())
}

/// Only Linux can tell exactly. Elsewhere this says whether the send buffer is full.
pub fn has_unsent_output(stream: &TcpStream) -> bool {
    // This leaves the socket writable only while nothing at all is unsent.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(stream).set_tcp_notsent_lowat(1);
    !is_ready(stream, PollFlags::OUT)
}

/// Whether the peer has closed its side. Only Linux's `RDHUP` sees that behind unread input.
pub fn has_hung_up(stream: &TcpStream) -> bool {
    match PollFlags::from_name("RDHUP") {
        Some(closed) => is_ready(stream, closed),
        None => is_at_end_of_input(stream),
    }
}

fn is_at_end_of_input(stream: &TcpStream) -> bool {
    match SockRef::from(stream).peek(&mut [MaybeUninit::uninit()]) {
        Ok(length) => length == 0,
        Err(error) => error.kind() != ErrorKind::WouldBlock,
    }
}

/// Asks the kernel, because the runtime's idea of readiness can be behind.
fn is_ready(stream: &TcpStream, flags: PollFlags) -> bool {
    poll(&mut [PollFd::new(stream, flags)], Some(&Timespec::default())) == Ok(1)
}

#[tokio::test]
async fn both_probes_see_a_client_end_its_side_and_take_no_input() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    for probe in [has_hung_up, is_at_end_of_input] {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let mut stream = listener.accept().await.unwrap().0;
        assert!(!probe(&stream));

        client.write_u8(b'5').await.unwrap();
        stream.peek(&mut [0]).await.unwrap();
        assert!(!probe(&stream));
        assert_eq!(stream.read_u8().await.unwrap(), b'5');

        drop(client);
        stream.peek(&mut [0]).await.unwrap();
        assert!(probe(&stream));
    }
}
