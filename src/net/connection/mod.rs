//! One client's task: its lines go to the hub, and its outbox goes to it.
//!
//! A client gets this same loop whichever port it came by. Only the [`Transport`] that carries
//! the bytes differs, and the [`Console`] that makes lines of them.

mod allowance;
mod closing;
mod console;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

use tokio::io::{AsyncBufReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::task::yield_now;
use tokio::time::error::Elapsed;
use tokio::time::{Instant, sleep, sleep_until};

use super::Server;
use super::admission::Permit;
use super::codec::{Codec, Frame};
use super::outbox::{Flow, Outbox};
use super::transport::Transport;
use crate::config::Peer;
use crate::hub::{ClientInfo, Disconnect, Origin, SessionId};
use crate::protocol::{Input, TransportKind};
use allowance::{Allowance, Work};
pub use closing::{reject, turn_away};
pub use console::{Console, Painter};

/// The read buffer is small because every connection holds one, and most lines are a few bytes.
const READ_SIZE: usize = 40;
/// How long a client may take none of its output.
const MAX_STALL: Duration = Duration::from_secs(60);

/// One client's state.
struct Connection<T, C> {
    server: Arc<Server>,
    session: SessionId,
    permit: Permit,
    stream: BufReader<T>,
    console: C,
    allowance: Allowance,
    /// Where the hub leaves this client's text, from whichever task is running.
    outbox: Arc<Outbox>,
    /// What this task has taken from there, and the stream has not yet accepted.
    unsent: Vec<u8>,
    /// While a write or a flush is under way, when the client will have stalled.
    stalls_at: Option<Instant>,
    /// Since the last line, there has been a time with nothing to read.
    has_waited: bool,
    /// The client has neither piped lines in nor fallen behind in reading, so it is probably a
    /// person at a terminal. `closing.rs` may end such a connection with a TCP reset, which makes
    /// `nc` exit, but would lose the unread output of any other client.
    is_interactive: bool,
}

/// Serves a client that speaks telnet or plain text.
pub fn spawn<T: Transport>(server: &Arc<Server>, stream: T, peer: Peer, permit: Permit) {
    let origin = Origin { peer, probe: stream.probe(), client: ClientInfo::Tcp };
    spawn_with(server, stream, Codec::new(TransportKind::Tcp), &origin, permit);
}

/// Opens a session now, so that guests are numbered as they arrive, and starts its task.
pub fn spawn_with(
    server: &Arc<Server>,
    stream: impl Transport,
    console: impl Console,
    origin: &Origin,
    permit: Permit,
) {
    let (outbox, peer) = (Arc::default(), origin.peer);
    let mut connection = Connection {
        server: Arc::clone(server),
        session: server.hub.connect(origin, Arc::clone(&outbox), console.painter()),
        permit,
        stream: BufReader::with_capacity(READ_SIZE, stream),
        console,
        allowance: Allowance::new(&server.config.limits, peer),
        outbox,
        unsent: Vec::new(),
        stalls_at: None,
        has_waited: true,
        is_interactive: true,
    };
    server.tasks.spawn(async move {
        let failure = connection.run().await.err();
        // A task is as large as the largest future that it awaits, and closing is rare and large.
        Box::pin(connection.close(failure)).await;
    });
}

impl<T: Transport, C: Console> Connection<T, C> {
    /// Runs until the hub closes the session, or until there is a reason to ask it to.
    async fn run(&mut self) -> Result<(), Disconnect> {
        let outbox = Arc::clone(&self.outbox);
        let mut flow = Flow::Open;
        while flow != Flow::Closed {
            // Whichever branch is ready first cancels the other, so both keep their progress in
            // `self`. The outbox comes first, so that a line's answer is taken before the next
            // line is read.
            tokio::select! {
                biased;
                () = outbox.changed() => flow = self.take_output()?,
                frame = self.write_then_read(), if flow == Flow::Open => {
                    if let Some(frame) = frame? {
                        self.handle(frame);
                    }
                    // A flood always has more to read, so it must let the others have a turn.
                    yield_now().await;
                }
            }
        }
        Ok(())
    }

    /// A view goes out with the text if it can. Otherwise [`Self::read`] draws the latest one later.
    fn take_output(&mut self) -> Result<Flow, Disconnect> {
        let is_behind = !self.unsent.is_empty();
        let flow = self.console.output(&self.outbox, &mut self.unsent)?;
        if flow == Flow::Open && !is_behind {
            self.draw_view_if_due();
        }
        Ok(flow)
    }

    fn draw_view_if_due(&mut self) {
        if self.console.has_stale_view() && self.allowance.view_delay().is_none() {
            self.allowance.pay_for(|| {
                let bytes = self.server.hub.with_view(self.session, |view, now| {
                    self.console.draw_view(view, now, &mut self.unsent)
                });
                Work { bytes, reached: 1 }
            });
        }
    }

    /// Nothing is read while anything is unsent, so a client cannot pile up answers.
    async fn write_then_read(&mut self) -> Result<Option<Frame>, Disconnect> {
        self.write().await?;
        if let Some(delay) = self.allowance.line_delay() {
            sleep(delay).await;
        }
        self.read().await
    }

    /// Sends all of `unsent`, unless the client takes none of it for [`MAX_STALL`].
    async fn write(&mut self) -> Result<(), Disconnect> {
        while !self.unsent.is_empty() || self.stalls_at.is_some() {
            // Nearly every write is over at once, and `biased` then spares it a timer.
            let stall = async {
                let deadline = self.stalls_at.get_or_insert_with(|| Instant::now() + MAX_STALL);
                sleep_until(*deadline).await;
            };
            self.is_interactive &= tokio::select! {
                biased;
                was_all = write_some(&mut self.stream, &mut self.unsent) => was_all?,
                () = stall => return Err(Disconnect::Stalled),
            };
            self.stalls_at = None;
        }
        Ok(())
    }

    /// Gives the console some input, or else time for its own work. Either may make a frame.
    async fn read(&mut self) -> Result<Option<Frame>, Disconnect> {
        // `biased` below starts this only if there is no input yet.
        let meanwhile = async {
            self.has_waited = true;
            if !self.console.has_stale_view() {
                return self.console.work(&mut self.unsent).await;
            }
            sleep(self.allowance.view_delay().unwrap_or_default()).await;
            None
        };
        let bytes = tokio::select! {
            biased;
            bytes = self.stream.fill_buf() => bytes?,
            frame = meanwhile => {
                self.draw_view_if_due();
                return Ok(frame);
            }
        };
        if bytes.is_empty() {
            let last = self.console.end_of_input(&mut self.unsent)?;
            return last.ok_or(Disconnect::EndOfInput).map(Some);
        }
        let (used, frame) = self.console.input(bytes, &mut self.unsent)?;
        self.stream.consume(used);
        Ok(frame)
    }

    fn handle(&mut self, frame: Frame) {
        match frame {
            Frame::Input(input) => self.input(&input),
            Frame::Reply(bytes) => self.unsent.extend(bytes),
            Frame::Interrupt(reply) => {
                self.unsent.extend(reply);
                self.input(&Input::Interrupt);
            }
            Frame::Chunk => self.allowance.pay_for(Work::default),
        }
    }

    fn input(&mut self, input: &Input) {
        // A line that was there as soon as the last was answered was piped in.
        self.is_interactive &= mem::take(&mut self.has_waited);
        self.allowance.pay_for(|| {
            let reached = self.server.hub.input(self.session, input);
            // The outbox was emptied just before this line was read, so it now holds the answer.
            // Text that others cause is never counted, or one client could slow another down.
            Work { bytes: self.outbox.bytes_waiting(), reached }
        });
    }
}

impl From<io::Error> for Disconnect {
    /// Only a transport with framing of its own can fail in the first two ways.
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::FileTooLarge => Self::EndlessLine,
            io::ErrorKind::InvalidData => Self::WrongProtocol,
            _ => Self::Lost,
        }
    }
}

/// Makes one write, and says whether that was the last. If so, it flushes.
async fn write_some(
    stream: &mut (impl AsyncWrite + Unpin),
    unsent: &mut Vec<u8>,
) -> io::Result<bool> {
    if !unsent.is_empty() {
        let written = stream.write(unsent).await?;
        if written < unsent.len() {
            unsent.drain(..written);
            return Ok(false);
        }
        // The buffer goes with its last byte, so that a connection at rest holds none.
        *unsent = Vec::new();
    }
    stream.flush().await.map(|()| true)
}

impl From<Elapsed> for Disconnect {
    fn from(_: Elapsed) -> Self {
        Self::Stalled
    }
}
