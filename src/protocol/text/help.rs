//! The answer to `help`.

use std::fmt::{self, Write};

use strum::VariantArray;

use crate::protocol::commands::COMMANDS;
use crate::protocol::{Program, Topic};

/// The server has too many commands for one screen, so it lists one topic at a time.
pub fn write(out: &mut String, program: Program, topic: Topic) -> fmt::Result {
    let has_topics = program == Program::Server;
    writeln!(out, "Type a square's number to play it. These work at any prompt:")?;
    for entry in COMMANDS.iter().filter(|entry| entry.programs.contains(&program)) {
        if let Some((listed_under, summary)) = entry.help
            && (listed_under == topic || !has_topics)
        {
            let alias = entry.alias.map(|alias| format!(", {alias}")).unwrap_or_default();
            write_row(out, &format!("{}{alias}", entry.usage), summary)?;
        }
    }
    if has_topics && topic == Topic::Everyday {
        for &other in Topic::VARIANTS.iter().filter(|&&other| other != topic) {
            write_row(out, &format!("help {other}"), summary(other))?;
        }
    }
    Ok(())
}

fn write_row(out: &mut String, usage: &str, summary: &str) -> fmt::Result {
    writeln!(out, "  {usage:19}{summary}")
}

fn summary(topic: Topic) -> &'static str {
    match topic {
        Topic::Everyday => "the everyday commands",
        Topic::Settings => "who starts, colors, a bell, a board for screen readers",
        Topic::Records => "keep your name, a history and a rating",
        Topic::Bots => "JSON for programs, and an exam that judges them",
        Topic::Tournaments => "everyone against everyone, for a class or a club",
    }
}

#[test]
fn every_help_fits_one_screen_with_a_code_and_two_prompts() {
    for program in [Program::Terminal, Program::Server] {
        for &topic in Topic::VARIANTS {
            let mut help = String::new();
            write(&mut help, program, topic).unwrap();
            assert!((2..=21).contains(&help.lines().count()), "{help}");
            assert!(help.lines().all(|line| line.len() <= 79), "{help}");
        }
    }
}
