//! An outbox holds the text that is on its way to one client.
//!
//! Whichever task has the hub's lock may add to it, and never has to wait. The client's own task is
//! then woken to take the text and write it. If a client lets too much pile up, it is disconnected,
//! so a slow reader cannot hold anyone else up.

use std::mem;

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::codec;
use crate::hub::Disconnect;

/// Enough for all that a move brings, so that the buffer need not grow.
const USUAL_SIZE: usize = 256;
/// The most output that may wait for a client that does not read.
const MAX_BACKLOG: usize = 64 * 1024;
/// The most that may come at once. The longest standings take about 100 KB in JSON.
const MAX_BURST: usize = 2 * MAX_BACKLOG;

/// Any task may add to an outbox, and none ever waits to.
#[derive(Default)]
pub struct Outbox {
    contents: Mutex<Contents>,
    changed: Notify,
}

#[derive(Default)]
struct Contents {
    bytes: Vec<u8>,
    flow: Flow,
}

/// Whether more may follow.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Flow {
    #[default]
    Open,
    /// The answer to the last line is still to come, so the next line must wait.
    Awaiting,
    Closed,
}

impl Outbox {
    /// Adds text and wakes the client's task. Past [`MAX_BURST`] nothing more is added, and that
    /// task ends the connection.
    pub fn push(&self, text: &str) {
        let bytes = &mut self.contents.lock().bytes;
        if bytes.is_empty() {
            bytes.reserve(USUAL_SIZE);
            self.changed.notify_one();
        }
        if bytes.len() <= MAX_BURST {
            codec::encode(text, bytes);
        }
    }

    pub fn bytes_waiting(&self) -> usize {
        self.contents.lock().bytes.len()
    }

    pub fn set_flow(&self, flow: Flow) {
        self.contents.lock().flow = flow;
        self.changed.notify_one();
    }

    /// Makes the connection's task look, although nothing was added.
    pub fn wake(&self) {
        self.changed.notify_one();
    }

    /// Cancel-safe: `Notify` keeps a notification that was not acted on.
    pub fn changed(&self) -> impl Future<Output = ()> {
        self.changed.notified()
    }

    /// Moves everything to the end of `unsent`. The buffer goes too, so that a connection
    /// at rest holds none.
    pub fn take_into(&self, unsent: &mut Vec<u8>) -> Result<Flow, Disconnect> {
        let mut contents = self.contents.lock();
        let bytes = mem::take(&mut contents.bytes);
        if unsent.len() > MAX_BACKLOG || bytes.len() > MAX_BURST {
            return Err(Disconnect::Backlog);
        } else if unsent.is_empty() {
            *unsent = bytes;
        } else {
            unsent.extend(bytes);
        }
        Ok(contents.flow)
    }
}

#[test]
fn a_long_answer_is_not_a_backlog_until_more_comes_while_it_is_unsent() {
    let (outbox, mut unsent) = (Outbox::default(), Vec::new());
    outbox.push(&"x".repeat(110_000));
    assert!(outbox.take_into(&mut unsent).is_ok());
    outbox.push("x");
    assert!(outbox.take_into(&mut unsent).is_err());

    outbox.push(&"x".repeat(MAX_BURST + 1));
    assert!(outbox.take_into(&mut Vec::new()).is_err());
}
