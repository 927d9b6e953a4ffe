//! The SSH transport: a session channel, as the stream beneath a connection.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::pin::{Pin, pin};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker, ready};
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
    output: Arc<ChannelWriteHalf<Msg>>,
    /// Waits for the client's window, where `Session::data` would queue without bound.
    writer: Pin<Box<dyn AsyncWrite + Send>>,
    /// Not polled until the shutdown, and `None` after it.
    closing: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

impl Channel {
    pub fn new(output: ChannelWriteHalf<Msg>, link: Arc<Link>) -> Self {
        let writer = Box::pin(output.make_writer());
        let output = Arc::new(output);
        let closing = Box::pin(close(Arc::clone(&output), Arc::clone(&link)));
        Self { link, output, writer, closing: Some(closing) }
    }
}

/// Lets the client hang up first, or it would report a broken connection.
async fn close(output: Arc<ChannelWriteHalf<Msg>>, link: Arc<Link>) {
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
}

impl Transport for Channel {
    fn probe(&self) -> Weak<dyn Probe> {
        Arc::<Link>::downgrade(&self.link)
    }

    fn try_send(&mut self, bytes: &[u8]) {
        let context = &mut Context::from_waker(Waker::noop());
        let _ = Pin::new(&mut *self).poll_write(context, bytes);
        let _ = Pin::new(self).poll_shutdown(context);
    }

    /// russh does not say, so this errs on the side that loses nothing.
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
            if pin!(self.output.writable_packet_size()).poll(context) == Poll::Ready(0) {
                self.link.set_awaits_window(true);
            }
        }
        written
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.writer.as_mut().poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if let Some(closing) = &mut self.closing {
            ready!(closing.as_mut().poll(context));
            self.closing = None;
        }
        Poll::Ready(Ok(()))
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.link.release();
    }
}
