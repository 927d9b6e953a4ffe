//! Applies the line rate to the raw bytes beneath SSH or a WebSocket. Both have messages, such as
//! pings, that never make a line, so a client could otherwise send those without limit.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Sleep, sleep};

use super::now;
use super::transport::forward_writes;
use crate::config::{Limits, Peer};
use crate::util::rate::{Bucket, Rate};

pub struct Metered<T> {
    pub stream: T,
    /// `None` for a client that the line rate skips.
    rate: Option<Rate>,
    lines: Bucket,
    bytes_per_line: usize,
    /// Bytes left over from the last count, too few to count as a line.
    uncounted: usize,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<T> Metered<T> {
    pub fn new(stream: T, bytes_per_line: usize, limits: &Limits, peer: Peer) -> Self {
        let rate = limits.line_rate().filter(|_| !peer.is_exempt);
        Self { stream, rate, lines: Bucket::full(now()), bytes_per_line, uncounted: 0, pause: None }
    }

    /// Counts `bytes` against the rate. If that is used up, the next read waits.
    pub fn count(&mut self, bytes: usize) {
        let Some(rate) = self.rate else { return };
        let (bytes, now) = (self.uncounted + bytes, now());
        let lines = (bytes / self.bytes_per_line).try_into().unwrap_or(u32::MAX);
        self.lines.take_many(lines, rate, now);
        self.uncounted = bytes % self.bytes_per_line;
        self.pause = self.lines.delay(rate, now).map(|delay| Box::pin(sleep(delay)));
    }
}

impl<T: AsyncRead + Unpin> AsyncRead for Metered<T> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.count(buffer.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl<T: AsyncWrite + Unpin> AsyncWrite for Metered<T> {
    forward_writes!();
}
