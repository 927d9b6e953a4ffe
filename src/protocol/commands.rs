//! This is the table of commands. Each row says how a command is parsed and what `help` says of it,
//! so the two cannot disagree.
//!
//! `docs/architecture.md` has the steps for adding one.

use std::ops::RangeInclusive;
use std::time::Duration;

use strum::{Display, EnumString, VariantArray};

use super::{
    Command, LoginKey, Name, Program, Refusal, ResumeCode, SecretUse, Setting, has_secret_shape,
};
use crate::game::Square;
use crate::util::duration;
use Argument::{Bare, Optional, Required, Value};
use Topic::{Bots, Everyday, Records, Settings, Tournaments};

/// A page of `help`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Topic {
    #[default]
    Everyday,
    Settings,
    Records,
    Bots,
    Tournaments,
}

/// What `help` is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Topic(Topic),
    /// The word of a command in [`COMMANDS`].
    Command(&'static str),
}

/// One command: how it is read, and its row in `help` if it has one.
pub struct Entry {
    /// Its word, and then its arguments.
    pub usage: &'static str,
    pub alias: Option<&'static str>,
    pub programs: &'static [Program],
    argument: Argument,
    pub help: Option<(Topic, &'static str)>,
}

/// What follows a command's word: the kind of each argument, and a function that reads them all.
enum Argument {
    Bare(Command),
    Optional(&'static [Kind], fn(&str) -> Result<Command, Refusal>),
    Required(&'static [Kind], fn(&str) -> Result<Command, Refusal>),
    Value(fn(&str) -> Setting),
}

/// What an argument is, which decides how far [`super::lenient`] may change what was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The name of a player, a room or a tournament, which keeps its spelling.
    Name,
    /// A message for another player, which keeps its spaces and its full stop too.
    Chat,
    /// A word that the server defines, such as a square, a time or a key.
    Other,
}

const NAME: &[Kind] = &[Kind::Name];
const CHAT: &[Kind] = &[Kind::Chat];
const OTHER: &[Kind] = &[Kind::Other];

const TIMES_PER_MOVE: RangeInclusive<Duration> =
    Duration::from_secs(1)..=Duration::from_secs(3_600);

const EVERYWHERE: &[Program] = &[Program::Classic, Program::Terminal, Program::Server];
const WITH_MENU: &[Program] = &[Program::Terminal, Program::Server];
const SERVER: &[Program] = &[Program::Server];

/// Every command, in the order that `help` lists them.
pub const COMMANDS: &[Entry] = &[
    Entry::new("name NAME", SERVER, Optional(NAME, |name| new_name(name).map(Command::Name)))
        .help(Everyday, "choose what others call you"),
    Entry::new("join [ROOM]", SERVER, Optional(NAME, join))
        .help(Everyday, "play whoever comes, or a friend who joins the same room"),
    Entry::new("say MESSAGE", SERVER, Required(CHAT, |text| Ok(Command::Say(text.into()))))
        .help(Everyday, "talk to your opponent"),
    Entry::new("block", SERVER, Bare(Command::Block))
        .help(Everyday, "mute your opponent, and never meet them through 1 again"),
    Entry::new("games", SERVER, Bare(Command::Games))
        .help(Everyday, "list the games between strangers"),
    Entry::new("watch NAME", SERVER, Required(NAME, watch))
        .help(Everyday, "follow a room, or a player whom games lists"),
    Entry::new("resume CODE", SERVER, Required(OTHER, resume))
        .help(Everyday, "return to your game after being cut off"),
    Entry::new("resign", SERVER, Bare(Command::Resign))
        .help(Everyday, "give up this game, in place of your move"),
    Entry::new("r", WITH_MENU, Bare(Command::Rematch))
        .or("rematch")
        .help(Everyday, "play the same opponent again"),
    Entry::new("leave", SERVER, Bare(Command::Leave))
        .help(Everyday, "move on from a room, between two games"),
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
    Entry::new("board", EVERYWHERE, Bare(Command::Board)).help(Settings, "draw the board again"),
    Entry::new("style STYLE", WITH_MENU, Value(|word| Setting::Style(word.parse().ok())))
        .help(Settings, "the board's look: grid, keyed, or line for screen readers"),
    Entry::new("color on|off", EVERYWHERE, Value(|word| Setting::Color(word.parse().ok())))
        .help(Settings, "color the marks and the winning line"),
    Entry::new("chat on|off", SERVER, Value(|word| Setting::Chat(word.parse().ok())))
        .help(Settings, "show or hide what your opponent says"),
    Entry::new("bell on|off", SERVER, Value(|word| Setting::Bell(word.parse().ok())))
        .help(Settings, "ring when another person makes it your turn"),
    Entry::new("screen on|off", WITH_MENU, Value(|word| Setting::Screen(word.parse().ok())))
        .help(Settings, "a full-screen board, at a terminal"),
    Entry::new(
        "register [NAME]",
        SERVER,
        Optional(NAME, |name| optional_name(name).map(Command::Register)),
    )
    .help(Records, "make a name yours, and get the key to it"),
    Entry::new("login KEY", SERVER, Required(OTHER, |text| key(text).map(Command::Login)))
        .help(Records, "come back to your name, and to any game of yours"),
    Entry::new("logout", SERVER, Bare(Command::Logout))
        .help(Records, "become a new guest, as on a shared machine"),
    Entry::new("top", SERVER, Bare(Command::Top))
        .help(Records, "the best-rated players, and your rank"),
    Entry::new("history", SERVER, Bare(Command::History))
        .help(Records, "your last 10 games against people"),
    Entry::new("newkey KEY", SERVER, Required(OTHER, |text| key(text).map(Command::NewKey)))
        .help(Records, "swap your key for a new one"),
    Entry::new(
        "unregister KEY",
        SERVER,
        Required(OTHER, |text| key(text).map(Command::Unregister)),
    )
    .help(Records, "give up your name, and delete your record"),
    Entry::new(
        "format text|json",
        WITH_MENU,
        Optional(OTHER, |word| Ok(Command::Format(word.parse().ok()))),
    )
    .help(Bots, "get one JSON object a line, for a program"),
    Entry::new("move SQUARE [ID]", WITH_MENU, Required(OTHER, square_and_turn))
        .help(Bots, "play a square, if that turn is still due"),
    Entry::new("exam", WITH_MENU, Bare(Command::Exam))
        .help(Bots, "play every line there is, and see your mistakes"),
    Entry::new("host NAME [TIME]", SERVER, Required(&[Kind::Name, Kind::Other], host))
        .help(Tournaments, "open a tournament, with TIME for each move"),
    Entry::new("enter NAME", SERVER, Required(NAME, |name| Name::parse(name).map(Command::Enter)))
        .help(Tournaments, "play everyone in a tournament twice"),
    Entry::new(
        "standings NAME",
        SERVER,
        Required(NAME, |name| Name::parse(name).map(Command::Standings)),
    )
    .help(Tournaments, "show its table, which watch NAME keeps showing"),
    Entry::new("start", SERVER, Bare(Command::Start)).help(Tournaments, "as the host: begin"),
    Entry::new(
        "remove NAME",
        SERVER,
        Required(NAME, |name| Name::parse(name).map(Command::Remove)),
    )
    .help(Tournaments, "as the host: put a player out"),
    Entry::new("stop", SERVER, Bare(Command::Stop))
        .help(Tournaments, "as the host: end it as it stands"),
    Entry::new("quit", EVERYWHERE, Bare(Command::Quit))
        .or("exit")
        .help(Everyday, "say goodbye (q only leaves a game)"),
    Entry::new("help", EVERYWHERE, Optional(OTHER, |word| Ok(Command::Help(subject(word)))))
        .or("?"),
    Entry::new("relogin KEY", SERVER, Required(OTHER, |text| key(text).map(Command::Relogin))),
    // Words on the menu, which people try as commands.
    Entry::new("score", SERVER, Bare(Command::Score)),
    Entry::new("menu", SERVER, Bare(Command::Menu)),
];

/// The command on `line`, or `None` if it does not start with one that `program` knows of.
pub fn parse(line: &str, program: Program) -> Option<Result<Command, Refusal>> {
    let (word, argument) = first_word(line);
    let entry = find(word)?;
    if entry.programs.contains(&program) {
        Some(entry.read(argument))
    } else {
        (program == Program::Terminal && entry.help.is_some()).then_some(Err(Refusal::NeedsServer))
    }
}

/// The kind of the word at `index` among the arguments of `command`, counting from 0.
pub fn argument_kind(command: &str, index: usize) -> Kind {
    let kinds = match find(command).map(|entry| &entry.argument) {
        Some(Optional(kinds, _) | Required(kinds, _)) => *kinds,
        Some(Bare(_) | Value(_)) | None => &[],
    };
    // The last argument takes the rest of the line.
    kinds.get(index).or(kinds.last()).copied().unwrap_or(Kind::Other)
}

pub fn find(word: &str) -> Option<&'static Entry> {
    // A bot's every line comes through here, and the first letter rules out most rows cheaply.
    let first = word.as_bytes().first()?.to_ascii_lowercase();
    let may_be =
        |entry: &&Entry| entry.usage.as_bytes().first() == Some(&first) || entry.alias.is_some();
    COMMANDS.iter().filter(may_be).find(|entry| entry.is_called(word))
}

/// The first word of `text`, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn square_and_turn(text: &str) -> Result<Command, Refusal> {
    let (square, turn) = first_word(text);
    let square = Square::parse(square).ok_or(Refusal::NotASquare)?;
    let turn = (!turn.is_empty()).then(|| turn.parse().map_err(|_| Refusal::StaleTurn));
    Ok(Command::Move(square, turn.transpose()?))
}

fn host(text: &str) -> Result<Command, Refusal> {
    let (name, time) = first_word(text);
    let read = || duration::parse(time).ok().filter(|time| TIMES_PER_MOVE.contains(time));
    let time = (!time.is_empty()).then(|| read().ok_or(Refusal::BadTime));
    Ok(Command::Host(new_name(name)?, time.transpose()?))
}

fn watch(text: &str) -> Result<Command, Refusal> {
    match text.split_at_checked(1) {
        Some(("=", room)) => Name::parse(room).map(Command::WatchRoom),
        Some(("@", players)) => {
            let (player, opponent) = first_word(players);
            let opponent = (!opponent.is_empty()).then(|| Name::parse(opponent));
            Ok(Command::WatchPlayer(Name::parse(player)?, opponent.transpose()?))
        }
        Some(("#", tournament)) => Name::parse(tournament).map(Command::WatchTournament),
        _ => Name::parse(text).map(Command::Watch),
    }
}

fn join(room: &str) -> Result<Command, Refusal> {
    let room = if room == "*" { Name::unguessable().map(Some) } else { optional_name(room) };
    room.map(Command::Join)
}

fn optional_name(text: &str) -> Result<Option<Name>, Refusal> {
    (!text.is_empty()).then(|| new_name(text)).transpose()
}

/// A key is too long for a name, but the rule for names would invite cutting it to fit.
fn new_name(text: &str) -> Result<Name, Refusal> {
    Name::parse(text).map_err(|refusal| {
        let is_key = LoginKey::parse(text).is_some() && has_secret_shape(text);
        if is_key { Refusal::IsASecret(SecretUse::KeyAsName) } else { refusal }
    })
}

fn resume(code: &str) -> Result<Command, Refusal> {
    ResumeCode::parse(code).map(Command::Resume).ok_or(Refusal::WrongCode)
}

fn key(text: &str) -> Result<LoginKey, Refusal> {
    LoginKey::parse(text).ok_or(Refusal::WrongKey)
}

/// Any other word gets the first page, which lists the topics.
fn subject(word: &str) -> Subject {
    match find(word) {
        Some(entry) => Subject::Command(first_word(entry.usage).0),
        None => Subject::Topic(word.parse().unwrap_or_default()),
    }
}

impl Entry {
    const fn new(usage: &'static str, programs: &'static [Program], argument: Argument) -> Self {
        Self { usage, alias: None, programs, argument, help: None }
    }

    const fn or(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }

    const fn help(mut self, topic: Topic, summary: &'static str) -> Self {
        self.help = Some((topic, summary));
        self
    }

    fn is_called(&self, word: &str) -> bool {
        let starts_usage = self.usage.split_at_checked(word.len()).is_some_and(|(own, rest)| {
            own.eq_ignore_ascii_case(word) && (rest.is_empty() || rest.starts_with(' '))
        });
        starts_usage || self.alias.is_some_and(|alias| alias.eq_ignore_ascii_case(word))
    }

    fn read(&self, argument: &str) -> Result<Command, Refusal> {
        match &self.argument {
            Bare(command) if argument.is_empty() => Ok(command.clone()),
            Required(_, read) if !argument.is_empty() => read(argument),
            Optional(_, read) => read(argument),
            Value(read) => Ok(Command::Set(read(argument))),
            Bare(_) => Err(Refusal::ExtraArgument),
            Required(..) => Err(Refusal::MissingArgument(self.usage)),
        }
    }
}

#[test]
fn each_command_declares_the_kinds_that_its_usage_shows() {
    for Entry { usage, .. } in COMMANDS {
        let (command, arguments) = first_word(usage);
        for (index, argument) in arguments.split_whitespace().enumerate() {
            let shown = match argument.trim_matches(['[', ']']) {
                "NAME" | "ROOM" => Kind::Name,
                "MESSAGE" => Kind::Chat,
                _ => Kind::Other,
            };
            assert_eq!(argument_kind(command, index), shown, "{usage}");
        }
    }
}
