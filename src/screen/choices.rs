//! What can be picked with the arrows or the mouse, and the keys that work just now.

use super::view::View;
use crate::computer::Level;
use crate::game::{ByMark, Square};
use crate::protocol::text::{against, write_wait};
use crate::protocol::{Name, Program, Role, Settings, Status};

const LEVELS: [(&str, Level); 4] = [
    ("Easy", Level::Random),
    ("Medium", Level::Rules),
    ("Medium, less predictable", Level::Patterns),
    ("Hard", Level::Perfect),
];

/// A page of the menu.
#[derive(Clone, PartialEq, Eq)]
pub enum Menu {
    Main,
    RoomName,
    Levels,
    Games(Vec<ByMark<Name>>),
    /// Asks before a click gives up a game.
    Leave,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Action {
    /// Sends a line, as if it were typed.
    Send(&'static str),
    Play(Square),
    PlayComputer(Level),
    Watch(Name),
    Open(Menu),
    StartChat,
    SelectText,
    /// By so many pages.
    Scroll(isize),
}

pub struct Choice {
    pub label: String,
    pub action: Action,
}

/// An item of the last row. A click on it does the same as its key.
pub struct Hint {
    pub key: &'static str,
    pub effect: &'static str,
    pub action: Option<Action>,
}

impl Menu {
    pub fn first_focus(&self, settings: Settings) -> Option<usize> {
        match self {
            Self::Main | Self::Games(_) => Some(0),
            Self::Levels => LEVELS.iter().position(|&(_, level)| level == settings.level),
            Self::RoomName | Self::Leave => None,
        }
    }
}

fn choice(label: &str, action: Action) -> Choice {
    Choice { label: label.to_owned(), action }
}

fn send(label: &str, line: &'static str) -> Choice {
    choice(label, Action::Send(line))
}

/// What stands above the choices when there is no board.
pub fn heading(view: &View) -> String {
    let words = match (&view.status, &view.menu) {
        (Status::Menu | Status::Pause, Menu::Main) | (_, Menu::Leave) => "What will it be?",
        (_, Menu::RoomName) => "Name a room. Your friend names it too.",
        (_, Menu::Levels) => "How well should the computer play?",
        (_, Menu::Games(games)) if games.is_empty() => "No strangers are playing just now.",
        (_, Menu::Games(_)) => "Which game?",
        (waiting, Menu::Main) => return waiting_for(waiting),
    };
    words.to_owned()
}

pub fn waiting_for(status: &Status) -> String {
    let mut words = String::new();
    write_wait(&mut words, status);
    words
}

pub fn choices(view: &View) -> Vec<Choice> {
    match view.status {
        _ if view.menu == Menu::Leave => {
            vec![send("Leave the game", "q"), choice("Stay", Action::Open(Menu::Main))]
        }
        Status::YourMove(_) | Status::AwaitingMove(..) => Vec::new(),
        Status::Menu | Status::Pause if view.game.is_some() => after_a_game(view),
        Status::Menu | Status::Pause => on_the_menu(view),
        Status::AwaitingStranger => vec![send("Play the computer now", "c"), send("Back", "q")],
        Status::AwaitingFriend { .. } | Status::AwaitingRematch(_) | Status::Watching => {
            vec![send("Back", "q")]
        }
        Status::Hosting(_) => vec![send("Start", "start"), send("Cancel", "q")],
        Status::AwaitingTournament(_) => vec![send("Withdraw", "q")],
    }
}

fn after_a_game(view: &View) -> Vec<Choice> {
    let mut choices = Vec::new();
    if can_play_again(view) {
        choices.push(send(if view.is_invited { "Accept" } else { "Play again" }, "r"));
        choices.push(send("Review", "review"));
    }
    choices.push(choice("Menu", Action::Open(Menu::Main)));
    choices
}

fn can_play_again(view: &View) -> bool {
    let is_solo = |role| matches!(role, Role::AgainstComputer(_) | Role::HotSeat);
    let has_opponent = view.has_partner() || view.is_invited;
    view.status == Status::Menu
        && view.game.as_ref().is_some_and(|game| has_opponent || is_solo(game.role))
}

fn on_the_menu(view: &View) -> Vec<Choice> {
    let computer = choice("Play the computer", Action::Open(Menu::Levels));
    let mut choices = match &view.menu {
        Menu::Main if view.program == Program::Server => vec![
            send("Play a stranger", "join"),
            choice("Play a friend", Action::Open(Menu::RoomName)),
            computer,
            choice("Watch a game", Action::Open(Menu::Games(Vec::new()))),
            send("Top players", "top"),
        ],
        Menu::Main => vec![computer, send("Two at this keyboard", "hotseat"), send("Score", "3")],
        Menu::RoomName | Menu::Leave => Vec::new(),
        Menu::Levels => {
            LEVELS.map(|(label, level)| choice(label, Action::PlayComputer(level))).into()
        }
        Menu::Games(games) => games
            .iter()
            .map(|names| choice(&against(names), Action::Watch(names.x.clone())))
            .collect(),
    };
    if view.menu == Menu::Main {
        choices.extend([send("Help", "help"), send("Quit", "quit")]);
        // It comes last, so that its arrival moves nothing from under the player's finger.
        choices.extend(view.is_invited.then(|| send("Accept the rematch", "r")));
    } else {
        choices.push(choice("Back", Action::Open(Menu::Main)));
    }
    choices
}

/// The most useful first, because a narrow window shows only so many.
pub fn hints(view: &View, is_typing: bool, is_wide: bool) -> Vec<Hint> {
    let hint = |key, effect, action| Hint { key, effect, action };
    let long_or_short = |long, short| if is_wide { long } else { short };
    if view.is_selecting {
        return vec![hint(
            long_or_short("Drag to select, and copy. Any key", "Select. Any key"),
            "go on",
            None,
        )];
    } else if view.menu == Menu::RoomName {
        return vec![hint("A word and Enter", "open the room", None), hint("Esc", "back", None)];
    } else if is_typing {
        return vec![hint("Enter", "send", None), hint("Esc", "erase", None)];
    }

    let mut hints = Vec::new();
    if view.is_playing() {
        hints.push(hint(long_or_short("1-9, click, or arrows and Enter", "1-9"), "play", None));
        hints.push(hint("q Enter", "leave", Some(Action::Open(Menu::Leave))));
    } else {
        if can_play_again(view) {
            hints.push(hint("r Enter", "play again", Some(Action::Send("r"))));
        }
        hints.push(hint(
            long_or_short("Click, or arrows and Enter", "Arrows, Enter"),
            "pick",
            None,
        ));
    }
    if view.has_partner() {
        hints.push(hint("Tab", "chat", Some(Action::StartChat)));
    }
    hints.push(hint("?", "help", Some(Action::Send("help"))));
    hints
}
