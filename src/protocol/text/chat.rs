//! One player's words on another's terminal.

use std::fmt;

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

use super::width::{columns, split_at_column};
use crate::protocol::Name;

const COLUMNS: u32 = 79;
/// What a row keeps for the words. A name piled with spacing marks could fill it by itself.
const WORDS_COLUMNS: u32 = 16;

/// Someone's words behind a label, wrapped so that every row carries that label.
///
/// Left to the terminal, a padded message would wrap into a row that looks like the
/// server's own. The line editor has already taken out every control character.
#[derive(Debug)]
pub struct Quote {
    /// `None` for the operator.
    from: Option<Name>,
    text: String,
}

impl Quote {
    pub fn chat(from: &Name, text: &str) -> Self {
        Self { from: Some(from.clone()), text: text.replace(char::is_whitespace, " ") }
    }

    pub fn operator(text: &str) -> Self {
        Self { from: None, text: text.replace(char::is_whitespace, " ") }
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.from.as_ref().map_or(0, |name| name.as_str().len())
    }

    /// The label, and the words that follow it on each row.
    pub fn wrapped(&self, width: u32) -> (String, Vec<String>) {
        let for_name = width.saturating_sub(WORDS_COLUMNS + columns("[] "));
        let label = match &self.from {
            Some(name) => format!("[{}] ", split_at_column(name.as_str(), for_name).0),
            None => "Operator: ".to_owned(),
        };
        let rows = wrap(&self.text, width.saturating_sub(columns(&label)));
        (label, rows)
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (label, rows) = self.wrapped(COLUMNS);
        write!(f, "{label}{}", rows.join(&format!("\n{label}")))
    }
}

/// Breaks `text` at spaces into rows of at most `width` columns.
pub fn wrap(text: &str, width: u32) -> Vec<String> {
    let width = width.max(WORDS_COLUMNS);
    let words = words(text, width);
    let rows = wrap_first_fit(&words, &[width.into()]).into_iter();
    rows.map(|row| row.iter().map(|word| word.0).collect::<String>().trim_end().to_owned())
        .collect()
}

/// A word, and the spaces after it.
#[derive(Debug)]
struct Word<'a>(&'a str);

/// Cuts any word that is wider than `room`.
fn words(mut text: &str, room: u32) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    while !text.is_empty() {
        let gap = text.find(' ').unwrap_or(text.len());
        let (word, after) = (&text[..gap], text[gap..].trim_start());
        let length = match split_at_column(word, room) {
            (_, "") => text.len() - after.len(),
            (start, _) => start.len(),
        };
        words.push(Word(&text[..length]));
        text = &text[length..];
    }
    words
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        columns(self.0.trim_end()).into()
    }

    fn whitespace_width(&self) -> f64 {
        f64::from(columns(self.0)) - self.width()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_ada(text: &str) -> String {
        Quote::chat(&Name::parse("ada").unwrap(), text).to_string()
    }

    #[test]
    fn no_row_of_chat_can_pass_for_the_server() {
        assert_eq!(from_ada(&format!("hi{}X wins.", " ".repeat(72))), "[ada] hi\n[ada] X wins.");
        assert_eq!(from_ada(&format!("hi{}X", " ".repeat(300))), "[ada] hi\n[ada] X");
        assert_eq!(from_ada("a\tb\u{2028}c  d"), "[ada] a b c  d");
    }

    #[test]
    fn rows_fit_the_terminal_that_draws_them_widest() {
        let wide = ["好", "\u{3164}", "\u{302e}", "\u{3248}"].map(|c| (c, 36));
        let narrow = ["x", "\u{ffa0}", "\u{ff9e}", "\u{9be}", "e\u{301}"].map(|c| (c, 73));
        for (c, fit) in wide.into_iter().chain(narrow) {
            assert_eq!(from_ada(&c.repeat(fit + 1)), format!("[ada] {}\n[ada] {c}", c.repeat(fit)));
        }
    }

    #[test]
    fn the_widest_name_leaves_room_for_the_message() {
        let name = Name::parse(&"好\u{9be}\u{9be}\u{9be}\u{9be}".repeat(16)).unwrap();
        let rows = Quote::chat(&name, &"x".repeat(40)).to_string();
        assert!(rows.lines().all(|row| row.starts_with("[好") && columns(row) <= COLUMNS));
    }
}
