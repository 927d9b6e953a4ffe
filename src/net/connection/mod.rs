//! Each client has one task, and this is the loop that it runs.
//!
//! The loop reads a line and gives it to the hub. It also takes whatever the hub has left in the
//! client's [`Outbox`], and writes that to the client. Output can come at any time, such as when
//! the opponent moves, so the loop always waits for the outbox as well as the stream.
//!
//! A client gets this same loop whichever port it came by. Only two things differ: the
//! [`Transport`] that carries the bytes, and the [`Console`] that makes lines of them.

mod allowance;
mod closing;
mod console;
#[cfg(test)]
mod tests;

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::task::yield_now;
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
    /// What the outbox last said of whether more will follow.
    flow: Flow,
    /// While a write or a flush is under way, when the client will have stalled.
    stalls_at: Option<Instant>,
    /// Whether there has been a time with nothing to read since the last line.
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
        flow: Flow::Open,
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
        while self.flow != Flow::Closed {
            // Nothing is read while anything is unsent, so a client cannot pile up answers.
            if self.unsent.is_empty() && self.stalls_at.is_none() {
                self.read().await?;
            } else {
                self.write().await?;
            }
        }
        Ok(())
    }

    /// Waits for something to do: output from the hub, input from the client, or a timer.
    async fn read(&mut self) -> Result<(), Disconnect> {
        let line_delay = self.allowance.line_delay();
        let may_read = self.flow == Flow::Open && line_delay.is_none();
        let has_view_to_draw = may_read && self.console.has_stale_view();
        let view_delay = has_view_to_draw.then(|| self.allowance.view_delay().unwrap_or_default());
        let delay = line_delay.or(view_delay);

        // The branch that is ready first cancels the others, and none of them loses anything by
        // that. The outbox comes first, so that a line's answer is taken before the next is read.
        let frame = tokio::select! {
            biased;
            () = self.outbox.changed() => return self.take_output(),
            result = fill(&mut self.stream, &mut self.has_waited), if may_read => {
                result?;
                self.decode()?
            }
            frame = self.console.next_frame(&mut self.unsent), if may_read => frame,
            () = async { sleep(delay.unwrap_or_default()).await }, if delay.is_some() => {
                self.draw_view_if_due();
                None
            }
        };
        if let Some(frame) = frame {
            self.handle(frame);
        }
        // A flood always has more to read, so it must let the other connections have a turn.
        yield_now().await;
        Ok(())
    }

    /// Waits for the client to take some of `unsent`, for at most [`MAX_STALL`].
    async fn write(&mut self) -> Result<(), Disconnect> {
        let stalls_at = *self.stalls_at.get_or_insert_with(|| Instant::now() + MAX_STALL);
        tokio::select! {
            biased;
            was_all = write_some(&mut self.stream, &mut self.unsent) => {
                // A client that cannot take a whole answer at once has fallen behind.
                self.is_interactive &= was_all?;
                self.stalls_at = None;
                Ok(())
            }
            () = self.outbox.changed() => self.take_output(),
            () = async { sleep_until(stalls_at).await } => Err(Disconnect::Stalled),
        }
    }

    /// Moves the outbox's text to `unsent`. A page's view goes with it, unless the client is behind.
    fn take_output(&mut self) -> Result<(), Disconnect> {
        let is_behind = !self.unsent.is_empty();
        self.flow = self.console.output(&self.outbox, &mut self.unsent)?;
        if !is_behind {
            self.draw_view_if_due();
        }
        Ok(())
    }

    fn draw_view_if_due(&mut self) {
        let is_wanted = self.flow == Flow::Open && self.console.has_stale_view();
        if is_wanted && self.allowance.view_delay().is_none() {
            self.allowance.pay_for(|| {
                let bytes = self.server.hub.with_view(self.session, |view, now| {
                    self.console.draw_view(view, now, &mut self.unsent)
                });
                Work { bytes, reached: 1 }
            });
        }
    }

    /// Gives the console what has been read, which may complete a frame.
    fn decode(&mut self) -> Result<Option<Frame>, Disconnect> {
        let bytes = self.stream.buffer();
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

    /// Gives the hub one line, and charges the client for it.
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
    /// A WebSocket reports a message that is too long as `FileTooLarge`, and a broken one as
    /// `InvalidData`. Any other error means that the connection has gone.
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::FileTooLarge => Self::EndlessLine,
            io::ErrorKind::InvalidData => Self::WrongProtocol,
            _ => Self::Lost,
        }
    }
}

/// Waits until the stream's buffer has input in it, or the input has ended. It sets `has_waited` if
/// neither was so at once.
async fn fill(stream: &mut BufReader<impl Transport>, has_waited: &mut bool) -> io::Result<()> {
    poll_fn(|context| {
        let poll = Pin::new(&mut *stream).poll_fill_buf(context).map_ok(drop);
        *has_waited |= poll.is_pending();
        poll
    })
    .await
}

/// Writes once, and says whether all of `unsent` has now gone. If so, it flushes the stream.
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
