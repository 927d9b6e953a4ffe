//! The console for a client whose terminal is raw, so that the server must echo.

mod input_line;
#[cfg(test)]
mod tests;
mod window;

use std::sync::Arc;

use crate::hub::Disconnect;
use crate::net::codec::{Codec, Frame};
use crate::net::connection::Console;
use crate::net::outbox::{Flow, Outbox};
use input_line::InputLine;
pub use window::Window;

/// The codec does the editing. This keeps the screen showing what the codec holds.
pub struct Terminal {
    codec: Codec,
    line: InputLine,
}

impl Terminal {
    pub fn new(window: Arc<Window>) -> Self {
        Self { codec: Codec::plain(), line: InputLine::new(window) }
    }

    fn echo(&mut self, frame: Option<&Frame>, unsent: &mut Vec<u8>) {
        if let Some(Frame::Input(input)) = frame
            && let Some(text) = input.text()
        {
            self.line.show(text, unsent);
            self.line.end(unsent);
        } else {
            self.line.show(&self.codec.unfinished_line(), unsent);
        }
    }
}

impl Console for Terminal {
    fn input(
        &mut self,
        bytes: &[u8],
        unsent: &mut Vec<u8>,
    ) -> Result<(usize, Option<Frame>), Disconnect> {
        let (used, frame) = self.codec.decode(bytes)?;
        self.echo(frame.as_ref(), unsent);
        Ok((used, frame))
    }

    fn end_of_input(&mut self, unsent: &mut Vec<u8>) -> Result<Option<Frame>, Disconnect> {
        let frame = self.codec.finish()?;
        self.echo(frame.as_ref(), unsent);
        Ok(frame)
    }

    /// Takes a half-typed line off the screen, and draws it again after the new text.
    fn output(&mut self, outbox: &Outbox, unsent: &mut Vec<u8>) -> Result<Flow, Disconnect> {
        self.line.show("", unsent);
        let start = unsent.len();
        let flow = outbox.take_into(unsent)?;
        self.line.follow(&unsent[start..]);
        if let Flow::Open = flow {
            self.line.show(&self.codec.unfinished_line(), unsent);
        }
        Ok(flow)
    }
}
