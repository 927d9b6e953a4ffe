//! A client that sends the same bytes as fast as the server takes them.

use std::io::{ErrorKind, Read, Write};

use socket2::Socket;

use super::Server;

pub struct Flooder {
    socket: Socket,
    payload: Vec<u8>,
    /// Where the last write stopped, so that no frame is broken.
    sent: usize,
    reads_answers: bool,
    pub bytes_read: usize,
    pub is_cut_off: bool,
}

impl Flooder {
    pub fn new(server: &Server, piece: &[u8], reads_answers: bool) -> Self {
        Self::on(server.connect().socket, piece, reads_answers)
    }

    pub fn on(socket: Socket, piece: &[u8], reads_answers: bool) -> Self {
        socket.set_nonblocking(true).unwrap();
        let payload = piece.repeat(1024);
        Self { socket, payload, sent: 0, reads_answers, bytes_read: 0, is_cut_off: false }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.socket.write_all(bytes).unwrap();
    }

    /// Never waits. A full or closed socket is the server's answer, not an error.
    pub fn pump(&mut self) {
        match self.socket.write(&self.payload[self.sent..]) {
            Ok(length) => self.sent = (self.sent + length) % self.payload.len().max(1),
            Err(error) => self.is_cut_off |= error.kind() != ErrorKind::WouldBlock,
        }
        if self.reads_answers {
            self.bytes_read += self.socket.read(&mut [0; 16 * 1024]).unwrap_or(0);
        }
    }
}
