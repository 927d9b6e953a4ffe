//! The table of commands, which both reads them and lists them in `help`.

use strum::{Display, EnumString, VariantArray};

use super::{Command, LoginKey, Name, Program, Refusal, ResumeCode, Setting};
use Argument::{Bare, Optional, Required, Value};
use Topic::{Everyday, Records, Settings};

/// A page of `help`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Topic {
    #[default]
    Everyday,
    Settings,
    Records,
}

/// One command: how it is read, and its row in `help` if it has one.
pub struct Entry {
    /// Its words, with commas between them, and then its arguments.
    pub usage: &'static str,
    pub programs: &'static [Program],
    argument: Argument,
    pub help: Option<(Topic, &'static str)>,
}

enum Argument {
    Bare(Command),
    Optional(fn(&str) -> Result<Command, Refusal>),
    Required(fn(&str) -> Result<Command, Refusal>),
    Value(fn(&str) -> Setting),
}

const EVERYWHERE: &[Program] = &[Program::Classic, Program::Terminal, Program::Server];
const WITH_MENU: &[Program] = &[Program::Terminal, Program::Server];
const SERVER: &[Program] = &[Program::Server];

/// Every command, in the order that `help` lists them.
pub const COMMANDS: &[Entry] = &[
    Entry::new("name NAME", SERVER, Optional(|name| Name::parse(name).map(Command::Name)))
        .help(Everyday, "choose what others call you"),
    Entry::new("join [ROOM]", SERVER, Optional(|room| optional_name(room).map(Command::Join)))
        .help(Everyday, "play whoever comes, or a friend who joins the same room"),
    Entry::new("say MESSAGE", SERVER, Required(|text| Ok(Command::Say(text.into()))))
        .help(Everyday, "talk to your opponent"),
    Entry::new("block", SERVER, Bare(Command::Block))
        .help(Everyday, "mute your opponent, and never meet them through 1 again"),
    Entry::new("games", SERVER, Bare(Command::Games))
        .help(Everyday, "list the games between strangers"),
    Entry::new("watch NAME", SERVER, Required(|name| Name::parse(name).map(Command::Watch)))
        .help(Everyday, "follow a room, or a player whom games lists"),
    Entry::new("resume CODE", SERVER, Required(resume))
        .help(Everyday, "return to your game after being cut off"),
    Entry::new("resign", SERVER, Bare(Command::Resign))
        .help(Everyday, "give up this game, in place of your move"),
    Entry::new("r, rematch", WITH_MENU, Bare(Command::Rematch))
        .help(Everyday, "play the same opponent again"),
    Entry::new("hotseat", WITH_MENU, Bare(Command::HotSeat))
        .help(Everyday, "start a game for two people at this keyboard"),
    Entry::new("level LEVEL", WITH_MENU, Value(|word| Setting::Level(word.parse().ok())))
        .help(Everyday, "the computer's play: easy, medium, hard or patterns"),
    Entry::new("first me|computer", WITH_MENU, Value(|word| Setting::First(word.parse().ok())))
        .help(Settings, "who starts a game against the computer"),
    Entry::new("hint", EVERYWHERE, Bare(Command::Hint)).help(Everyday, "the best move, and why"),
    Entry::new("undo", WITH_MENU, Bare(Command::Undo)).help(Everyday, "take back your last move"),
    Entry::new("review", WITH_MENU, Bare(Command::Review))
        .help(Everyday, "go over your last finished game"),
    Entry::new("board", EVERYWHERE, Bare(Command::Board)).help(Everyday, "draw the board again"),
    Entry::new("style STYLE", WITH_MENU, Value(|word| Setting::Style(word.parse().ok())))
        .help(Settings, "the board's look: grid, keyed, or line for screen readers"),
    Entry::new("color on|off", EVERYWHERE, Value(|word| Setting::Color(word.parse().ok())))
        .help(Settings, "color the marks and the winning line"),
    Entry::new("chat on|off", SERVER, Value(|word| Setting::Chat(word.parse().ok())))
        .help(Settings, "show or hide what your opponent says"),
    Entry::new("bell on|off", SERVER, Value(|word| Setting::Bell(word.parse().ok())))
        .help(Settings, "ring when another person makes it your turn"),
    Entry::new(
        "register [NAME]",
        SERVER,
        Optional(|name| optional_name(name).map(Command::Register)),
    )
    .help(Records, "make a name yours, and get the key to it"),
    Entry::new("login KEY", SERVER, Required(|text| key(text).map(Command::Login)))
        .help(Records, "come back to your name, and to any game of yours"),
    Entry::new("top", SERVER, Bare(Command::Top))
        .help(Records, "the best-rated players, and your rank"),
    Entry::new("history", SERVER, Bare(Command::History))
        .help(Records, "your last 10 games against people"),
    Entry::new("newkey KEY", SERVER, Required(|text| key(text).map(Command::NewKey)))
        .help(Records, "swap your key for a new one"),
    Entry::new("unregister KEY", SERVER, Required(|text| key(text).map(Command::Unregister)))
        .help(Records, "give up your name, and delete your record"),
    Entry::new("quit, exit", EVERYWHERE, Bare(Command::Quit))
        .help(Everyday, "say goodbye (q only leaves a game)"),
    Entry::new("help, ?", EVERYWHERE, Optional(|word| Ok(Command::Help(topic(word))))),
    // Words on the menu, which people try as commands.
    Entry::new("score", SERVER, Bare(Command::Score)),
    Entry::new("menu", SERVER, Bare(Command::Menu)),
];

/// The command on `line`, or `None` if it does not start with one that `program` knows of.
pub fn parse(line: &str, program: Program) -> Option<Result<Command, Refusal>> {
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let entry = COMMANDS.iter().find(|entry| entry.is_called(word))?;
    if entry.programs.contains(&program) {
        Some(entry.read(argument.trim()))
    } else {
        (program == Program::Terminal && entry.help.is_some()).then_some(Err(Refusal::NeedsServer))
    }
}

fn optional_name(text: &str) -> Result<Option<Name>, Refusal> {
    (!text.is_empty()).then(|| Name::parse(text)).transpose()
}

fn resume(code: &str) -> Result<Command, Refusal> {
    ResumeCode::parse(code).map(Command::Resume).ok_or(Refusal::WrongCode)
}

fn key(text: &str) -> Result<LoginKey, Refusal> {
    LoginKey::parse(text).ok_or(Refusal::WrongKey)
}

/// Any other word gets the first page, which lists the topics.
fn topic(word: &str) -> Topic {
    word.parse().unwrap_or_default()
}

impl Entry {
    const fn new(usage: &'static str, programs: &'static [Program], argument: Argument) -> Self {
        Self { usage, programs, argument, help: None }
    }

    const fn help(mut self, topic: Topic, summary: &'static str) -> Self {
        self.help = Some((topic, summary));
        self
    }

    fn is_called(&self, word: &str) -> bool {
        let mut words = self.usage.split(", ").filter_map(|form| form.split(' ').next());
        words.any(|own| own.eq_ignore_ascii_case(word))
    }

    fn read(&self, argument: &str) -> Result<Command, Refusal> {
        match &self.argument {
            Bare(command) if argument.is_empty() => Ok(command.clone()),
            Required(read) if !argument.is_empty() => read(argument),
            Optional(read) => read(argument),
            Value(read) => Ok(Command::Set(read(argument))),
            Bare(_) => Err(Refusal::ExtraArgument),
            Required(_) => Err(Refusal::MissingArgument(self.usage)),
        }
    }
}
