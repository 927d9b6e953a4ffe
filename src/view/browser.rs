//! What only a browser is offered, and what its URL says.

use serde::Serialize;

use super::{Choice, Offer, Page, Picture, View};
use crate::protocol::{Ability, First, Role, Status};

/// Where a player is, as a link to there says it.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
pub enum Spot {
    Join(String),
    /// With what follows `watch`: a room, `@` and a player, or `#` and a tournament.
    Watch(String),
}

impl View {
    /// What the player's own name leads to.
    pub fn name_choice(&self) -> Option<Choice> {
        let is_changeable =
            if self.is_registered() { !self.is_playing() } else { self.can(Ability::Rename) };
        self.own_name()
            .filter(|_| is_changeable)
            .map(|name| Choice::opening(name.to_string(), Page::Name))
    }

    pub fn block_choice(&self) -> Option<Choice> {
        self.can(Ability::Chat).then(|| Choice::opening("Block", Page::Block))
    }

    pub fn spot(&self) -> Option<Spot> {
        Some(match (&self.status, &self.situation.room) {
            (Status::AwaitingFriend { room }, _) => Spot::Join(room.to_string()),
            (Status::Watching, None) => Spot::Watch(format!("#{}", self.standings.as_ref()?.name)),
            (Status::Watching, Some(room)) => Spot::Watch(match &room.name {
                Some(name) => name.to_string(),
                None => format!("@{}", room.players.x),
            }),
            (_, room) => Spot::Join(room.as_ref()?.name.as_ref()?.to_string()),
        })
    }

    pub(super) fn for_a_browser(&self, page: Page, mut offer: Offer) -> Offer {
        match page {
            Page::Now => {
                offer.heading = self.heading_now().map_or(offer.heading, Into::into);
                let rematch = self.rematch();
                let is_rematch = |choice| Some(choice) == rematch.as_ref();
                offer.usual = offer.usual.or(offer.choices.iter().position(is_rematch));
            }
            Page::Levels => {
                let starter = |label, first| Choice {
                    is_chosen: Some(self.settings.first == first),
                    ..Choice::sending(label, format!("first {first}"))
                };
                offer.choices.splice(
                    ..0,
                    [starter("I start", First::Me), starter("It starts", First::Computer)],
                );
                offer.usual = offer.usual.map(|level| level + 2);
            }
            Page::Name if self.is_registered() => {
                let choices = vec![Choice::sending("Log out", "logout"), self.back()];
                return Offer::cautious("You are logged in.", choices);
            }
            Page::Name if !self.is_playing() => {
                let has_name = self.own_name().filter(|name| name.guest_number().is_none());
                let register =
                    has_name.map(|name| Choice::sending(format!("Register {name}"), "register"));
                offer.choices.splice(
                    ..0,
                    register.into_iter().chain([Choice::opening("Log in with a key", Page::Login)]),
                );
            }
            _ => {}
        }
        offer
    }

    /// Says what a terminal leaves to its messages, and not what the headline says already.
    fn heading_now(&self) -> Option<String> {
        let opponent = match self.picture(Page::Now) {
            Picture::Game(game) => match game.role {
                Role::AgainstPerson(mark) => Some(&game.names[mark.other()]),
                Role::AgainstComputer(_) | Role::HotSeat | Role::Watcher => None,
            },
            Picture::Standings(_) | Picture::Menu => None,
        };
        match (&self.status, opponent) {
            (Status::AwaitingFriend { .. }, _) => Some("Send this link to your friend".into()),
            (Status::AwaitingMove(..), _) => Some(String::new()),
            (Status::Menu, Some(name)) if self.is_invited => {
                Some(format!("{name} wants a rematch."))
            }
            (Status::Menu, Some(name)) if !self.is_in_room() => {
                Some(format!("{name} has moved on."))
            }
            _ => None,
        }
    }
}
