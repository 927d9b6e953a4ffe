//! What a connection needs of the stream beneath it.

use std::sync::Weak;

use tokio::io::{AsyncRead, AsyncWrite};

use crate::hub::Probe;

/// A stream of bytes, and the few things about one that `AsyncRead + AsyncWrite` lack.
pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send + 'static {
    fn probe(&self) -> Weak<dyn Probe>;

    /// Sends what can be sent of `bytes` without waiting, for a stream about to be dropped.
    fn try_send(&mut self, bytes: &[u8]);

    /// Whether anything written has yet to leave this machine. Ask only when done writing.
    fn has_undelivered_output(&self) -> bool;

    /// Makes dropping the stream abort the connection, and discard what is undelivered.
    fn reset_on_drop(&self);
}
