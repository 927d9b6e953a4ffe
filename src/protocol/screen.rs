//! Lays out one player's text, and decides when the status is drawn again.

use std::fmt::Write;
use std::mem;

use super::{Message, Mode, Status, classic};

/// Room for a move's worth of text, so that the buffer is allocated once.
const USUAL_LENGTH: usize = 256;

/// What one player's terminal shows, and the text still to be sent to it.
///
/// Writing to a `String` cannot fail, so those results are ignored.
#[derive(Debug)]
pub struct Screen {
    mode: Mode,
    unsent: String,
    status: Option<Status>,
    cursor: Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cursor {
    /// At the end of a prompt, so new text needs a fresh line.
    AtPrompt,
    /// Below a waiting line, which is repeated only if it changes.
    BelowWaitingLine,
    /// Below a prompt that new text has broken off, so the status must follow.
    BelowPrompt,
    /// Below a typed line, or on a new connection, so the status must follow.
    BelowTypedLine,
}

impl Screen {
    pub fn new(mode: Mode) -> Self {
        Self { mode, unsent: String::new(), status: None, cursor: Cursor::BelowTypedLine }
    }

    /// The status that was drawn last.
    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    /// Notes that the player pressed Enter, which their own terminal has echoed.
    pub fn line_typed(&mut self) {
        self.cursor = Cursor::BelowTypedLine;
    }

    /// Whether the text so far is the answer to a typed line.
    pub fn is_answering(&self) -> bool {
        self.cursor == Cursor::BelowTypedLine
    }

    pub fn say(&mut self, message: &Message) {
        self.start_line();
        let _ = match self.mode {
            Mode::Classic => classic::write_message(&mut self.unsent, message),
            Mode::Terminal | Mode::Server => {
                message.write(&mut self.unsent).map(|()| self.unsent.push('\n'))
            }
        };
    }

    /// Makes the next `choice> ` come with the whole menu, as it does on arriving there.
    pub fn repeat_menu(&mut self) {
        self.status.take_if(|status| *status == Status::Menu);
    }

    /// Ends an event's text with `status`, unless the screen already ends with it.
    pub fn finish(&mut self, status: Status) {
        let changed = self.status() != Some(&status);
        if !changed && matches!(self.cursor, Cursor::AtPrompt | Cursor::BelowWaitingLine) {
            return;
        }
        if changed && status == Status::Menu {
            self.say(&Message::Menu);
        }
        self.start_line();
        let _ = match self.mode {
            Mode::Classic => classic::write_status(&mut self.unsent, &status),
            Mode::Terminal | Mode::Server => write!(self.unsent, "{status}"),
        };
        self.cursor = if status.is_prompt() {
            Cursor::AtPrompt
        } else {
            self.unsent.push('\n');
            Cursor::BelowWaitingLine
        };
        self.status = Some(status);
    }

    /// Hands over the buffer too, so that a player at rest holds none.
    pub fn take_unsent(&mut self) -> String {
        mem::take(&mut self.unsent)
    }

    fn start_line(&mut self) {
        if self.unsent.is_empty() {
            self.unsent.reserve(USUAL_LENGTH);
        }
        if self.cursor == Cursor::AtPrompt {
            self.unsent.push('\n');
            self.cursor = Cursor::BelowPrompt;
        }
    }
}
