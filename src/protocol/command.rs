//! Reads a typed line as a command, or as an answer to the current prompt.

use super::{Mode, Name, Refusal, ResumeCode, Setting};
use crate::game::Square;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    Command(Command<'a>),
    Answer(Answer),
}

/// A word that means the same at every prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Help,
    Quit,
    Board,
    Hint,
    Review,
    Rematch,
    HotSeat,
    Set(Setting, &'a str),
    Name(Name),
    Join(Option<Name>),
    Say(&'a str),
    Games,
    Watch(Name),
    Resume(ResumeCode),
}

/// A line whose meaning depends on where the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A square, or a number on the menu.
    Digit(Square),
    Back,
    Computer,
    Yes,
    Other,
}

impl Answer {
    /// At the menu, the choice that asks for a person.
    pub fn is_one(self) -> bool {
        self.square() == Square::new(1)
    }

    pub fn square(self) -> Option<Square> {
        match self {
            Self::Digit(square) => Some(square),
            _ => None,
        }
    }
}

/// One command: how it is read, and its row in `help`.
pub struct Entry {
    words: &'static [&'static str],
    pub usage: &'static str,
    pub summary: &'static str,
    pub modes: &'static [Mode],
    argument: Argument,
}

enum Argument {
    None(Command<'static>),
    Optional(fn(&str) -> Result<Command<'_>, Refusal>),
    Required(fn(&str) -> Result<Command<'_>, Refusal>),
}

const EVERYWHERE: &[Mode] = &[Mode::Classic, Mode::Terminal, Mode::Server];
const WITH_MENU: &[Mode] = &[Mode::Terminal, Mode::Server];
const SERVER: &[Mode] = &[Mode::Server];

/// Every command, in the order that `help` lists them.
pub const COMMANDS: &[Entry] = &[
    Entry {
        words: &["name"],
        usage: "name NAME",
        summary: "choose what others call you",
        modes: SERVER,
        argument: Argument::Optional(|name| Name::parse(name).map(Command::Name)),
    },
    Entry {
        words: &["join"],
        usage: "join [ROOM]",
        summary: "play whoever comes, or a friend who joins the same room",
        modes: SERVER,
        argument: Argument::Optional(|room| {
            let room = (!room.is_empty()).then(|| Name::parse(room));
            room.transpose().map(Command::Join)
        }),
    },
    Entry {
        words: &["say"],
        usage: "say MESSAGE",
        summary: "talk to your opponent",
        modes: SERVER,
        argument: Argument::Required(|text| Ok(Command::Say(text))),
    },
    Entry {
        words: &["chat"],
        usage: "chat on|off",
        summary: "show or hide what your opponent says",
        modes: SERVER,
        argument: Argument::Optional(|value| Ok(Command::Set(Setting::Chat, value))),
    },
    Entry {
        words: &["games"],
        usage: "games",
        summary: "list the games between strangers",
        modes: SERVER,
        argument: Argument::None(Command::Games),
    },
    Entry {
        words: &["watch"],
        usage: "watch NAME",
        summary: "follow a room, or a player whom games lists",
        modes: SERVER,
        argument: Argument::Required(|name| Name::parse(name).map(Command::Watch)),
    },
    Entry {
        words: &["resume"],
        usage: "resume CODE",
        summary: "return to your game after being cut off",
        modes: SERVER,
        argument: Argument::Required(|code| {
            let code = ResumeCode::parse(code).ok_or(Refusal::WrongCode)?;
            Ok(Command::Resume(code))
        }),
    },
    Entry {
        words: &["r", "rematch"],
        usage: "r, rematch",
        summary: "play the same opponent again",
        modes: WITH_MENU,
        argument: Argument::None(Command::Rematch),
    },
    Entry {
        words: &["hotseat"],
        usage: "hotseat",
        summary: "start a game for two people at this keyboard",
        modes: WITH_MENU,
        argument: Argument::None(Command::HotSeat),
    },
    Entry {
        words: &["level"],
        usage: "level LEVEL",
        summary: "the computer's play: random, rules, patterns or perfect",
        modes: WITH_MENU,
        argument: Argument::Optional(|value| Ok(Command::Set(Setting::Level, value))),
    },
    Entry {
        words: &["first"],
        usage: "first me|computer",
        summary: "who starts a game against the computer",
        modes: WITH_MENU,
        argument: Argument::Optional(|value| Ok(Command::Set(Setting::First, value))),
    },
    Entry {
        words: &["hint"],
        usage: "hint",
        summary: "the best move, and why",
        modes: EVERYWHERE,
        argument: Argument::None(Command::Hint),
    },
    Entry {
        words: &["review"],
        usage: "review",
        summary: "go over your last finished game",
        modes: WITH_MENU,
        argument: Argument::None(Command::Review),
    },
    Entry {
        words: &["board"],
        usage: "board",
        summary: "draw the board again",
        modes: EVERYWHERE,
        argument: Argument::None(Command::Board),
    },
    Entry {
        words: &["style"],
        usage: "style STYLE",
        summary: "the board's look: grid, keyed, or line for screen readers",
        modes: WITH_MENU,
        argument: Argument::Optional(|value| Ok(Command::Set(Setting::Style, value))),
    },
    Entry {
        words: &["color"],
        usage: "color on|off",
        summary: "color the marks and the winning line",
        modes: EVERYWHERE,
        argument: Argument::Optional(|value| Ok(Command::Set(Setting::Color, value))),
    },
    Entry {
        words: &["help", "?"],
        usage: "help, ?",
        summary: "show this list",
        modes: EVERYWHERE,
        argument: Argument::Optional(|_topic| Ok(Command::Help)),
    },
    Entry {
        words: &["quit", "exit"],
        usage: "quit, exit",
        summary: "say goodbye (q only leaves a game)",
        modes: EVERYWHERE,
        argument: Argument::None(Command::Quit),
    },
];

impl<'a> Request<'a> {
    pub fn parse(line: &'a str, mode: Mode) -> Result<Self, Refusal> {
        let line = line.trim();
        if let Some(square) = Square::parse(line) {
            return Ok(Self::Answer(Answer::Digit(square)));
        }
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match COMMANDS.iter().find(|entry| is_one_of(word, entry.words)) {
            Some(entry) if entry.modes.contains(&mode) => {
                entry.read(argument.trim()).map(Self::Command)
            }
            Some(_) if mode == Mode::Terminal => Err(Refusal::NeedsServer),
            _ if is_one_of(line, &["q"]) => Ok(Self::Answer(Answer::Back)),
            _ if is_one_of(line, &["c"]) => Ok(Self::Answer(Answer::Computer)),
            _ if is_one_of(line, &["y", "yes"]) => Ok(Self::Answer(Answer::Yes)),
            _ => Ok(Self::Answer(Answer::Other)),
        }
    }
}

impl Entry {
    fn read<'a>(&self, argument: &'a str) -> Result<Command<'a>, Refusal> {
        match &self.argument {
            Argument::None(command) if argument.is_empty() => Ok(command.clone()),
            Argument::Required(read) if !argument.is_empty() => read(argument),
            Argument::Optional(read) => read(argument),
            Argument::None(_) => Err(Refusal::ExtraArgument),
            Argument::Required(_) => Err(Refusal::MissingArgument(self.usage)),
        }
    }
}

fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}
