//! Where a player is, for a browser's URL and for finding the way back without a resume code.

use serde::Serialize;

use super::View;
use crate::protocol::{Ability, Name, Status, Watched};

/// Where a player is, as a link to there says it.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
pub enum Spot {
    Join(String),
    Enter(String),
    /// With what follows `watch`: a room, `@` and a player, or `#` and a tournament.
    Watch(String),
}

impl View {
    pub fn spot(&self) -> Option<Spot> {
        Some(match (&self.status, &self.situation.watched, &self.situation.room) {
            (Status::AwaitingFriend { room }, ..) => Spot::Join(room.to_string()),
            (Status::AwaitingTournament(name), ..) => Spot::Enter(name.to_string()),
            (_, Some(Watched::Room(name)), _) => Spot::Watch(name.to_string()),
            (_, Some(Watched::Tournament(name)), _) => Spot::Watch(format!("#{name}")),
            (Status::Watching, None, room) => Spot::Watch(format!("@{}", room.as_ref()?.players.x)),
            (_, None, room) => match &room.as_ref()?.tournament {
                Some(name) => Spot::Enter(name.to_string()),
                None => Spot::Join(room.as_ref()?.name.as_ref()?.to_string()),
            },
        })
    }

    /// The line that would bring a new guest to where the player is.
    pub fn way_back(&self) -> Option<String> {
        match self.spot() {
            Some(Spot::Join(room)) => Some(format!("join {room}")),
            Some(Spot::Watch(what)) => Some(format!("watch {what}")),
            Some(Spot::Enter(_)) => None,
            None => (self.status == Status::AwaitingStranger).then(|| "join".into()),
        }
    }

    /// What to tell the player if the server no longer has them, and that line finds nothing.
    pub fn loss(&self) -> Option<String> {
        Some(match (&self.status, &self.situation.watched, &self.standings) {
            (_, Some(Watched::Tournament(name)), Some(_)) | (Status::Hosting(name), ..) => {
                format!("The tournament {name} is gone.")
            }
            _ if matches!(self.spot(), Some(Spot::Enter(_))) => {
                "You are no longer in the tournament.".into()
            }
            _ if self.is_playing() || self.is_in_room() => "That game is gone.".into(),
            _ => return None,
        })
    }

    /// The command and the name by which others can come to the player's room or tournament.
    pub fn way_in(&self) -> Option<(&'static str, &Name)> {
        match (&self.status, &self.situation.watched) {
            (Status::AwaitingFriend { room }, _) => Some(("join", room)),
            (Status::Hosting(name), _) | (_, Some(Watched::Tournament(name))) => {
                self.can(Ability::Invite).then_some(("enter", name))
            }
            _ => None,
        }
    }
}
