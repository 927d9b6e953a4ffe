//! What stands between a stream's bytes and a session's lines.

use std::future::pending;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::hub::Disconnect;
use crate::net::codec::{Codec, Frame};
use crate::net::outbox::{Flow, Outbox};
use crate::screen::FullScreen;

/// Sees both input and output, so that it can echo the one and fit the other around it.
/// Whatever it adds to `unsent` goes to the client.
pub trait Console: Send + 'static {
    /// The next frame in `bytes`, if there is one, and how many of them were used.
    fn input(
        &mut self,
        bytes: &[u8],
        unsent: &mut Vec<u8>,
    ) -> Result<(usize, Option<Frame>), Disconnect>;

    /// The last line, if it had no line end.
    fn end_of_input(&mut self, unsent: &mut Vec<u8>) -> Result<Option<Frame>, Disconnect>;

    /// Empties `outbox`.
    fn output(&mut self, outbox: &Outbox, unsent: &mut Vec<u8>) -> Result<Flow, Disconnect>;

    /// The full screen, for a terminal that can show one.
    fn screen(&self) -> Option<Arc<Mutex<FullScreen>>> {
        None
    }

    /// Runs while there is nothing to write or read, until the console has something of its own
    /// to pass on: a frame of input, or else more in `unsent`. It may be cancelled at any wait.
    fn work(&mut self, _unsent: &mut Vec<u8>) -> impl Future<Output = Option<Frame>> + Send {
        pending()
    }

    /// Whether the input began with a PROXY header that nobody asked for.
    fn met_proxy_header(&self) -> bool {
        false
    }
}

/// For a client that does its own echoing.
impl Console for Codec {
    fn input(
        &mut self,
        bytes: &[u8],
        _: &mut Vec<u8>,
    ) -> Result<(usize, Option<Frame>), Disconnect> {
        self.decode(bytes)
    }

    fn end_of_input(&mut self, _: &mut Vec<u8>) -> Result<Option<Frame>, Disconnect> {
        self.finish()
    }

    fn output(&mut self, outbox: &Outbox, unsent: &mut Vec<u8>) -> Result<Flow, Disconnect> {
        outbox.take_into(unsent)
    }

    fn met_proxy_header(&self) -> bool {
        Codec::met_proxy_header(self)
    }
}
