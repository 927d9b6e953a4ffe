//! The line editor collects a client's bytes into lines.
//!
//! Some terminals send each key as it is pressed, so Backspace and its like are carried out here.
//! Control characters and escape sequences are dropped, which makes every line safe to show to
//! another player. A line has a limit, so the editor's memory does too.

use std::mem;
use std::num::NonZeroU32;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::escape::Escape;

const NUL: u8 = 0x00;
const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const CTRL_BACKSLASH: u8 = 0x1c;
const DELETE: u8 = 0x7f;

/// Something a player did at the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A line of plain text, which is safe to show to anyone.
    Line(String),
    /// What is left of a line that was not all UTF-8.
    Garbled(String),
    /// The start of a line that outgrew the limit. Its rest is skipped.
    TooLong(String),
    /// Ctrl-C or one of its kin.
    Interrupt,
    /// Telnet's "are you there".
    AreYouThere,
}

impl Input {
    /// The text, if this is a line of any kind.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Line(text) | Self::Garbled(text) | Self::TooLong(text) => Some(text),
            Self::Interrupt | Self::AreYouThere => None,
        }
    }
}

/// Does the line editing that a terminal in character mode leaves to the server.
#[derive(Debug, Default)]
pub struct LineEditor {
    typed: Vec<u8>,
    escape: Escape,
    /// A CR has just ended a line, so an LF now is the same line end.
    after_cr: bool,
    /// How far past the limit a line that is too long has gone.
    skipped: Option<NonZeroU32>,
    /// The start of the line that is being skipped was not UTF-8.
    skips_garbled: bool,
}

impl LineEditor {
    /// The longest line, in bytes, without its line end.
    pub const MAX_LINE: usize = 512;

    pub fn push(&mut self, byte: u8) -> Option<Input> {
        if byte == NUL {
            return None;
        }
        let byte = self.escape.key(byte, self.line_length() == 0)?;
        let after_cr = mem::replace(&mut self.after_cr, byte == b'\r');
        match byte {
            b'\n' if after_cr => {}
            b'\r' | b'\n' => return self.end_line(),
            CTRL_C | CTRL_D | CTRL_BACKSLASH => return Some(Input::Interrupt),
            BACKSPACE | DELETE => self.erase_character(),
            CTRL_W => self.erase_word(),
            CTRL_U => self.erase_line(),
            b'\t' | b' '.. => return self.insert(byte),
            _ => {}
        }
        None
    }

    /// At the end of input: the last line, if it had no line end.
    pub fn finish(&mut self) -> Option<Input> {
        self.end_line().filter(|last| last.text() != Some(""))
    }

    /// The length of the unfinished line, skipped bytes included.
    pub fn line_length(&self) -> usize {
        self.skipped.map_or(self.typed.len(), |skipped| Self::MAX_LINE + skipped.get() as usize)
    }

    /// The unfinished line as it would be read if it ended here.
    pub fn text(&self) -> String {
        let chunks = self.typed.utf8_chunks();
        chunks.flat_map(|chunk| chunk.valid().chars()).filter(|&c| is_plain(c)).collect()
    }

    /// Whether the unfinished line would be invalid UTF-8 if it ended here.
    pub fn is_garbled(&self) -> bool {
        if self.skipped.is_some() {
            self.skips_garbled
        } else {
            str::from_utf8(&self.typed).is_err()
        }
    }

    /// Erases one character, or one piece of invalid UTF-8.
    pub fn erase_character(&mut self) {
        let width = self.typed.utf8_chunks().last().map_or(0, |chunk| match chunk.invalid() {
            [] => chunk.valid().chars().next_back().map_or(0, char::len_utf8),
            invalid => invalid.len(),
        });
        self.typed.truncate(self.typed.len() - width);
    }

    /// Starts afresh, even in a line that was too long.
    pub fn erase_line(&mut self) {
        self.skipped = None;
        self.typed.clear();
    }

    fn erase_word(&mut self) {
        let space = self.typed.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
        self.typed.truncate(space.map_or(0, |at| at + 1));
    }

    fn insert(&mut self, byte: u8) -> Option<Input> {
        if let Some(skipped) = &mut self.skipped {
            *skipped = skipped.saturating_add(1);
        } else if self.typed.len() < Self::MAX_LINE {
            self.typed.push(byte);
        } else {
            self.skipped = Some(NonZeroU32::MIN);
            // A character that the limit cuts in two is not the terminal's fault.
            self.skips_garbled =
                str::from_utf8(&self.typed).is_err_and(|e| e.error_len().is_some());
            return Some(Input::TooLong(self.take_text()));
        }
        None
    }

    fn end_line(&mut self) -> Option<Input> {
        let was_refused = self.skipped.take().is_some();
        let kind = if self.is_garbled() { Input::Garbled } else { Input::Line };
        (!was_refused).then(|| kind(self.take_text()))
    }

    fn take_text(&mut self) -> String {
        let mut text = String::from_utf8(mem::take(&mut self.typed)).unwrap_or_else(|invalid| {
            let chunks = invalid.as_bytes().utf8_chunks();
            chunks.map(|chunk| chunk.valid()).collect()
        });
        text.retain(is_plain);
        text
    }
}

/// Rules out C1 controls, bidi controls, byte order marks and their like. The two
/// joiners stay, because Persian, Indic scripts and emoji are spelled with them.
pub fn is_plain(c: char) -> bool {
    c.is_ascii()
        || matches!(c, '\u{200c}' | '\u{200d}')
        || !matches!(c.general_category(), GeneralCategory::Control | GeneralCategory::Format)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs(bytes: &[u8]) -> Vec<Input> {
        let mut editor = LineEditor::default();
        let mut inputs: Vec<_> = bytes.iter().filter_map(|&byte| editor.push(byte)).collect();
        inputs.extend(editor.finish());
        inputs
    }

    #[track_caller]
    fn assert_lines(bytes: &[u8], lines: &[&str]) {
        let lines: Vec<_> = lines.iter().map(|&line| Input::Line(line.into())).collect();
        assert_eq!(inputs(bytes), lines, "from {}", bytes.escape_ascii());
    }

    #[test]
    fn every_line_ending_ends_one_line() {
        assert_lines(b"1\n2\r\n3\r\x004\r5\r\0\n6", &["1", "2", "3", "4", "5", "6"]);
        assert_lines(b"5\r\0\r\n5\r\n\r\n\n", &["5", "", "5", "", ""]);
        assert_lines(b"5\n\x1a", &["5"]);
    }

    #[test]
    fn erasing_takes_whole_characters_words_and_lines() {
        assert_lines(b"4\x085\n\x7f\x7f4\x7f5\n", &["5", "5"]);
        assert_lines("5é\x08😀\x7f\n".as_bytes(), &["5"]);
        assert_lines(b"5\xe9\x08\n", &["5"]);
        assert_lines(b"say one two \x17three\njunk\x155\n", &["say one three", "5"]);
    }

    #[test]
    fn special_keys_are_dropped_whole() {
        for key in [
            "[D",
            "OD",
            "[1;5C",
            "O5D",
            "[3~",
            "[15~",
            "[[A",
            "[3$",
            "[200~",
            "\x1b[A",
            "[?2004;2$y",
            "[0 q",
            "$(B",
            " F",
            "O2u",
            "(B",
            "[<0;3;4M",
            "]0;title\x07",
            "P1+r\x1b\\",
            "",
        ] {
            assert_lines(format!("\x1b{key}5\x1b{key}\n").as_bytes(), &["5"]);
        }
        assert_lines(b"\x1b[\n\x1b]unfinished\n5\n", &["", "", "5"]);
    }

    #[test]
    fn the_keypad_types_in_application_mode() {
        assert_lines(b"\x1bOu\x1bOM\x1bOp\x1bOm\x1bOy\x1bOM\n", &["5", "0-9"]);
    }

    #[test]
    fn esc_is_a_slip_before_a_command_and_alt_after_it() {
        assert_lines(b"\x1bq\n\x1b\x1bHelp\n\x1b?\n5\x1bb\n", &["q", "Help", "?", "5"]);
    }

    #[test]
    fn ctrl_u_starts_afresh_after_a_long_line() {
        let bytes = "x".repeat(600) + "\x153\n";
        assert_eq!(inputs(bytes.as_bytes())[1..], [Input::Line("3".into())]);
    }

    #[test]
    fn only_plain_text_is_left() {
        assert_eq!(inputs(b"\xc35\xf0\x9f\x07\n"), [Input::Garbled("5".into())]);
        assert_lines("\u{feff}a\u{9b}\u{85}b\u{202e}\u{2066}\u{61c}c\n".as_bytes(), &["abc"]);
        assert_lines("می\u{200c}روم\n".as_bytes(), &["می\u{200c}روم"]);
    }

    #[test]
    fn a_long_line_is_refused_once_and_the_next_is_read() {
        let longest = "x".repeat(LineEditor::MAX_LINE);
        assert_lines(longest.as_bytes(), &[&longest]);
        for excess in [1, 5_000] {
            let bytes = format!("{longest}{}\r\n5\n", "y".repeat(excess));
            let expected = [Input::TooLong(longest.clone()), Input::Line("5".into())];
            assert_eq!(inputs(bytes.as_bytes()), expected);
        }
    }

    #[test]
    fn interrupt_keys_act_even_inside_a_sequence() {
        for keys in [&b"\x03"[..], b"\x04", b"\x1c", b"\x1b[\x03"] {
            assert_eq!(inputs(keys), [Input::Interrupt]);
        }
    }
}
