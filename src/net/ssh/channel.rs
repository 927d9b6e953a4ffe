//! The SSH transport: a session channel, as the stream beneath a connection.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::pin::{Pin, pin};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::timeout;

use super::link::Link;
use crate::hub::Probe;
use crate::net::transport::Transport;

/// Keeps the queue of writes small, whatever size of packet the client allows.
const MAX_WRITE: usize = 4 * 1024;
/// How long a client has to hang up after its channel is closed.
const CLOSING_TIME: Duration = Duration::from_secs(5);

pub struct Channel {
    link: Arc<Link>,
    output: ChannelWriteHalf<Msg>,
    /// Waits for the client's window, where `Session::data` would queue without bound.
    writer: Pin<Box<dyn AsyncWrite + Send>>,
}

impl Channel {
    pub fn new(output: ChannelWriteHalf<Msg>, link: Arc<Link>) -> Self {
        let writer = Box::pin(output.make_writer());
        Self { link, output, writer }
    }

    /// Whether the client must allow more output before any can be sent.
    ///
    /// russh tells this only through a future, which waits for nothing but a lock. The writer
    /// needs the same lock, so if it is taken, the writer is woken later and asks again.
    fn is_window_used_up(&self, context: &mut Context<'_>) -> bool {
        pin!(self.output.writable_packet_size()).poll(context) == Poll::Ready(0)
    }
}

impl Transport for Channel {
    fn probe(&self) -> Weak<dyn Probe> {
        Arc::<Link>::downgrade(&self.link)
    }

    fn try_send(&mut self, bytes: &[u8]) {
        let _ = Pin::new(self).poll_write(&mut Context::from_waker(Waker::noop()), bytes);
    }

    /// Lets the client hang up first, or it would report a broken connection.
    async fn close(&mut self) -> io::Result<()> {
        let Self { output, link, .. } = self;
        let in_order = async {
            // Without an exit status, ssh exits with 255.
            output.exit_status(0).await?;
            output.eof().await?;
            output.close().await?;
            poll_fn(|context| link.poll_socket_closed(context)).await;
            Ok::<_, russh::Error>(())
        };
        // A failure means that the client has gone already, or will not go by itself.
        let _ = timeout(CLOSING_TIME, in_order).await;
        Ok(())
    }

    /// russh cannot tell. Yes is the safe answer, because no could get unsent output thrown away.
    fn has_undelivered_output(&self) -> bool {
        true
    }

    fn reset_on_drop(&self) {
        self.link.ask_for_reset();
    }
}

impl AsyncRead for Channel {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.link.poll_read(context, buffer)
    }
}

impl AsyncWrite for Channel {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written =
            self.writer.as_mut().poll_write(context, &bytes[..bytes.len().min(MAX_WRITE)]);
        if written.is_pending() {
            // russh would go on waiting for a window that can no longer come.
            if self.link.poll_socket_closed(context).is_ready() {
                return Poll::Ready(Err(ErrorKind::BrokenPipe.into()));
            }
            if self.is_window_used_up(context) {
                self.link.set_awaits_window(true);
            }
        }
        written
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.writer.as_mut().poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.writer.as_mut().poll_shutdown(context)
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.link.release();
    }
}
