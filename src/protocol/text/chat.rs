//! One player's words on another's terminal.

use textwrap::{Options, WordSplitter, WrapAlgorithm};

use crate::protocol::Name;

const COLUMNS: usize = 79;

/// `text` behind `[name] `, wrapped so that every row carries that label.
///
/// Left to the terminal, a padded message would wrap into a row that looks like the
/// server's own. The line editor has already taken out every control character.
pub fn quoted(from: &Name, text: &str) -> String {
    let label = format!("[{from}] ");
    let options = Options::new(COLUMNS)
        .initial_indent(&label)
        .subsequent_indent(&label)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(&text.replace(char::is_whitespace, " "), options)
}

#[test]
fn no_row_of_chat_can_pass_for_the_server() {
    let ada = Name::parse("ada").unwrap();
    let padded = format!("hi{}X wins.", " ".repeat(72));
    assert_eq!(quoted(&ada, &padded), "[ada] hi\n[ada] X wins.");
    assert_eq!(quoted(&ada, "a\tb\u{2028}c"), "[ada] a b c");

    let wide = format!("[ada] {}\n[ada] {}", "好".repeat(36), "好".repeat(4));
    assert_eq!(quoted(&ada, &"好".repeat(40)), wide);
}
