//! The answer to `help`.

use std::fmt::{self, Write};

use super::command::COMMANDS;
use super::{Message, Mode, ResumeCode};

pub fn write(f: &mut impl Write, mode: Mode, code: Option<ResumeCode>) -> fmt::Result {
    f.write_str("Type a square's number to play it. These work at any prompt:")?;
    for entry in COMMANDS.iter().filter(|entry| entry.modes.contains(&mode)) {
        write!(f, "\n  {:19}{}", entry.usage, entry.summary)?;
    }
    code.map_or(Ok(()), |code| write!(f, "\n{}", Message::ResumeTip(code)))
}

#[test]
fn the_longest_help_fits_one_screen_with_the_prompts_around_it() {
    let help = Message::Help(Mode::Server, ResumeCode::generate().ok()).to_string();
    assert!(help.lines().count() <= 22);
    assert!(help.lines().all(|line| line.len() <= 79));
}
