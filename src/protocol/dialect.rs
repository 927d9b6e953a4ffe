//! A dialect translates between one client's lines and the hub's types.
//!
//! It reads each line as a [`Request`], and writes each [`Event`] in the client's format, which is
//! text or JSON. Every session has its own, because what is written depends on what that client was
//! sent before.

use strum::{Display, EnumString, VariantArray};

use super::json::Json;
use super::text::Text;
use super::{Command, Event, Input, Program, Refusal, Request, TransportKind, lenient};

/// How a session's events are written: as text for a terminal, or as JSON for a bot or the page.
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
    text: Text,
    /// Writes in place of the text. Boxed, so that people do not carry its size.
    json: Option<Box<Json>>,
}

impl Dialect {
    pub fn new(program: Program) -> Self {
        Self { program, text: Text::new(program), json: None }
    }

    /// For a session that came by `transport`, which decides its first format.
    pub fn at(transport: TransportKind, program: Program) -> Self {
        let json =
            (transport.first_format() == Format::Json).then(|| Box::new(Json::from_the_start()));
        Self { json, ..Self::new(program) }
    }

    /// Every earlier event must have been written, because the layout depends on the order.
    pub fn read(&mut self, input: &Input) -> Request {
        let is_lenient = self.program == Program::Server;
        let request = match input {
            Input::Interrupt => return Request::Command(Command::Quit),
            Input::TooLong(_) => Request::Invalid(Refusal::LineTooLong),
            Input::AreYouThere => {
                self.text.repeat_status();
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
        self.text.line_typed();
        if let Some(json) = &mut self.json {
            json.line_typed();
        }
        request
    }

    /// Appends the text for `event`, if it has any, with LF line ends.
    pub fn write(&mut self, event: &Event, out: &mut String) {
        // Writing to a `String` cannot fail.
        let _ = match (&mut self.json, event) {
            // The text keeps the settings, for a return to it.
            (None, _) | (_, Event::Settings(_)) => self.text.write(event, out),
            (Some(json), _) => json.write(event, self.text.settings(), out),
        };
        if let Event::Format(format) = event {
            let start_json = || Box::new(Json::new(self.text.suspend(out)));
            self.json = (*format == Format::Json).then(start_json);
        }
    }

    /// Notes that a full screen has hidden the text, so that the next status is written whole.
    pub fn forget_status(&mut self) {
        self.text.suspend(&mut String::new());
    }

    pub fn format(&self) -> Format {
        if self.json.is_some() { Format::Json } else { Format::Text }
    }
}

#[test]
fn only_the_server_is_lenient() {
    use super::Answer;

    for line in ["５", "5.", "/help", "colour on"] {
        let read = |program| Dialect::new(program).read(&Input::Line(line.into()));
        let is_unknown =
            |program| matches!(read(program), Request::Answer(Answer::Words | Answer::Other));
        assert!(!is_unknown(Program::Server));
        assert!(is_unknown(Program::Terminal) && is_unknown(Program::Classic));
    }
}
