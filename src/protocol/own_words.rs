//! Finds a player's own words in a line: names and chat, which must arrive as typed.
//!
//! It asks the parser, so a new command that takes a name needs nothing here.

use super::{Command, Program, Refusal, Request};

/// No command has more, and each one costs a parse.
const MAX_ARGUMENTS: usize = 8;
/// Fit for chat, but never for a name.
const NOT_A_NAME: &str = "\u{fffd}";

pub fn is_chat(line: &str) -> bool {
    matches!(Request::parse(line, Program::Server), Request::Command(Command::Say(_)))
}

/// Whether the command in `words` takes a name or chat at `place`.
pub fn is_own_word(words: &[String], place: usize) -> bool {
    if !(1..=MAX_ARGUMENTS).contains(&place) {
        return false;
    }
    let spoiled: Vec<&str> =
        (0..).zip(words).map(|(at, word)| if at == place { NOT_A_NAME } else { word }).collect();
    matches!(
        Request::parse(&spoiled.join(" "), Program::Server),
        Request::Invalid(Refusal::BadName) | Request::Command(Command::Say(_))
    )
}
