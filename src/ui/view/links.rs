//! Where a player is, for a browser's URL and for finding the way back without a resume code.

use serde::Serialize;

use super::View;
use crate::protocol::{Ability, Name, Status, Watched};

/// Where a player is, as a link to there says it.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
pub enum Permalink {
    Join(String),
    Enter(String),
    /// With what follows `watch`: a room, `@` and a player, or `#` and a tournament.
    Watch(String),
}

impl View {
    pub fn permalink(&self) -> Option<Permalink> {
        Some(match (&self.status, &self.situation.watched, &self.situation.room) {
            (Status::AwaitingFriend { room }, ..) => Permalink::Join(room.to_string()),
            (Status::AwaitingTournament(name), ..) => Permalink::Enter(name.to_string()),
            (_, Some(Watched::Room(name)), _) => Permalink::Watch(name.to_string()),
            (_, Some(Watched::Tournament(name)), _) => Permalink::Watch(format!("#{name}")),
            (Status::Watching, None, room) => {
                Permalink::Watch(format!("@{}", room.as_ref()?.players.x))
            }
            (_, None, room) => match &room.as_ref()?.tournament {
                Some(name) => Permalink::Enter(name.to_string()),
                None => Permalink::Join(room.as_ref()?.name.as_ref()?.to_string()),
            },
        })
    }

    /// The line that would bring a new guest to where the player is.
    pub fn rejoin_line(&self) -> Option<String> {
        match self.permalink() {
            Some(Permalink::Join(room)) => Some(format!("join {room}")),
            Some(Permalink::Watch(what)) => Some(format!("watch {what}")),
            Some(Permalink::Enter(_)) => None,
            None => (self.status == Status::AwaitingStranger).then(|| "join".into()),
        }
    }

    /// What to tell the player if the server no longer has them, and that line finds nothing.
    pub fn loss(&self) -> Option<String> {
        Some(match (&self.status, &self.situation.watched, &self.standings) {
            (_, Some(Watched::Tournament(name)), Some(_)) | (Status::Hosting(name), ..) => {
                format!("The tournament {name} is gone.")
            }
            _ if matches!(self.permalink(), Some(Permalink::Enter(_))) => {
                "You are no longer in the tournament.".into()
            }
            _ if self.is_playing() || self.is_in_room() => "That game is gone.".into(),
            _ => return None,
        })
    }

    /// The command and the name by which others can come to the player's room or tournament.
    pub fn invitation_target(&self) -> Option<(&'static str, &Name)> {
        match (&self.status, &self.situation.watched) {
            (Status::AwaitingFriend { room }, _) => Some(("join", room)),
            (Status::Hosting(name), _) | (_, Some(Watched::Tournament(name))) => {
                self.can(Ability::Invite).then_some(("enter", name))
            }
            _ => None,
        }
    }
}
