//! How many columns text may take on a terminal.
//!
//! Terminals follow either the unicode-width tables or glibc's `wcwidth`. Where the two
//! disagree this takes the larger, because a row that is too short does no harm.

use textwrap::core::display_width;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

pub fn columns(text: &str) -> u32 {
    text.chars().map(char_columns).sum()
}

/// The longest start of `text` that fits in `limit` columns, and the rest.
pub fn split_at_column(text: &str, limit: u32) -> (&str, &str) {
    let mut used = 0;
    let overflow = text.find(|c| {
        used += char_columns(c);
        used > limit
    });
    text.split_at(overflow.unwrap_or(text.len()))
}

pub fn char_columns(c: char) -> u32 {
    use GeneralCategory::{EnclosingMark, NonspacingMark};
    match c {
        ' '..='~' => 1,
        // The two joiners.
        '\u{200c}' | '\u{200d}' => 0,
        // Wide to glibc alone.
        '\u{302e}'
        | '\u{302f}'
        | '\u{3164}'
        | '\u{3248}'..='\u{324f}'
        | '\u{16ff0}'
        | '\u{16ff1}' => 2,
        _ => match display_width(c.encode_utf8(&mut [0; 4])) {
            0 if matches!(c.general_category(), NonspacingMark | EnclosingMark) => 0,
            0 | 1 => 1,
            2 => 2,
            _ => 3,
        },
    }
}
