//! What a client's SSH task and its connection task share.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::Weak;
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;
use tokio::io::ReadBuf;
use tokio::sync::Notify;

use crate::hub::Probe;

/// With this much input waiting, the socket is not read.
const ENOUGH_UNREAD: usize = 1024;
/// The limit while output waits for the client to widen its window. It is higher because the
/// message that does so may be queued behind more input.
const MAX_UNREAD: usize = 64 * 1024;

/// Carries input to the connection, and tells each task when the other is done.
///
/// Adding input never waits. russh would send nothing meanwhile, and the connection reads
/// nothing until its output is sent, so each would wait for the other. The socket waits instead.
pub struct Link {
    state: Mutex<State>,
    socket: Weak<dyn Probe>,
    released: Notify,
}

#[derive(Default)]
struct State {
    unread: VecDeque<u8>,
    end: Option<End>,
    awaits_window: bool,
    is_socket_closed: bool,
    wants_reset: bool,
    /// The connection's task, if it waits for input or for the socket to close.
    connection: Option<Waker>,
    /// The SSH task, if it waits for room.
    ssh: Option<Waker>,
}

/// Why no more input will come.
#[derive(Clone, Copy)]
pub enum End {
    /// The client said so, and may still be reading.
    Finished,
    Lost,
}

impl Link {
    pub fn new(socket: Weak<dyn Probe>) -> Self {
        Self { state: Mutex::default(), socket, released: Notify::new() }
    }

    pub fn push(&self, bytes: &[u8]) {
        let mut state = self.state.lock();
        if state.end.is_none() {
            state.unread.extend(bytes);
            wake(&mut state.connection);
        }
    }

    /// Puts `line` ahead of anything typed so far.
    pub fn push_first_line(&self, line: &[u8]) {
        let unread = &mut self.state.lock().unread;
        *unread = line.iter().chain(b"\n").chain(&*unread).copied().collect();
    }

    /// Only the first end counts.
    pub fn end_input(&self, end: End) {
        let mut state = self.state.lock();
        state.end.get_or_insert(end);
        wake(&mut state.connection);
    }

    pub fn set_awaits_window(&self, awaits_window: bool) {
        let mut state = self.state.lock();
        state.awaits_window = awaits_window;
        wake(&mut state.ssh);
    }

    pub fn poll_room(&self, context: &Context<'_>) -> Poll<()> {
        let mut state = self.state.lock();
        let limit = if state.awaits_window { MAX_UNREAD } else { ENOUGH_UNREAD };
        if state.unread.len() < limit {
            return Poll::Ready(());
        }
        state.ssh = Some(context.waker().clone());
        Poll::Pending
    }

    pub fn poll_read(
        &self,
        context: &Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let mut state = self.state.lock();
        if !state.unread.is_empty() {
            let length = io::Read::read(&mut state.unread, buffer.initialize_unfilled())?;
            buffer.advance(length);
            wake(&mut state.ssh);
            return Poll::Ready(Ok(()));
        }
        // A connection at rest holds no buffer.
        state.unread.shrink_to_fit();
        match state.end {
            Some(End::Finished) => Poll::Ready(Ok(())),
            Some(End::Lost) => Poll::Ready(Err(ErrorKind::ConnectionReset.into())),
            None => {
                state.connection = Some(context.waker().clone());
                Poll::Pending
            }
        }
    }

    /// The SSH task is done.
    pub fn close_socket(&self) {
        self.state.lock().is_socket_closed = true;
        self.end_input(End::Lost);
    }

    pub fn poll_socket_closed(&self, context: &Context<'_>) -> Poll<()> {
        let mut state = self.state.lock();
        if state.is_socket_closed {
            return Poll::Ready(());
        }
        state.connection = Some(context.waker().clone());
        Poll::Pending
    }

    /// The connection is done, so the socket may close.
    pub fn release(&self) {
        self.released.notify_one();
    }

    pub async fn released(&self) {
        self.released.notified().await;
    }

    pub fn ask_for_reset(&self) {
        self.state.lock().wants_reset = true;
    }

    pub fn wants_reset(&self) -> bool {
        self.state.lock().wants_reset
    }
}

impl Probe for Link {
    fn has_hung_up(&self) -> bool {
        self.state.lock().end.is_some()
            || self.socket.upgrade().is_some_and(|socket| socket.has_hung_up())
    }
}

fn wake(waiting: &mut Option<Waker>) {
    if let Some(waker) = waiting.take() {
        waker.wake();
    }
}
