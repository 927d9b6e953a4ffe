//! The console for a client whose terminal is raw, so that the server must echo.

mod input_line;
#[cfg(test)]
mod tests;
mod window;

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use parking_lot::Mutex;
use tokio::time::{Sleep, sleep_until};

use crate::hub::Disconnect;
use crate::net::codec::{Codec, Frame};
use crate::net::connection::Console;
use crate::net::now;
use crate::net::outbox::{Flow, Outbox};
use crate::protocol::{Input, Program};
use crate::screen::FullScreen;
use input_line::InputLine;
pub use window::Window;

const CTRL_D: u8 = 0x04;

/// While the text scrolls, the codec does the editing and `line` shows what the codec holds.
/// While the full screen is on, that takes the keys.
pub struct Terminal {
    window: Arc<Window>,
    codec: Codec,
    line: InputLine,
    screen: Arc<Mutex<FullScreen>>,
    /// Runs until the full screen's next frame is due.
    alarm: Option<Pin<Box<Sleep>>>,
    /// The input starts with the command that `ssh` was given, which is a line and not keys.
    has_command: bool,
}

impl Terminal {
    pub fn new(window: Arc<Window>, program: Program, has_command: bool) -> Self {
        Self {
            codec: Codec::plain(),
            line: InputLine::new(Arc::clone(&window)),
            screen: Arc::new(Mutex::new(FullScreen::new(program, now()))),
            alarm: None,
            window,
            has_command,
        }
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
        let is_full_screen = self.screen.lock().is_on();
        if is_full_screen && !self.has_command {
            let used = self.screen.lock().read(bytes, now());
            return Ok((used, self.codec.count_others(used)));
        }
        let (used, mut frame) = self.codec.decode(bytes)?;
        // As in a shell, Ctrl-D ends the input only on an empty line.
        let is_slip =
            bytes[..used].ends_with(&[CTRL_D]) && !self.codec.unfinished_line().is_empty();
        frame.take_if(|frame| is_slip && *frame == Frame::Input(Input::Interrupt));
        self.has_command &= !matches!(frame, Some(Frame::Input(_)));
        if !is_full_screen {
            self.echo(frame.as_ref(), unsent);
        }
        Ok((used, frame))
    }

    fn end_of_input(&mut self, unsent: &mut Vec<u8>) -> Result<Option<Frame>, Disconnect> {
        let frame = self.codec.finish()?;
        self.echo(frame.as_ref(), unsent);
        Ok(frame)
    }

    /// Takes a half-typed line off the screen, and draws it again after the new text.
    fn output(&mut self, outbox: &Outbox, unsent: &mut Vec<u8>) -> Result<Flow, Disconnect> {
        if self.screen.lock().is_on() {
            // Any prompt is hidden, and will be written anew.
            self.line = InputLine::new(Arc::clone(&self.window));
            return outbox.take_into(unsent);
        }
        self.line.show("", unsent);
        let start = unsent.len();
        let flow = outbox.take_into(unsent)?;
        self.line.follow(&unsent[start..]);
        if let Flow::Open = flow {
            self.line.show(&self.codec.unfinished_line(), unsent);
        }
        Ok(flow)
    }

    fn screen(&self) -> Option<Arc<Mutex<FullScreen>>> {
        Some(Arc::clone(&self.screen))
    }

    /// Passes on a line that keys or clicks have made, or draws a frame when one is due.
    fn poll_own_work(
        &mut self,
        context: &mut Context<'_>,
        unsent: &mut Vec<u8>,
    ) -> Poll<Option<Frame>> {
        let (mut screen, mut picture) = (self.screen.lock(), String::new());
        if let Some(input) = screen.next_input() {
            return Poll::Ready(Some(Frame::Input(input)));
        }
        let due = screen.draw(self.window.size(), now(), &mut picture);
        if picture.is_empty() {
            let Some(due) = due else { return Poll::Pending };
            ready!(self.alarm.insert(Box::pin(sleep_until(due.into()))).as_mut().poll(context));
        }
        *unsent = picture.into_bytes();
        Poll::Ready(None)
    }
}
