//! A transport is the stream of bytes beneath a connection: a TCP socket, an SSH channel or a
//! WebSocket.
//!
//! The connection's loop is written against this trait, so it is the same for all three.

use std::io;
use std::sync::Weak;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};

use crate::hub::Probe;

/// A stream of bytes, and the few things about one that `AsyncRead + AsyncWrite` lack.
pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send + 'static {
    fn probe(&self) -> Weak<dyn Probe>;

    /// Sends what can be sent of `bytes` without waiting, for a stream about to be dropped.
    fn try_send(&mut self, bytes: &[u8]);

    /// Tells the client that nothing more will come. A transport that needs several steps for
    /// that can await them here, where `poll_shutdown` would have to store a future.
    fn close(&mut self) -> impl Future<Output = io::Result<()>> + Send {
        self.shutdown()
    }

    /// Whether anything written has yet to leave this machine. Ask only when done writing.
    fn has_undelivered_output(&self) -> bool;

    /// Makes dropping the stream abort the connection, and discard what is undelivered.
    fn reset_on_drop(&self);
}

/// The methods of `AsyncWrite` for a wrapper that leaves writing to its field `stream`.
macro_rules! forward_writes {
    () => {
        fn poll_write(
            mut self: Pin<&mut Self>,
            context: &mut Context<'_>,
            bytes: &[u8],
        ) -> Poll<io::Result<usize>> {
            Pin::new(&mut self.stream).poll_write(context, bytes)
        }

        fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
            Pin::new(&mut self.stream).poll_flush(context)
        }

        fn poll_shutdown(
            mut self: Pin<&mut Self>,
            context: &mut Context<'_>,
        ) -> Poll<io::Result<()>> {
            Pin::new(&mut self.stream).poll_shutdown(context)
        }
    };
}
pub(super) use forward_writes;
