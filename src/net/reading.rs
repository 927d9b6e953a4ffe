//! Reads from a socket without waiting, and in one system call for most lines.

use std::io::{self, ErrorKind, Read};

use bytes::BytesMut;

use socket2::SockRef;
use tokio::io::Interest;
use tokio::net::TcpStream;

/// Most lines are a few bytes, and a connection's buffer grows to its largest read.
const READ_SIZE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    Nothing,
    Bytes,

    EndOfInput,
}

/// Appends what the socket has, or some of it, to `buffer`.
pub fn receive(stream: &TcpStream, buffer: &mut BytesMut) -> io::Result<Received> {
    let mut received = Received::Nothing;
    // `WouldBlock` from the closure tells tokio to wait for the next packet.
    let result = stream.try_io(Interest::READABLE, || {
        let mut chunk = [0; READ_SIZE];
        let length = (&*SockRef::from(stream)).read(&mut chunk)?;
        let bytes = &chunk[..length];
        buffer.extend_from_slice(bytes);
        received = if bytes.is_empty() { Received::EndOfInput } else { Received::Bytes };
        if has_emptied_the_socket(bytes) { Err(ErrorKind::WouldBlock.into()) } else { Ok(()) }
    });
    match result {
        Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
        _ => Ok(received),
    }
}

/// A short read has emptied the socket, unless it stopped at telnet's urgent data.
/// Telnet never ends a line with a bare LF, so after one a second read can be saved.
fn has_emptied_the_socket(bytes: &[u8]) -> bool {
    bytes.len() < READ_SIZE && matches!(bytes, [.., last, b'\n'] if *last != b'\r')
}
