//! One player's end of a connection.

use std::io::{ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use socket2::Socket;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Client {
    pub socket: Socket,
    unread: Vec<u8>,
}

impl Client {
    pub fn new(socket: impl Into<Socket>) -> Self {
        let socket = socket.into();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_write_timeout(Some(PATIENCE)).unwrap();
        Self { socket, unread: Vec::new() }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.socket.write_all(bytes.as_ref()).unwrap();
    }

    /// Types a line and reads up to `expected`.
    #[track_caller]
    pub fn ask(&mut self, line: &str, expected: &str) -> String {
        self.send(format!("{line}\n"));
        self.until(expected)
    }

    /// Reads up to and including `expected`.
    #[track_caller]
    pub fn until(&mut self, expected: &str) -> String {
        loop {
            let mut windows = self.unread.windows(expected.len());
            if let Some(at) = windows.position(|window| window == expected.as_bytes()) {
                return String::from_utf8_lossy(&self.take(at + expected.len())).into_owned();
            }
            assert!(self.fill(), "closed before {expected:?}: {}", self.unread.escape_ascii());
        }
    }

    /// Reads `length` bytes, or fewer if the connection ends.
    #[track_caller]
    pub fn take(&mut self, length: usize) -> Vec<u8> {
        while self.unread.len() < length && self.fill() {}
        self.unread.drain(..length.min(self.unread.len())).collect()
    }

    /// Reads to the end of the connection.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        String::from_utf8(self.take(usize::MAX)).unwrap()
    }

    pub fn end_input(&self) {
        // The server may have closed first.
        let _ = self.socket.shutdown(Shutdown::Write);
    }

    pub fn reset(self) {
        self.socket.set_linger(Some(Duration::ZERO)).unwrap();
        super::system::disconnect(&self.socket);
    }

    /// Plays a short game between two players who are both at its start. X wins.
    pub fn beat(&mut self, o: &mut Self) {
        for (x_square, o_square) in [("1", "4"), ("2", "5")] {
            self.ask(x_square, "(O).");
            o.until("O to play");
            o.ask(o_square, "(X).");
            self.until("O plays");
        }
        self.ask("3", "X wins.");
        o.until("X wins.");
    }

    /// Plays `games` such games, each followed by a rematch that is left at its start.
    pub fn play_series(&mut self, other: &mut Self, games: usize) {
        let (mut x, mut o) = (self, other);
        for _ in 0..games {
            x.beat(o);
            x.ask("r", "to accept (q: back).");
            o.ask("r", "X to play");
            x.until("(X).");
            (x, o) = (o, x);
        }
    }

    #[track_caller]
    fn fill(&mut self) -> bool {
        let mut buffer = [0; 16 * 1024];
        let length = match self.socket.read(&mut buffer) {
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::ConnectionReset => 0,
            Err(error) if error.kind() == ErrorKind::Interrupted => return true,
            Err(error) => panic!("{error}, having read: {}", self.unread.escape_ascii()),
        };
        self.unread.extend_from_slice(&buffer[..length]);
        length > 0
    }
}
