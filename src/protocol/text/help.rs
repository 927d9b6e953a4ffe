//! The answer to `help`.

use std::fmt::{self, Write};

use strum::VariantArray;

use crate::protocol::commands::{self, COMMANDS, Entry};
use crate::protocol::{Program, Refusal, Subject, Topic};

/// A paragraph for each command, which begins with a line that holds only its word.
const DETAILS: &str = include_str!("help.txt");

/// A piece of help, which the full screen fits to its own width.
pub enum Piece {
    /// Its line ends and indents are for 79 columns.
    Prose(String),
    /// A command, and what it does.
    Row(String, &'static str),
}

pub fn write(out: &mut String, program: Program, subject: Subject) -> fmt::Result {
    pieces(program, subject).iter().try_for_each(|piece| writeln!(out, "{piece}"))
}

pub fn pieces(program: Program, subject: Subject) -> Vec<Piece> {
    match subject {
        Subject::Topic(topic) => about_topic(program, topic),
        Subject::Command(word) => about_command(program, word),
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prose(text) => f.write_str(text),
            Self::Row(usage, summary) => write!(f, "  {usage:19}{summary}"),
        }
    }
}

fn about_command(program: Program, word: &str) -> Vec<Piece> {
    let Some(entry) = commands::find(word) else { return Vec::new() };
    match (entry.programs.contains(&program), program) {
        (true, _) => {
            vec![Piece::Prose(usage(entry)), Piece::Prose(details(word).unwrap_or_default().into())]
        }
        (false, Program::Terminal) => vec![Piece::Prose(Refusal::NeedsServer.to_string())],
        (false, _) => about_topic(program, Topic::default()),
    }
}

fn details(word: &str) -> Option<&'static str> {
    let mut paragraphs = DETAILS.trim_end().split("\n\n");
    paragraphs.find_map(|paragraph| paragraph.strip_prefix(word)?.strip_prefix('\n'))
}

/// The server has too many commands for one screen, so it lists one topic at a time.
fn about_topic(program: Program, topic: Topic) -> Vec<Piece> {
    const HEADING: &str = "Type a square's number to play it. help COMMAND says more about these:";
    let has_topics = program == Program::Server;
    let mut pieces = vec![Piece::Prose(HEADING.into())];
    for entry in COMMANDS.iter().filter(|entry| entry.programs.contains(&program)) {
        if let Some((listed_under, summary)) = entry.help
            && (listed_under == topic || !has_topics)
        {
            pieces.push(Piece::Row(usage(entry), summary));
        }
    }
    if has_topics && topic == Topic::Everyday {
        let others = Topic::VARIANTS.iter().filter(|&&other| other != topic);
        pieces.extend(others.map(|&other| Piece::Row(format!("help {other}"), summary(other))));
    }
    pieces
}

fn usage(Entry { usage, alias, .. }: &Entry) -> String {
    alias.map_or_else(|| (*usage).to_owned(), |alias| format!("{usage}, {alias}"))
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
            write(&mut help, program, Subject::Topic(topic)).unwrap();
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
