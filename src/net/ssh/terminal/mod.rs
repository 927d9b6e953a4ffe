//! The console for a client whose terminal is raw, so that the server must echo.

mod input_line;
#[cfg(test)]
mod tests;
mod window;

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::time::timeout_at;

use crate::hub::Disconnect;
use crate::net::codec::{Codec, Frame};
use crate::net::connection::{Console, Painter};
use crate::net::now;
use crate::net::outbox::{Flow, Outbox};
use crate::protocol::{Dialect, Event, Input, Program, TransportKind};
use crate::ui::screen::FullScreen;
use input_line::InputLine;
pub use window::Window;

const CTRL_D: u8 = 0x04;

/// With scrolling text, `codec` does the editing and `line` shows what it holds.
/// With the full screen on, the keys go to `screen` instead.
pub struct Terminal {
    window: Arc<Window>,
    codec: Codec,
    line: InputLine,
    screen: Arc<Mutex<FullScreen>>,
    /// The input starts with the command that `ssh` was given, which is a line and not keys.
    has_command: bool,
}

impl Terminal {
    pub fn new(window: Arc<Window>, program: Program, has_command: bool) -> Self {
        Self {
            codec: Codec::new(TransportKind::Ssh),
            line: InputLine::new(Arc::clone(&window)),
            screen: Arc::new(Mutex::new(FullScreen::new(program, now()))),
            window,
            has_command,
        }
    }

    /// The next line that keys or clicks on the full screen have made.
    fn line_from_screen(&self) -> Option<Frame> {
        self.screen.lock().next_input().map(Frame::Input)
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
        if let Some(line) = self.line_from_screen() {
            return Ok((0, Some(line)));
        }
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
        if let Some(line) = self.line_from_screen() {
            return Ok(Some(line));
        }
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

    fn painter(&self) -> Option<Arc<Mutex<dyn Painter>>> {
        Some(self.screen.clone())
    }

    /// Passes on a line that keys or clicks have made, or draws a picture when one is due.
    async fn next_frame(&mut self, unsent: &mut Vec<u8>) -> Option<Frame> {
        loop {
            if let Some(line) = self.line_from_screen() {
                return Some(line);
            }
            let mut picture = String::new();
            let due = self.screen.lock().draw(self.window.size(), now(), &mut picture);
            if !picture.is_empty() {
                unsent.extend(picture.into_bytes());
                return None;
            }
            match due {
                Some(due) => _ = timeout_at(due.into(), self.window.resized()).await,
                None => self.window.resized().await,
            }
        }
    }
}

impl Painter for FullScreen {
    fn write(&mut self, event: &Event, dialect: &mut Dialect, out: &mut String) {
        Self::write(self, event, dialect, now(), out);
    }

    fn is_on(&self) -> bool {
        Self::is_on(self)
    }
}
