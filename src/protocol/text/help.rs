//! The answer to `help`.

use std::fmt::{self, Write};

use crate::protocol::Program;
use crate::protocol::commands::COMMANDS;

pub fn write(out: &mut String, program: Program) -> fmt::Result {
    writeln!(out, "Type a square's number to play it. These work at any prompt:")?;
    let mut entries = COMMANDS.iter().filter(|entry| entry.programs.contains(&program));
    entries.try_for_each(|entry| writeln!(out, "  {:19}{}", entry.usage, entry.summary))
}

#[test]
fn the_longest_help_fits_one_screen_with_a_code_and_two_prompts() {
    let mut help = String::new();
    write(&mut help, Program::Server).unwrap();
    assert!(help.lines().count() <= 21);
    assert!(help.lines().all(|line| line.len() <= 79));
}
