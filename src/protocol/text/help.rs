//! The answer to `help`.

use std::fmt::{self, Write};

use strum::VariantArray;

use crate::protocol::commands::{self, COMMANDS, Entry};
use crate::protocol::{Program, Refusal, Subject, Topic};

/// A paragraph for each command, which begins with a line that holds only its word.
const DETAILS: &str = include_str!("help.txt");

pub fn write(out: &mut String, program: Program, subject: Subject) -> fmt::Result {
    match subject {
        Subject::Topic(topic) => write_topic(out, program, topic),
        Subject::Command(word) => write_command(out, program, word),
    }
}

fn write_command(out: &mut String, program: Program, word: &str) -> fmt::Result {
    let Some(entry) = commands::find(word) else { return Ok(()) };
    match (entry.programs.contains(&program), program) {
        (true, _) => writeln!(out, "{}\n{}", usage(entry), details(word).unwrap_or_default()),
        (false, Program::Terminal) => writeln!(out, "{}", Refusal::NeedsServer),
        (false, _) => write_topic(out, program, Topic::default()),
    }
}

fn details(word: &str) -> Option<&'static str> {
    let mut paragraphs = DETAILS.trim_end().split("\n\n");
    paragraphs.find_map(|paragraph| paragraph.strip_prefix(word)?.strip_prefix('\n'))
}

/// The server has too many commands for one screen, so it lists one topic at a time.
fn write_topic(out: &mut String, program: Program, topic: Topic) -> fmt::Result {
    let has_topics = program == Program::Server;
    writeln!(out, "Type a square's number to play it. help COMMAND says more about these:")?;
    for entry in COMMANDS.iter().filter(|entry| entry.programs.contains(&program)) {
        if let Some((listed_under, summary)) = entry.help
            && (listed_under == topic || !has_topics)
        {
            write_row(out, &usage(entry), summary)?;
        }
    }
    if has_topics && topic == Topic::Everyday {
        for &other in Topic::VARIANTS.iter().filter(|&&other| other != topic) {
            write_row(out, &format!("help {other}"), summary(other))?;
        }
    }
    Ok(())
}

fn usage(Entry { usage, alias, .. }: &Entry) -> String {
    alias.map_or_else(|| (*usage).to_owned(), |alias| format!("{usage}, {alias}"))
}

fn write_row(out: &mut String, usage: &str, summary: &str) -> fmt::Result {
    writeln!(out, "  {usage:19}{summary}")
}

fn summary(topic: Topic) -> &'static str {
    match topic {
        Topic::Everyday => "the everyday commands",
        Topic::Settings => "a full screen, colors, a bell, a board for screen readers",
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
            write_topic(&mut help, program, topic).unwrap();
            assert!((2..=21).contains(&help.lines().count()), "{help}");
            assert!(help.lines().all(|line| line.len() <= 79), "{help}");
        }
    }
}

#[test]
fn every_command_is_explained() {
    for entry in COMMANDS {
        let word = commands::first_word(entry.usage).0;
        let details = details(word).unwrap_or_else(|| panic!("help.txt lacks {word}"));
        assert!(details.lines().all(|line| line.len() <= 79), "{details}");
    }
    assert_eq!(DETAILS.split("\n\n").count(), COMMANDS.len());
}
