//! A client that sends the same bytes as fast as the server takes them.

use std::io::{Read, Write};

use socket2::Socket;

use crate::support::Server;

pub struct Flooder {
    socket: Socket,
    payload: Vec<u8>,
    reads_answers: bool,
    pub bytes_read: usize,
}

impl Flooder {
    pub fn new(server: &Server, piece: &[u8], reads_answers: bool) -> Self {
        let socket = server.connect().socket;
        socket.set_nonblocking(true).unwrap();
        Self { socket, payload: piece.repeat(1024), reads_answers, bytes_read: 0 }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.socket.write_all(bytes).unwrap();
    }

    /// Never waits. A full or closed socket is the server's answer, not an error.
    pub fn pump(&mut self) {
        let _ = self.socket.write(&self.payload);
        if self.reads_answers {
            self.bytes_read += self.socket.read(&mut [0; 16 * 1024]).unwrap_or(0);
        }
    }
}
