//! One session's way of saying things.

use super::text::Screen;
use super::{Command, Event, Input, Program, Refusal, Request};

/// Turns one session's lines into requests, and its events into text.
#[derive(Debug)]
pub struct Dialect {
    program: Program,
    screen: Screen,
}

impl Dialect {
    pub fn new(program: Program) -> Self {
        Self { program, screen: Screen::new(program) }
    }

    /// Every earlier event must have been written, because the layout depends on the order.
    pub fn read(&mut self, input: &Input) -> Request {
        let request = match input {
            Input::Interrupt => return Request::Command(Command::Quit),
            Input::TooLong(_) => Request::Invalid(Refusal::LineTooLong),
            Input::Line(line) => Request::parse(line, self.program),
        };
        self.screen.line_typed();
        request
    }

    /// Appends the text for `event`, if it has any, with LF line ends.
    pub fn write(&mut self, event: &Event, out: &mut String) {
        // Writing to a `String` cannot fail.
        let _ = self.screen.write(event, out);
    }
}
