//! A console turns a client's bytes into lines, and prepares the output that goes back to it.
//!
//! For `nc` that is just the [`Codec`], because the client's own terminal echoes what is typed. An
//! SSH terminal needs the server to echo and perhaps to draw the full screen, and a browser needs
//! its view. Each of those has a console of its own.

use std::future::pending;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use crate::hub::Disconnect;
use crate::net::codec::{Codec, Frame, Opening};
use crate::net::outbox::{Flow, Outbox};
use crate::protocol::{Dialect, Event};
use crate::ui::view::View;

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

    /// What follows the session's events, for a client that can be shown a view.
    fn painter(&self) -> Option<Arc<Mutex<dyn Painter>>> {
        None
    }

    /// Whether something has happened since [`Console::draw_view`] was last called.
    fn has_stale_view(&self) -> bool {
        false
    }

    /// Appends the page's view if it has changed, and returns how many bytes that was.
    fn draw_view(&mut self, _view: Option<&View>, _now: Instant, _unsent: &mut Vec<u8>) -> usize {
        0
    }

    /// Runs while there is nothing to write or read, until the console has something of its own
    /// to pass on: a frame of input, or else more in `unsent`. It may be cancelled at any wait.
    fn next_frame(&mut self, _unsent: &mut Vec<u8>) -> impl Future<Output = Option<Frame>> + Send {
        pending()
    }

    /// How the input began, which may have been in another protocol.
    fn opening(&self) -> Opening {
        Opening::Passed
    }
}

/// Shows a view. The hub's side gives it events, and the connection's task has it draw.
pub trait Painter: Send {
    /// Takes in an event, and appends whatever of it goes to the client as text.
    fn write(&mut self, event: &Event, dialect: &mut Dialect, out: &mut String);

    fn is_on(&self) -> bool;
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

    fn opening(&self) -> Opening {
        Codec::opening(self)
    }
}
