//! The few words that stand around the picture.

use super::{Dialog, GameView, Picture, View};
use crate::game::{ByMark, Ending, Mark, Square};
use crate::protocol::text::{progress, write_wait};
use crate::protocol::{Name, Role};

/// Whose move it is, or how the game ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Headline {
    OwnMove(String),
    OthersMove(String),
    Result(String),
}

/// What stands beside a player's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Remark {
    #[strum(to_string = "cut off")]
    CutOff,
    #[strum(to_string = "played {0}")]
    Played(Square),
}

impl View {
    /// Where the player is, if that has a name.
    pub fn title(&self, dialog: Dialog) -> Option<String> {
        match (self.picture(dialog), &self.situation.room) {
            (Picture::Standings(standings), _) => Some(progress(standings)),
            (Picture::Game(_), Some(room)) => {
                (room.name.as_ref().map(|name| format!("room {name}")))
                    .or_else(|| Some(format!("tournament {}", room.tournament.as_ref()?)))
            }
            (Picture::Game(game), None) => Some(format!("exam game {}", game.exam_number?)),
            (Picture::Menu, _) => None,
        }
    }

    /// The games so far in the room that is shown, for as long as it is open.
    pub fn tally(&self, dialog: Dialog) -> Option<String> {
        let Picture::Game(game) = self.picture(dialog) else { return None };
        game.tally.as_ref().filter(|_| self.is_in_room()).map(ToString::to_string)
    }

    /// What the player is waiting for, or nothing at a prompt.
    pub fn waiting_for(&self) -> String {
        let mut words = String::new();
        write_wait(&mut words, &self.status);
        words
    }

    /// What one side of `game` is called. At a hot seat the marks are enough.
    pub fn side<'a>(&self, game: &'a GameView, mark: Mark) -> &'a str {
        match game.role {
            Role::HotSeat => "",
            role if role.plays(mark) && self.own_name().is_none() => "you",
            _ => game.names[mark].as_str(),
        }
    }

    pub fn remark(&self, game: &GameView, mark: Mark) -> Option<Remark> {
        if self.situation.room.as_ref().is_some_and(|room| room.are_away[mark]) {
            return Some(Remark::CutOff);
        }
        let last = game.last_move.filter(|last| last.mark == mark && game.ending.is_none())?;
        Some(Remark::Played(last.square))
    }
}

impl GameView {
    pub fn headline(&self) -> Headline {
        let mover = self.board.turn();
        match self.ending {
            Some(ending) => Headline::Result(result(self.role, &self.names, ending)),
            None if self.role.mark() == Some(mover) => Headline::OwnMove("Your move".into()),
            None => {
                Headline::OthersMove([subject(self.role, &self.names, mover), " to move"].concat())
            }
        }
    }
}

/// How a game ended, for someone with this `role` in it.
pub fn result(role: Role, names: &ByMark<Name>, ending: Ending) -> String {
    match ending.winner() {
        Some(winner) if role.mark() == Some(winner) => "You win".into(),
        Some(winner) => format!("{} wins", subject(role, names, winner)),
        None if ending == Ending::Stopped => "Game over".into(),
        None => "Draw".into(),
    }
}

fn subject(role: Role, names: &ByMark<Name>, mark: Mark) -> &str {
    match role {
        Role::HotSeat => mark.into(),
        Role::AgainstComputer(_) => "The computer",
        Role::AgainstPerson(_) | Role::Watcher => names[mark].as_str(),
    }
}
