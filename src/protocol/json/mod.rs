//! The dialect for programs: one JSON object a line.

mod moves;
mod objects;

use std::fmt::{self, Write};

use super::text::{LINE_BYTES, sentences, write_status};
use super::{Event, Farewell, Format, Refusal, Rejection, Settings, Status};
pub use moves::OK;
#[cfg(feature = "web")]
pub use objects::Cells;
use objects::Object;

/// One program's dialect: its last status, and the `ok` or `error` that it is owed.
#[derive(Debug)]
pub struct Json {
    status: Option<Status>,
    /// How the answer to the line being handled will end.
    verdict: Option<Result<(), Refusal>>,
}

impl Json {
    /// For a session that has just typed `format json` at `status`.
    pub fn new(status: Option<Status>) -> Self {
        Self { status, verdict: Some(Ok(())) }
    }

    /// For a session that is in JSON from its greeting on.
    pub fn from_the_start() -> Self {
        Self { status: None, verdict: None }
    }

    pub fn line_typed(&mut self) {
        self.verdict = Some(Ok(()));
    }

    pub fn write(&mut self, event: &Event, settings: Settings, out: &mut String) -> fmt::Result {
        let object = match event {
            Event::Status(status) => return self.write_status(status, out),
            Event::Refused(refusal) => {
                self.verdict = Some(Err(refusal.clone()));
                return Ok(());
            }
            Event::Menu => {
                self.status = None;
                return Ok(());
            }
            Event::Format(Format::Text) => return out.write_str(moves::OK),
            Event::Format(Format::Json)
            | Event::Settings(_)
            | Event::Situation(_)
            | Event::Held
            | Event::Closed(Farewell::Silent) => {
                return Ok(());
            }
            Event::Closed(_) => {
                return Object::Bye { text: &sentences(event, settings), code: None }.write(out);
            }

            Event::GameEntered { role, names, board } => Object::start(*role, names, *board),
            Event::Moved(_, made) => {
                moves::write_move(out, *made);
                return Ok(());
            }
            Event::Turn(turn) => return moves::write_turn(out, *turn),
            Event::GameOver { ending, is_void, board, .. } => {
                Object::end(ending.unless_void(*is_void), *board)
            }
            Event::Board(board) | Event::TakenBack(board) => {
                Object::Board { board: (*board).into() }
            }
            Event::Chat { from, text } => Object::Chat { from: from.as_str(), text },
            Event::WantsRematch(from) => Object::Rematch { from: from.as_str() },
            Event::ResumeCode(code) => Object::ResumeCode { code: code.to_string() },
            Event::Top { rated, rows } => Object::top(*rated, rows),
            Event::History(games) => Object::history(games),
            Event::Games { online, waiting, running } => Object::games(*online, *waiting, running),
            Event::Standings { standings, .. } => Object::standings(standings),
            Event::ExamOver(report) => Object::exam(*report),

            // These have a sentence to say as well.
            Event::Key { name, key, .. } => {
                Object::Key { name: name.as_str(), key: key.to_string() }.write(out)?;
                return write_info(sentences(event, settings).lines().skip(1), out);
            }
            Event::GameSaved(code) | Event::Help { code: Some(code), .. } => {
                write_info(sentences(event, settings).lines(), out)?;
                Object::ResumeCode { code: code.to_string() }
            }

            Event::Notice(_) | Event::Help { .. } => {
                return write_info(sentences(event, settings).lines(), out);
            }
        };
        object.write(out)
    }

    /// Says what has changed about the status, and ends the answer to any typed line.
    fn write_status(&mut self, status: &Status, out: &mut String) -> fmt::Result {
        if self.status.as_ref() != Some(status) {
            self.status = Some(status.clone());
            match status {
                Status::Menu | Status::Pause => Object::Menu.write(out)?,
                Status::YourMove(_) => {}
                _ => {
                    let mut line = String::with_capacity(LINE_BYTES);
                    write_status(&mut line, status);
                    moves::write_info(out, line.trim_end())?;
                }
            }
        }
        match self.verdict.take() {
            Some(Ok(())) => out.write_str(moves::OK),
            Some(Err(refusal)) => {
                Object::Error { code: (&refusal).into(), text: refusal.with_advice() }.write(out)
            }
            None => Ok(()),
        }
    }
}

/// All that a client gets who is turned away.
pub fn rejection(rejection: Rejection) -> String {
    let mut line = String::new();
    // Writing to a `String` cannot fail.
    let _ =
        Object::Bye { text: &rejection.to_string(), code: Some(rejection.into()) }.write(&mut line);
    line
}

fn write_info<'a>(mut lines: impl Iterator<Item = &'a str>, out: &mut String) -> fmt::Result {
    lines.try_for_each(|text| moves::write_info(out, text))
}
