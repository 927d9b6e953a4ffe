//! One session's way of saying things.

use strum::{Display, EnumString, VariantArray};

use super::json::Json;
use super::text::Screen;
use super::{Command, Event, Input, Program, Refusal, Request, lenient};

/// Whether a session is a person's or a program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Text,
    Json,
}

/// Turns one session's lines into requests, and its events into text.
#[derive(Debug)]
pub struct Dialect {
    program: Program,
    screen: Screen,
    /// Writes in place of the screen. Boxed, so that people do not carry its size.
    json: Option<Box<Json>>,
}

impl Dialect {
    pub fn new(program: Program) -> Self {
        Self { program, screen: Screen::new(program), json: None }
    }

    /// Every earlier event must have been written, because the layout depends on the order.
    pub fn read(&mut self, input: &Input) -> Request {
        let is_lenient = self.program == Program::Server;
        let request = match input {
            Input::Interrupt => return Request::Command(Command::Quit),
            Input::TooLong(_) => Request::Invalid(Refusal::LineTooLong),
            Input::AreYouThere => {
                self.screen.repeat_status();
                return Request::Status;
            }
            // A stray byte beside a square is harmless, but `José` must not become `Jos`.
            Input::Garbled(line) if is_lenient && lenient::has_own_words(line) => {
                Request::Invalid(Refusal::NotUtf8)
            }
            Input::Line(line) | Input::Garbled(line) => {
                let line = if is_lenient { lenient::tidy(line) } else { line.into() };
                Request::parse(&line, self.program)
            }
        };
        self.screen.line_typed();
        if let Some(json) = &mut self.json {
            json.line_typed();
        }
        request
    }

    /// Appends the text for `event`, if it has any, with LF line ends.
    pub fn write(&mut self, event: &Event, out: &mut String) {
        // Writing to a `String` cannot fail.
        let _ = match (&mut self.json, event) {
            // The screen keeps the settings, for a return to text.
            (None, _) | (_, Event::Settings(_)) => self.screen.write(event, out),
            (Some(json), _) => json.write(event, out),
        };
        if let Event::Format(format) = event {
            let start_json = || Box::new(Json::new(self.screen.suspend(out)));
            self.json = (*format == Format::Json).then(start_json);
        }
    }

    pub fn format(&self) -> Format {
        if self.json.is_some() { Format::Json } else { Format::Text }
    }
}

#[test]
fn only_the_server_is_lenient() {
    for line in ["５", "5.", "/help", "colour on"] {
        let read = |program| Dialect::new(program).read(&Input::Line(line.into()));
        let unknown = Request::Answer(super::Answer::Other);
        assert_ne!(read(Program::Server), unknown);
        assert_eq!([read(Program::Terminal), read(Program::Classic)], [unknown.clone(), unknown]);
    }
}
