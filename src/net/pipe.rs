//! A transport for tests, which can run in paused time.

use std::io;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker};

use tokio::io::{AsyncRead, AsyncWrite, DuplexStream, ReadBuf};

use super::transport::{Transport, forward_writes};
use crate::hub::Probe;

/// The server's end of an in-memory connection.
pub struct Pipe {
    pub stream: DuplexStream,
    pub is_reset: Arc<AtomicBool>,
}

impl Transport for Pipe {
    fn probe(&self) -> Weak<dyn Probe> {
        Weak::<AtomicBool>::new()
    }

    fn try_send(&mut self, bytes: &[u8]) {
        let _ = Pin::new(self).poll_write(&mut Context::from_waker(Waker::noop()), bytes);
    }

    fn has_undelivered_output(&self) -> bool {
        false
    }

    fn reset_on_drop(&self) {
        self.is_reset.store(true, Ordering::Relaxed);
    }
}

impl AsyncRead for Pipe {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Pipe {
    forward_writes!();
}
