//! Turns a terminal's bytes into keys, clicks and pasted text, in bounded memory.

use std::mem;
use std::time::{Duration, Instant};

use terminput::{Event, KeyCode};

use crate::protocol::Escape;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
/// Esc is a key, and also starts every sequence. It is the key if nothing follows for this long.
const ESC_PATIENCE: Duration = Duration::from_millis(250);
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
    /// If the last byte was an Esc, when that becomes the key.
    esc_due: Option<Instant>,
}

impl Keyboard {
    /// For keys that follow a typed line, whose CR may still have an LF behind it.
    pub fn after_a_line() -> Self {
        Self { after_cr: true, ..Self::default() }
    }

    /// The events that one more byte completes. While `is_typing`, Esc and a letter are that
    /// letter with Alt, as in scrolling text.
    pub fn push(&mut self, byte: u8, is_typing: bool, now: Instant) -> [Option<Event>; 2] {
        if self.unfinished.starts_with(OLD_CLICK) {
            return [None, self.finish_with(byte)];
        }
        let follows_esc = self.esc_due.take().is_some();
        if byte == ESC {
            self.unfinished.clear();
            self.esc_due = (!self.is_pasting).then_some(now + ESC_PATIENCE);
        }
        let (starts_no_sequence, event) = match self.escape.key(byte, !is_typing) {
            Some(key) => (!key.is_ascii_control(), self.press(key)),
            None => (byte == ESC, self.continue_sequence(byte)),
        };
        [(follows_esc && starts_no_sequence).then_some(Event::Key(KeyCode::Esc.into())), event]
    }

    pub fn esc_due(&self) -> Option<Instant> {
        self.esc_due
    }

    /// The Esc key, if nothing has followed its byte in time. Ask only with no input waiting.
    pub fn take_lone_esc(&mut self, now: Instant) -> Option<Event> {
        self.esc_due.take_if(|due| *due <= now)?;
        self.escape = Escape::Outside;
        self.unfinished.clear();
        Some(Event::Key(KeyCode::Esc.into()))
    }

    fn press(&mut self, key: u8) -> Option<Event> {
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

/// The letter by which a key is known with Ctrl. A Windows console reports what the key would type
/// without Ctrl, which depends on Caps Lock and on the layout.
pub fn latin_key(typed: char) -> char {
    const CYRILLIC: &str = "йцукенгшщзфывапролдячсмить";
    const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
    let letter = typed.to_lowercase().next().unwrap_or(typed);
    let mut keys = CYRILLIC.chars().zip(LATIN.chars());
    keys.find(|&(cyrillic, _)| cyrillic == letter).map_or(letter, |(_, latin)| latin)
}

/// Whether a click names column or row 0. terminput subtracts 1 from each, which would overflow.
fn has_place_0(sequence: &[u8]) -> bool {
    let mut numbers = sequence.split(|byte| b";Mm".contains(byte)).skip(1);
    numbers.any(|number| str::from_utf8(number).is_ok_and(|number| number.parse() == Ok(0_u16)))
}

#[test]
fn an_endless_sequence_takes_bounded_memory() {
    let (mut keyboard, now) = (Keyboard::default(), Instant::now());
    for &byte in b"\x1b[".iter().chain(&[b'1'; 1_000]) {
        assert_eq!(keyboard.push(byte, false, now), [None, None]);
    }
    assert_eq!(keyboard.unfinished.len(), MAX_SEQUENCE);
}
