//! Which choices there are just now, what they are called, and which lines each sends.

use std::borrow::Cow;

use serde::Serialize;

use super::{Picture, Surface, View};
use crate::game::computer::Level;
use crate::game::{ByMark, Ending, Square};
use crate::protocol::text::against;
use crate::protocol::{Ability, Program, Role, Status};

const WITHDRAW: &str = "Leave the tournament";
pub(super) const LEVELS: [(&str, Level); 4] = [
    ("Easy", Level::Random),
    ("Medium", Level::Rules),
    ("Medium, less predictable", Level::Patterns),
    ("Hard", Level::Perfect),
];

/// A set of choices that the player can have open. The hub knows nothing of it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::EnumCount,
)]
#[serde(rename_all = "snake_case")]
pub enum Dialog {
    /// What goes with the picture.
    #[default]
    Now,
    /// The main menu, in place of a finished game.
    Menu,
    Levels,
    Games,
    RoomToJoin,
    RoomToWatch,
    Name,
    Login,
    Register,
    /// These show the answer to the line that opened them.
    Top,
    History,
    /// Steps through the finished game.
    Review,
    /// These ask first, because they cannot be undone.
    Leave,
    Resign,
    Block,
    LogOut,
    Cancel,
    Withdraw,
}

/// A label or a heading. Most are fixed, and need no copy.
pub(super) type Words = Cow<'static, str>;

/// What a dialog holds.
#[derive(Hash, Serialize)]
pub struct Offer {
    #[serde(skip_serializing_if = "str::is_empty")]
    pub heading: Words,
    /// Stands under the heading in a browser. A terminal has it among its messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    pub choices: Vec<Choice>,
    /// The choice that is most likely wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usual: Option<usize>,
}

/// One button or menu item. Picking it sends its lines, and then opens its dialog.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Choice {
    pub label: Words,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens: Option<Dialog>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
}

/// How a browser sets a choice apart from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    /// It is the one in force, of a few that exclude each other.
    Chosen,
    NotChosen,
    /// It starts no game, so it is played down.
    Minor,
    /// It is shown only while a move is due, so that a move need not change the offer.
    OnOwnTurn,
}

/// Asks for a word, which goes after a command.
#[derive(Hash, Serialize)]
pub struct Question {
    pub kind: Word,
    pub(super) command: &'static str,
    /// With `None` the question stays until the scene changes, so a wrong word can be mended.
    pub(super) opens: Option<Dialog>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Word {
    Room,
    Name,
    Key,
}

impl Choice {
    pub fn sending(label: impl Into<Words>, line: impl Into<String>) -> Self {
        Self { label: label.into(), lines: vec![line.into()], opens: None, look: None }
    }

    pub fn opening(label: impl Into<Words>, dialog: Dialog) -> Self {
        Self { label: label.into(), lines: Vec::new(), opens: Some(dialog), look: None }
    }

    pub(super) fn then(self, dialog: Dialog) -> Self {
        Self { opens: Some(dialog), ..self }
    }

    pub fn help() -> Self {
        Self::sending("Help", "help")
    }
}

impl Offer {
    pub(super) fn list(heading: impl Into<Words>, choices: Vec<Choice>) -> Self {
        Self { heading: heading.into(), detail: None, question: None, choices, usual: Some(0) }
    }

    /// No choice is the usual one, so that a stray Enter does no harm.
    pub(super) fn cautious(heading: impl Into<Words>, choices: Vec<Choice>) -> Self {
        Self { usual: None, ..Self::list(heading, choices) }
    }
}

impl View {
    pub fn offer(&self, dialog: Dialog) -> Offer {
        let offer = self.offer_anywhere(dialog);
        if self.surface == Surface::Browser { self.for_a_browser(dialog, offer) } else { offer }
    }

    fn offer_anywhere(&self, dialog: Dialog) -> Offer {
        let ask = |heading, kind, command, opens| Offer {
            question: Some(Question { kind, command, opens }),
            ..Offer::cautious(heading, vec![self.back()])
        };
        let confirm = |label, line| {
            let stay = Choice::opening("Stay", Dialog::Now);
            Offer::cautious("Are you sure?", vec![Choice::sending(label, line), stay])
        };
        let done = self.back().opens;
        match dialog {
            Dialog::Now => self.offer_now(),
            Dialog::Menu => self.main_menu(),
            Dialog::Levels => self.levels(),
            Dialog::Games => self.games(),
            Dialog::RoomToJoin => {
                ask("Name a room. Your friend names it too.", Word::Room, "join", None)
            }
            Dialog::RoomToWatch => ask("Which room, or tournament?", Word::Room, "watch", None),
            Dialog::Name => ask("Your name?", Word::Name, "name", done),
            Dialog::Login => ask("Log in with your key", Word::Key, "login", done),
            Dialog::Register => ask("Register which name?", Word::Name, "register", done),
            Dialog::Top => Offer::cautious("Top players", vec![self.back()]),
            Dialog::History => Offer::cautious("Your last games", vec![self.back()]),
            Dialog::Review => Offer::cautious("", vec![Choice::opening("Done", Dialog::Now)]),
            Dialog::Block => {
                let block = Choice::sending("Block", "block").then(Dialog::Now);
                Offer::cautious(
                    "Hear no more from this player?",
                    vec![block, Choice::opening("Back", Dialog::Now)],
                )
            }
            Dialog::Leave => {
                let mut offer = confirm("Leave the game", "q");
                // The next game starts too soon for anyone to withdraw between two.
                if self.situation.room.as_ref().is_some_and(|room| room.tournament.is_some()) {
                    let lines = vec!["q".into(), "leave".into()];
                    offer.choices.insert(1, Choice { lines, ..Choice::sending(WITHDRAW, "") });
                }
                offer
            }
            Dialog::Resign => confirm("Resign the game", "resign"),
            Dialog::LogOut => confirm("Log out now", "logout"),
            Dialog::Cancel => confirm("Cancel the tournament", "q"),
            Dialog::Withdraw => confirm(WITHDRAW, "leave"),
        }
    }

    /// Unlike a bare digit, `move` is never taken for a menu choice.
    pub fn play(&self, square: Square) -> Option<Choice> {
        let choice = || Choice::sending(square.to_string(), format!("move {square}"));
        self.is_playing().then(|| choice().then(Dialog::Now))
    }

    pub fn rematch(&self) -> Option<Choice> {
        let label = match (self.situation.challenger.is_some(), self.surface) {
            (true, Surface::Terminal) => "Accept",
            (true, Surface::Browser) => "Accept rematch",
            (false, Surface::Browser) if self.is_in_room() => "Rematch",
            (false, _) => "Play again",
        };
        self.can(Ability::Rematch).then(|| Choice::sending(label, "r"))
    }

    /// Closes a dialog, or puts a finished game away.
    pub fn back(&self) -> Choice {
        match self.status {
            Status::Menu if self.surface == Surface::Terminal => {
                Choice::opening("Back", Dialog::Menu)
            }
            Status::Pause => Choice::sending("Back", "menu"),
            _ => Choice::opening("Back", Dialog::Now),
        }
    }

    fn offer_now(&self) -> Offer {
        let back = Choice::sending("Back", "q");
        let choices = match self.status {
            Status::Menu | Status::Pause => return self.offer_at_rest(),
            Status::YourMove(_) | Status::AwaitingMove(..) => self.during_a_game(),
            Status::AwaitingStranger => vec![Choice::sending("Play the computer now", "c"), back],
            Status::AwaitingFriend { .. } | Status::AwaitingRematch(_) => vec![back],
            // Unlike `q`, this puts away the last game that was watched.
            Status::Watching => vec![Choice::sending("Back", "menu")],
            Status::Hosting(_) => {
                vec![Choice::sending("Start", "start"), Choice::opening("Cancel", Dialog::Cancel)]
            }
            Status::AwaitingTournament(_) => vec![Choice::opening("Withdraw", Dialog::Withdraw)],
        };
        Offer::cautious(self.waiting_for(), choices)
    }

    /// Those that come and go are last, so that they move nothing from under a finger.
    fn during_a_game(&self) -> Vec<Choice> {
        // A browser has the name in its corner.
        let is_friend =
            self.surface == Surface::Terminal && self.is_in_room() && self.can(Ability::Rename);
        let can_resign =
            self.can(Ability::Resign) || (self.surface == Surface::Browser && self.is_in_room());
        let choices = [
            Some(Choice::opening("Leave", Dialog::Leave)),
            is_friend.then(|| Choice::opening("Your name", Dialog::Name)),
            can_resign.then(|| Choice {
                look: Some(Look::OnOwnTurn),
                ..Choice::opening("Resign", Dialog::Resign)
            }),
            self.can(Ability::Hint).then(|| Choice::sending("Hint", "hint")),
            self.can(Ability::Undo).then(|| Choice::sending("Undo", "undo")),
        ];
        choices.into_iter().flatten().collect()
    }

    fn offer_at_rest(&self) -> Offer {
        let menu = Some(match self.surface {
            Surface::Terminal => Choice { label: "Menu".into(), ..self.back() },
            Surface::Browser if self.is_in_room() => Choice::sending("Menu", "leave"),
            Surface::Browser => Choice::sending("Menu", "menu"),
        });
        let choices = match self.picture(Dialog::Now) {
            Picture::Menu => return self.main_menu(),
            Picture::Standings(_) => [menu, None, None],
            Picture::Game(game) => {
                if game.role == Role::Watcher {
                    return Offer::cautious("", menu.into_iter().collect());
                }
                let can_review =
                    self.can(Ability::Review) && game.ending.and_then(Ending::outcome).is_some();
                let opens = (self.surface == Surface::Browser).then_some(Dialog::Review);
                let review = Choice { opens, ..Choice::sending("Review", "review") };
                [self.rematch(), can_review.then_some(review), menu]
            }
        };
        Offer::cautious("", choices.into_iter().flatten().collect())
    }

    fn main_menu(&self) -> Offer {
        let stranger = Choice::sending("Play a stranger", "join");
        let computer = Choice::opening("Play the computer", Dialog::Levels);
        let watch = Choice::sending("Watch a game", "games").then(Dialog::Games);
        let on_this_device = Choice::sending("Two on this device", "hotseat");
        let mut choices = match (self.surface, self.program) {
            (Surface::Terminal, Program::Server) => {
                let friend = Choice::opening("Play a friend", Dialog::RoomToJoin);
                vec![stranger, friend, computer, watch, Choice::sending("Top players", "top")]
            }
            (Surface::Terminal, _) => {
                let hot_seat = Choice::sending("Two at this keyboard", "hotseat");
                vec![computer, hot_seat, Choice::sending("Score", "3")]
            }
            (Surface::Browser, Program::Server) => {
                let friend = Choice::sending("Play a friend", "join *");
                let room = Choice::opening("Join a room by name", Dialog::RoomToJoin);
                let games = [friend, stranger, computer, on_this_device, watch, room];
                games.into_iter().chain(self.about_records()).collect()
            }
            (Surface::Browser, _) => vec![computer, on_this_device],
        };
        if self.surface == Surface::Terminal {
            let can_rename = self.own_name().is_some() && self.can(Ability::Rename);
            choices.extend(can_rename.then(|| Choice::opening("Choose a name", Dialog::Name)));
            choices.extend([Choice::help(), Choice::sending("Quit", "quit")]);
        }
        // It comes last, so that its arrival moves nothing from under the player's finger.
        let is_challenged = self.situation.challenger.is_some();
        choices.extend(is_challenged.then(|| Choice::sending("Accept the rematch", "r")));
        Offer::list("What will it be?", choices)
    }

    fn levels(&self) -> Offer {
        let play = |(label, level): (&'static str, Level)| {
            let change = (level != self.settings.level).then(|| format!("level {level}"));
            // At the pause, a `2` would only lead to the menu.
            let menu = (self.status == Status::Pause).then(|| "menu".into());
            let lines = [change, menu, Some("2".into())].into_iter().flatten().collect();
            Choice { label: label.into(), lines, opens: None, look: None }
        };
        let choices = LEVELS.map(play).into_iter().chain([self.back()]).collect();
        let usual = LEVELS.iter().position(|&(_, level)| level == self.settings.level);
        Offer { usual, ..Offer::list("How well should the computer play?", choices) }
    }

    fn games(&self) -> Offer {
        let mut choices = vec![Choice::opening("A friend's room", Dialog::RoomToWatch)];
        // With both names, a choice never opens a later game of one of them.
        let watch = |names: &ByMark<_>| {
            Choice::sending(against(names), format!("watch @{} {}", names.x, names.o))
        };
        choices.extend(self.situation.listed.iter().map(watch));
        choices.push(self.back());
        let heading = if self.situation.listed.is_empty() {
            "No strangers are playing just now."
        } else {
            "Which game?"
        };
        Offer::list(heading, choices)
    }
}
