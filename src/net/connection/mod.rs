//! One client's task: input goes to the hub, and the outbox goes to the client.

mod closing;
mod console;
#[cfg(test)]
mod tests;

use std::future::poll_fn;
use std::mem;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncWrite, BufReader};
use tokio::task::yield_now;
use tokio::time::{Sleep, sleep};

use super::admission::Permit;
use super::codec::{Codec, Frame};
use super::outbox::{Flow, Outbox};
use super::transport::Transport;
use super::{Server, now};
use crate::hub::{Disconnect, Origin, SessionId};
use crate::protocol::Input;
use crate::rate::Bucket;
pub use closing::reject;
#[cfg(feature = "ssh")]
pub use closing::turn_away;
pub use console::Console;

/// The read buffer is small because every connection holds one, and most lines are a few bytes.
const READ_SIZE: usize = 40;
/// An answer counts as one line for each so many bytes, so that no command multiplies what the
/// line rate lets a client cost. Everyday answers, `help` among them, are shorter than this.
const ANSWER_BYTES_PER_LINE: usize = 3 * 1024;
/// How long a client may take none of its output.
const MAX_STALL: Duration = Duration::from_secs(60);

/// One client's state. A task takes as much memory as the largest future that it awaits, so
/// those that are rarely needed are boxed, which keeps a TCP client's task within 512 bytes.
struct Connection<T, C> {
    server: Arc<Server>,
    session: SessionId,
    permit: Permit,
    stream: BufReader<T>,
    console: C,
    /// `None` for a client that the line rate skips.
    lines: Option<Bucket>,
    outbox: Arc<Outbox>,
    unsent: Vec<u8>,
    /// Runs while a write is waiting.
    stall: Option<Pin<Box<Sleep>>>,
    /// Since the last line, there has been a time with nothing to read.
    has_waited: bool,
    /// The client has neither piped lines in nor fallen behind in reading, so it is probably a
    /// person at a terminal. Only such a client may be reset when it is closed.
    is_interactive: bool,
}

/// Serves a client that speaks telnet or plain text.
pub fn spawn<T: Transport>(server: &Arc<Server>, stream: T, peer: SocketAddr, permit: Permit) {
    let origin = Origin { peer, probe: stream.probe(), ssh: None };
    spawn_with(server, stream, Codec::default(), &origin, permit);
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
        session: server.hub.connect(origin, Arc::clone(&outbox), console.screen()),
        permit,
        stream: BufReader::with_capacity(READ_SIZE, stream),
        console,
        lines: (!server.config.limits.is_exempt(peer.ip())).then(|| Bucket::full(now())),
        outbox,
        unsent: Vec::new(),
        stall: None,
        has_waited: true,
        is_interactive: true,
    };
    server.tasks.spawn(async move {
        let failure = connection.run().await.err();
        Box::pin(connection.close(failure)).await;
    });
}

impl<T: Transport, C: Console> Connection<T, C> {
    /// Runs until the hub closes the session, or until there is a reason to ask it to.
    async fn run(&mut self) -> Result<(), Disconnect> {
        let outbox = Arc::clone(&self.outbox);
        let mut flow = Flow::Open;
        while flow != Flow::Closed {
            // The outbox comes first, so that a line's answer is queued before the next line
            // is read. Both branches are cancel-safe, as their own comments explain.
            tokio::select! {
                biased;
                () = outbox.changed() => {
                    flow = self.console.output(&outbox, &mut self.unsent)?;
                    continue;
                }
                frame = self.write_then_read(), if flow == Flow::Open => self.handle(frame?),
            }
            // A flood always has more to read, so it must let the others have a turn.
            yield_now().await;
        }
        Ok(())
    }

    /// Nothing is read while anything is unsent, so a client cannot pile up answers.
    ///
    /// Cancel-safe, because all progress is in `self` before the next wait.
    async fn write_then_read(&mut self) -> Result<Frame, Disconnect> {
        loop {
            while !self.unsent.is_empty() {
                poll_fn(|context| self.poll_write(context)).await?;
            }
            if let Some(delay) = self.line_delay() {
                Box::pin(sleep(delay)).await;
            }
            if let Some(frame) = poll_fn(|context| self.poll_frame(context)).await? {
                return Ok(frame);
            }
        }
    }

    /// Writes some of `unsent`. The stall timer is made only if that has to wait.
    fn poll_write(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Disconnect>> {
        let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write(context, &self.unsent)?
        else {
            let stall = self.stall.get_or_insert_with(|| Box::pin(sleep(MAX_STALL)));
            return stall.as_mut().poll(context).map(|()| Err(Disconnect::Stalled));
        };
        self.stall = None;
        // The buffer goes with its last byte, so that a connection at rest holds none.
        self.unsent = self.unsent[written..].to_vec();
        self.is_interactive &= self.unsent.is_empty();
        Poll::Ready(Ok(()))
    }

    /// Does some of the console's own work, or else reads some input. Either may make a frame.
    fn poll_frame(&mut self, context: &mut Context<'_>) -> Poll<Result<Option<Frame>, Disconnect>> {
        if let Poll::Ready(frame) = self.console.poll_own_work(context, &mut self.unsent) {
            return Poll::Ready(Ok(frame));
        }
        let Poll::Ready(bytes) = Pin::new(&mut self.stream).poll_fill_buf(context)? else {
            self.has_waited = true;
            return Poll::Pending;
        };
        if bytes.is_empty() {
            let last = self.console.end_of_input(&mut self.unsent)?;
            return Poll::Ready(last.ok_or(Disconnect::EndOfInput).map(Some));
        }
        let (used, frame) = self.console.input(bytes, &mut self.unsent)?;
        self.stream.consume(used);
        Poll::Ready(Ok(frame))
    }

    fn handle(&mut self, frame: Frame) {
        match frame {
            Frame::Input(input) => self.input(&input),
            Frame::Reply(bytes) => self.unsent.extend(bytes),
            Frame::Interrupt(reply) => {
                self.unsent.extend(reply);
                self.input(&Input::Interrupt);
            }
            Frame::Chunk => self.count_lines(1),
        }
    }

    fn input(&mut self, input: &Input) {
        // A line that was there as soon as the last was answered was piped in.
        self.is_interactive &= mem::take(&mut self.has_waited);
        self.server.hub.input(self.session, input);
        // The outbox was emptied just before this line was read, so it now holds the answer.
        // What others cause is never counted, or one client could slow another down.
        let lines = self.outbox.bytes_waiting().div_ceil(ANSWER_BYTES_PER_LINE).max(1);
        self.count_lines(lines.try_into().unwrap_or(u32::MAX));
    }

    fn line_delay(&self) -> Option<Duration> {
        self.lines?.delay(self.server.config.limits.line_rate()?, now())
    }

    fn count_lines(&mut self, count: u32) {
        if let (Some(lines), Some(rate)) = (&mut self.lines, self.server.config.limits.line_rate())
        {
            lines.take_many(count, rate, now());
        }
    }
}
