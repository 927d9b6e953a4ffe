//! Turns a terminal's bytes into keys, clicks and pasted text, in bounded memory.

use std::mem;

use terminput::{Event, KeyCode};

use crate::protocol::Escape;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
/// No key or click takes more. The rest of a longer sequence is dropped.
const MAX_SEQUENCE: usize = 32;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// A click from a terminal that lacks the newer form. Three bytes of any value follow.
const OLD_CLICK: &[u8] = b"\x1b[M";

/// [`Escape`] says where a sequence ends, and terminput says what it means.
#[derive(Default)]
pub struct Keyboard {
    escape: Escape,
    /// The start of a sequence, or of a character of several bytes.
    unfinished: Vec<u8>,
    /// terminput would gather a paste whole, however long, so it gets the pieces.
    is_pasting: bool,
    after_cr: bool,
    /// The last call of [`Keyboard::read`] left some of its bytes.
    has_rest: bool,
}

impl Keyboard {
    /// For keys that follow a typed line, whose CR may still have an LF behind it.
    pub fn after_a_line() -> Self {
        Self { after_cr: true, ..Self::default() }
    }

    /// Passes events to `handle` until it returns true, and returns how many bytes that took.
    pub fn read(&mut self, bytes: &[u8], mut handle: impl FnMut(Event) -> bool) -> usize {
        let came_alone = bytes.len() == 1 && !self.has_rest;
        let last =
            bytes.iter().position(|&byte| self.push(byte, came_alone).is_some_and(&mut handle));
        let used = last.map_or(bytes.len(), |last| last + 1);
        self.has_rest = used < bytes.len();
        used
    }

    /// Esc also starts every sequence, so it counts as a key only if it `came_alone`.
    fn push(&mut self, byte: u8, came_alone: bool) -> Option<Event> {
        if self.unfinished.starts_with(OLD_CLICK) {
            return self.finish_with(byte);
        } else if byte == ESC {
            self.unfinished.clear();
            if came_alone && !self.is_pasting {
                self.escape = Escape::Outside;
                return Some(Event::Key(KeyCode::Esc.into()));
            }
        }
        let Some(key) = self.escape.key(byte, false) else { return self.continue_sequence(byte) };
        if self.unfinished.first() == Some(&ESC) || key.is_ascii() {
            self.unfinished.clear();
        }
        if mem::replace(&mut self.after_cr, key == b'\r') && key == b'\n' {
            return None;
        }
        // A paste whose end never comes must not trap the player.
        self.is_pasting &= key != CTRL_C;
        if !self.is_pasting {
            return self.finish_with(key);
        }
        if key.is_ascii() {
            return Some(Event::Paste(char::from(key).into()));
        }
        let KeyCode::Char(c) = self.finish_with(key)?.as_key()?.code else { return None };
        Some(Event::Paste(c.into()))
    }

    fn continue_sequence(&mut self, byte: u8) -> Option<Event> {
        if self.unfinished.len() < MAX_SEQUENCE {
            self.unfinished.push(byte);
        }
        if self.escape != Escape::Outside || self.unfinished == OLD_CLICK {
            return None;
        }
        match mem::take(&mut self.unfinished).as_slice() {
            PASTE_START => self.is_pasting = true,
            PASTE_END => self.is_pasting = false,
            sequence if !self.is_pasting && !has_place_0(sequence) => {
                return Event::parse_from(sequence).ok()?;
            }
            _ => {}
        }
        None
    }

    fn finish_with(&mut self, byte: u8) -> Option<Event> {
        self.unfinished.push(byte);
        let event = Event::parse_from(&self.unfinished).transpose()?;
        self.unfinished.clear();
        event.ok()
    }
}

/// Columns and rows count from 1, and terminput subtracts that without looking.
fn has_place_0(sequence: &[u8]) -> bool {
    let mut numbers = sequence.split(|byte| b";Mm".contains(byte)).skip(1);
    numbers.any(|number| str::from_utf8(number).is_ok_and(|number| number.parse() == Ok(0_u16)))
}
