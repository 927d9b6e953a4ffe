//! The table of commands, which both reads them and lists them in `help`.

use super::{Command, Name, Program, Refusal, ResumeCode, Setting};

/// One command: how it is read, and its row in `help`.
pub struct Entry {
    words: &'static [&'static str],
    pub usage: &'static str,
    pub summary: &'static str,
    pub programs: &'static [Program],
    argument: Argument,
}

enum Argument {
    None(Command),
    Optional(fn(&str) -> Result<Command, Refusal>),
    Required(fn(&str) -> Result<Command, Refusal>),
    Setting(fn(&str) -> Setting),
}

const EVERYWHERE: &[Program] = &[Program::Classic, Program::Terminal, Program::Server];
const WITH_MENU: &[Program] = &[Program::Terminal, Program::Server];
const SERVER: &[Program] = &[Program::Server];

/// Every command, in the order that `help` lists them.
pub const COMMANDS: &[Entry] = &[
    Entry {
        words: &["name"],
        usage: "name NAME",
        summary: "choose what others call you",
        programs: SERVER,
        argument: Argument::Optional(|name| Name::parse(name).map(Command::Name)),
    },
    Entry {
        words: &["join"],
        usage: "join [ROOM]",
        summary: "play whoever comes, or a friend who joins the same room",
        programs: SERVER,
        argument: Argument::Optional(|room| {
            let room = (!room.is_empty()).then(|| Name::parse(room));
            room.transpose().map(Command::Join)
        }),
    },
    Entry {
        words: &["say"],
        usage: "say MESSAGE",
        summary: "talk to your opponent",
        programs: SERVER,
        argument: Argument::Required(|text| Ok(Command::Say(text.into()))),
    },
    Entry {
        words: &["chat"],
        usage: "chat on|off",
        summary: "show or hide what your opponent says",
        programs: SERVER,
        argument: Argument::Setting(|value| Setting::Chat(value.parse().ok())),
    },
    Entry {
        words: &["games"],
        usage: "games",
        summary: "list the games between strangers",
        programs: SERVER,
        argument: Argument::None(Command::Games),
    },
    Entry {
        words: &["watch"],
        usage: "watch NAME",
        summary: "follow a room, or a player whom games lists",
        programs: SERVER,
        argument: Argument::Required(|name| Name::parse(name).map(Command::Watch)),
    },
    Entry {
        words: &["resume"],
        usage: "resume CODE",
        summary: "return to your game after being cut off",
        programs: SERVER,
        argument: Argument::Required(|code| {
            let code = ResumeCode::parse(code).ok_or(Refusal::WrongCode)?;
            Ok(Command::Resume(code))
        }),
    },
    Entry {
        words: &["r", "rematch"],
        usage: "r, rematch",
        summary: "play the same opponent again",
        programs: WITH_MENU,
        argument: Argument::None(Command::Rematch),
    },
    Entry {
        words: &["hotseat"],
        usage: "hotseat",
        summary: "start a game for two people at this keyboard",
        programs: WITH_MENU,
        argument: Argument::None(Command::HotSeat),
    },
    Entry {
        words: &["level"],
        usage: "level LEVEL",
        summary: "the computer's play: random, rules, patterns or perfect",
        programs: WITH_MENU,
        argument: Argument::Setting(|value| Setting::Level(value.parse().ok())),
    },
    Entry {
        words: &["first"],
        usage: "first me|computer",
        summary: "who starts a game against the computer",
        programs: WITH_MENU,
        argument: Argument::Setting(|value| Setting::First(value.parse().ok())),
    },
    Entry {
        words: &["hint"],
        usage: "hint",
        summary: "the best move, and why",
        programs: EVERYWHERE,
        argument: Argument::None(Command::Hint),
    },
    Entry {
        words: &["review"],
        usage: "review",
        summary: "go over your last finished game",
        programs: WITH_MENU,
        argument: Argument::None(Command::Review),
    },
    Entry {
        words: &["board"],
        usage: "board",
        summary: "draw the board again",
        programs: EVERYWHERE,
        argument: Argument::None(Command::Board),
    },
    Entry {
        words: &["style"],
        usage: "style STYLE",
        summary: "the board's look: grid, keyed, or line for screen readers",
        programs: WITH_MENU,
        argument: Argument::Setting(|value| Setting::Style(value.parse().ok())),
    },
    Entry {
        words: &["color"],
        usage: "color on|off",
        summary: "color the marks and the winning line",
        programs: EVERYWHERE,
        argument: Argument::Setting(|value| Setting::Color(value.parse().ok())),
    },
    Entry {
        words: &["help", "?"],
        usage: "help, ?",
        summary: "show this list",
        programs: EVERYWHERE,
        argument: Argument::Optional(|_topic| Ok(Command::Help)),
    },
    Entry {
        words: &["quit", "exit"],
        usage: "quit, exit",
        summary: "say goodbye (q only leaves a game)",
        programs: EVERYWHERE,
        argument: Argument::None(Command::Quit),
    },
];

/// The command on `line`, or `None` if it does not start with one that `program` knows of.
pub fn parse(line: &str, program: Program) -> Option<Result<Command, Refusal>> {
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_named = |entry: &&Entry| entry.words.iter().any(|own| own.eq_ignore_ascii_case(word));
    let entry = COMMANDS.iter().find(is_named)?;
    if entry.programs.contains(&program) {
        Some(entry.read(argument.trim()))
    } else {
        (program == Program::Terminal).then_some(Err(Refusal::NeedsServer))
    }
}

impl Entry {
    fn read(&self, argument: &str) -> Result<Command, Refusal> {
        match &self.argument {
            Argument::None(command) if argument.is_empty() => Ok(command.clone()),
            Argument::Required(read) if !argument.is_empty() => read(argument),
            Argument::Optional(read) => read(argument),
            Argument::Setting(read) => Ok(Command::Set(read(argument))),
            Argument::None(_) => Err(Refusal::ExtraArgument),
            Argument::Required(_) => Err(Refusal::MissingArgument(self.usage)),
        }
    }
}
