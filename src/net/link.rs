//! One client's socket and its bounded outbox, which any task may write to.

use std::future::poll_fn;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::net::TcpStream;

use super::codec;
use crate::hub::Disconnect;

const MAX_BACKLOG: usize = 64 * 1024;
const MAX_STALL: Duration = Duration::from_secs(60);

pub struct Link {
    stream: TcpStream,
    peer: SocketAddr,
    outbox: Mutex<Outbox>,
}

#[derive(Default)]
struct Outbox {
    unsent: Vec<u8>,
    end: Option<End>,
    /// The link's own task, while it waits for the outbox to need it.
    owner: Option<Waker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Everything has been sent.
    Clear,
    Backlog,
    Ended(End),
}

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
        }
    }

    pub fn stream(&self) -> &TcpStream {
        &self.stream
    }

    pub fn peer(&self) -> SocketAddr {
        self.peer
    }

    pub fn state(&self) -> State {
        self.outbox.lock().state()
    }

    pub fn has_unsent(&self) -> bool {
        !self.outbox.lock().unsent.is_empty()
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

    /// Writes what the socket takes right now, and wakes the link's task for anything else.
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
        if outbox.state() != State::Clear
            && let Some(owner) = outbox.owner.take()
        {
            owner.wake();
        }
    }

    /// Waits for input, a backlog or the end.
    ///
    /// Every connection rests here. Polled by hand, the wait takes no memory of its own.
    pub fn activity(&self) -> impl Future<Output = ()> {
        poll_fn(|context| match self.stream.poll_read_ready(context) {
            Poll::Ready(_) => Poll::Ready(()),
            Poll::Pending => self.poll_state(context, |state| state != State::Clear),
        })
    }

    pub fn ended(&self) -> impl Future<Output = ()> {
        poll_fn(|context| self.poll_state(context, |state| matches!(state, State::Ended(_))))
    }

    /// Waits until everything is sent, or the link breaks.
    pub async fn send_backlog(&self) {
        while self.has_unsent() {
            match tokio::time::timeout(MAX_STALL, self.stream.writable()).await {
                Ok(Ok(())) => self.flush(),
                Ok(Err(_)) => self.outbox.lock().abandon(Disconnect::Lost),
                Err(_) => self.outbox.lock().abandon(Disconnect::Stalled),
            }
        }
    }

    fn poll_state(&self, context: &Context<'_>, is_awaited: fn(State) -> bool) -> Poll<()> {
        let mut outbox = self.outbox.lock();
        if is_awaited(outbox.state()) {
            return Poll::Ready(());
        }
        if !outbox.owner.as_ref().is_some_and(|owner| owner.will_wake(context.waker())) {
            outbox.owner = Some(context.waker().clone());
        }
        Poll::Pending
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
    fn state(&self) -> State {
        match self.end {
            Some(end) => State::Ended(end),
            None if self.unsent.is_empty() => State::Clear,
            None => State::Backlog,
        }
    }

    fn abandon(&mut self, reason: Disconnect) {
        self.unsent = Vec::new();
        self.end = Some(End::Broken(reason));
    }
}
