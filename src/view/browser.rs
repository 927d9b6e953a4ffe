//! What only a browser is offered, and what it needs to find its way back after a drop.

use serde::Serialize;

use super::{Choice, Offer, Page, Picture, View};
use crate::protocol::{Ability, First, Role, Status};

/// Where a player is, as a link to there says it.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
pub enum Spot<'a> {
    Join(&'a str),
    Watch(&'a str),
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

    pub fn spot(&self) -> Option<Spot<'_>> {
        let room = self.situation.room.as_ref().and_then(|room| room.name.as_ref());
        match &self.status {
            Status::AwaitingFriend { room } => Some(Spot::Join(room.as_str())),
            Status::Watching => room.map(|room| Spot::Watch(room.as_str())),
            _ => room.map(|room| Spot::Join(room.as_str())),
        }
    }

    /// Nothing is held for someone who only waits or watches, so they come back by this line.
    pub fn way_back(&self) -> Option<String> {
        match (&self.status, &self.situation.room) {
            (Status::AwaitingStranger, _) => Some("join".into()),
            (Status::AwaitingFriend { room }, _) => Some(format!("join {room}")),
            (Status::Watching, None) => Some(format!("watch #{}", self.standings.as_ref()?.name)),
            (Status::Watching, Some(room)) => Some(match &room.name {
                Some(name) => format!("watch {name}"),
                None => format!("watch @{}", room.players.x),
            }),
            _ => None,
        }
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
