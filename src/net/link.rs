//! One client's socket and its bounded outbox, which any task may write to.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;

use super::codec;
use crate::hub::Disconnect;

const MAX_BACKLOG: usize = 64 * 1024;
const MAX_STALL: Duration = Duration::from_secs(60);

pub struct Link {
    stream: TcpStream,
    peer: SocketAddr,
    outbox: Mutex<Outbox>,
    attention: Notify,
}

#[derive(Default)]
struct Outbox {
    unsent: Vec<u8>,
    end: Option<End>,
}

/// How a link ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The last output is queued, and should still be delivered.
    Finished,
    /// Nothing more can be delivered.
    Broken(Disconnect),
}

impl Link {
    pub fn new(stream: TcpStream, peer: SocketAddr) -> Self {
        Self {
            stream,
            // On a dual-stack listener, IPv4 peers arrive dressed as IPv6.
            peer: SocketAddr::new(peer.ip().to_canonical(), peer.port()),
            outbox: Mutex::default(),
            attention: Notify::new(),
        }
    }

    pub fn stream(&self) -> &TcpStream {
        &self.stream
    }

    pub fn peer(&self) -> SocketAddr {
        self.peer
    }

    pub fn queue_text(&self, text: &str) {
        self.queue(|unsent| codec::encode(text, unsent));
    }

    pub fn queue_bytes(&self, bytes: &[u8]) {
        self.queue(|unsent| unsent.extend_from_slice(bytes));
    }

    /// Marks what is queued as the last output.
    pub fn finish(&self) {
        self.outbox.lock().end.get_or_insert(End::Finished);
    }

    /// Writes what the socket takes right now, and leaves anything else to the link's task.
    pub fn flush(&self) {
        let mut outbox = self.outbox.lock();
        if !outbox.unsent.is_empty() {
            match self.stream.try_write(&outbox.unsent) {
                // Dropping the buffer keeps a connection at rest small.
                Ok(written) if written == outbox.unsent.len() => outbox.unsent = Vec::new(),
                Ok(written) => drop(outbox.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => outbox.abandon(Disconnect::Lost),
            }
        }
        if !outbox.unsent.is_empty() || outbox.end.is_some() {
            self.attention.notify_one();
        }
    }

    /// Resolves when a flush has left a backlog, or the link has ended.
    pub fn needs_attention(&self) -> Notified<'_> {
        self.attention.notified()
    }

    pub fn end(&self) -> Option<End> {
        self.outbox.lock().end
    }

    pub async fn ended(&self) {
        while self.end().is_none() {
            self.needs_attention().await;
        }
    }

    pub fn has_backlog(&self) -> bool {
        !self.outbox.lock().unsent.is_empty()
    }

    /// Waits until everything is sent, or the link breaks.
    pub async fn send_backlog(&self) {
        while self.has_backlog() {
            match tokio::time::timeout(MAX_STALL, self.stream.writable()).await {
                Ok(Ok(())) => self.flush(),
                Ok(Err(_)) => self.outbox.lock().abandon(Disconnect::Lost),
                Err(_) => self.outbox.lock().abandon(Disconnect::Stalled),
            }
        }
    }

    fn queue(&self, append: impl FnOnce(&mut Vec<u8>)) {
        let mut outbox = self.outbox.lock();
        if outbox.end.is_none() {
            append(&mut outbox.unsent);
            if outbox.unsent.len() > MAX_BACKLOG {
                outbox.abandon(Disconnect::Backlog);
            }
        }
    }
}

impl Outbox {
    fn abandon(&mut self, reason: Disconnect) {
        self.unsent = Vec::new();
        self.end = Some(End::Broken(reason));
    }
}
