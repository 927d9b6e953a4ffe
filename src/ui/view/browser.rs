//! What only a browser is offered and told. Nobody there is expected to type a command, and it has
//! no pane of messages, so what is true just now is said beside the choices.

use super::choices::{LEVELS, Look, Words};
use super::{Choice, Dialog, GameView, Offer, Picture, View};
use crate::game::Ending;
use crate::protocol::text::{Spelled, cut_short, sentences, waits_for};
use crate::protocol::{Ability, First, Notice, Role, Status, Watched};

impl View {
    /// What the player's own name leads to.
    pub fn name_choice(&self) -> Option<Choice> {
        let is_changeable =
            if self.is_registered() { !self.is_playing() } else { self.can(Ability::Rename) };
        self.own_name()
            .filter(|_| is_changeable)
            .map(|name| Choice::opening(name.to_string(), Dialog::Name))
    }

    pub fn block_choice(&self) -> Option<Choice> {
        self.can(Ability::Chat).then(|| Choice::opening("Block", Dialog::Block))
    }

    /// What anyone who registers here should know first.
    pub fn caveat(&self) -> Option<&'static str> {
        (!self.situation.keeps_records)
            .then_some("This server forgets registered names when it restarts.")
    }

    /// The end of the main menu.
    pub(super) fn about_records(&self) -> [Choice; 2] {
        let own = if self.is_registered() {
            Choice::sending("Your history", "/history").then(Dialog::History)
        } else {
            Choice::opening("Register or log in", Dialog::Register)
        };
        [own, Choice::sending("Top players", "/top").then(Dialog::Top)]
            .map(|choice| Choice { look: Some(Look::Minor), ..choice })
    }

    pub(super) fn for_a_browser(&self, dialog: Dialog, mut offer: Offer) -> Offer {
        match dialog {
            Dialog::Now => {
                offer.heading = self.heading_now().unwrap_or(offer.heading);
                offer.detail = self.detail_now().map(Into::into);
                if let Some(rematch) = self.rematch() {
                    offer.usual =
                        offer.usual.or(offer.choices.iter().position(|it| *it == rematch));
                }
            }
            Dialog::Review => {
                if let Some(challenge) = self.challenge() {
                    offer.heading = challenge.into();
                    offer.choices.extend(self.rematch());
                }
            }
            Dialog::Levels => {
                let starter = |label, first| Choice {
                    look: Some(if self.settings.first == first {
                        Look::Chosen
                    } else {
                        Look::NotChosen
                    }),
                    ..Choice::sending(label, format!("first {first}"))
                };
                offer.choices.splice(
                    ..0,
                    [starter("I start", First::Me), starter("It starts", First::Computer)],
                );
                offer.usual = offer.usual.map(|level| level + 2);
            }
            // The list loses the games that end, but gains none until it is asked for again.
            Dialog::Games => {
                if self.situation.listed.is_empty() {
                    offer.heading = "No games between strangers were found.".into();
                }
                offer.choices.insert(1, Choice::sending("Look again", "games"));
            }
            Dialog::Name if self.is_registered() => {
                let choices = vec![Choice::opening("Log out", Dialog::LogOut), self.back()];
                return Offer::cautious("You are logged in.", choices);
            }
            Dialog::Name | Dialog::Register if !self.is_playing() => {
                let register = match self.own_name().filter(|name| name.guest_number().is_none()) {
                    Some(name) => Some(
                        Choice::sending(format!("Register {name}"), "register").then(Dialog::Now),
                    ),
                    None => (dialog == Dialog::Name)
                        .then(|| Choice::opening("Register a name", Dialog::Register)),
                };
                let log_in = Choice::opening("Log in with a key", Dialog::Login);
                offer.choices.splice(..0, register.into_iter().chain([log_in]));
                offer.detail = self.caveat().map(Into::into);
            }
            Dialog::LogOut => offer.detail = Some("You will need your key to log in again.".into()),
            _ => {}
        }
        offer
    }

    fn challenge(&self) -> Option<String> {
        Some(format!("{} wants a rematch.", self.situation.challenger.as_ref()?))
    }

    /// Says what a terminal leaves to its messages, and not what the headline says already.
    fn heading_now(&self) -> Option<Words> {
        let heading = match (&self.status, self.picture(Dialog::Now), &self.situation.watched) {
            (Status::AwaitingFriend { .. }, ..) => "Send this link to your friend".into(),
            (Status::AwaitingMove(..), ..) => "".into(),
            (_, Picture::Menu, Some(Watched::Room(name))) => {
                format!("Waiting for a game in room {name}").into()
            }
            (_, Picture::Menu, Some(Watched::Tournament(_))) => {
                "Waiting for the tournament to open".into()
            }
            (Status::Watching, Picture::Game(_), _) if !self.is_in_room() => {
                "The players have left the room.".into()
            }
            (Status::Menu, Picture::Game(game), _) => {
                self.challenge().or_else(|| self.who_has_moved_on(game))?.into()
            }
            _ => self.challenge()?.into(),
        };
        Some(heading)
    }

    /// A game that was cut short closes its room by itself, so nobody has moved on from that.
    fn who_has_moved_on(&self, game: &GameView) -> Option<String> {
        let Role::AgainstPerson(mark) = game.role else { return None };
        (self.situation.was_left && game.cause.and_then(Ending::outcome).is_some())
            .then(|| format!("{} has moved on.", game.names[mark.other()]))
    }

    fn detail_now(&self) -> Option<String> {
        match (self.caption.as_deref(), self.picture(Dialog::Now)) {
            (Some(Notice::SeatHeld(name, time)), _) => {
                Some(format!("{name} is cut off. The game is held for up to {}.", Spelled(*time)))
            }
            (Some(Notice::TournamentWaits { name, absent, at_most }), _) => {
                Some(waits_for(name, absent, *at_most))
            }
            (Some(notice), _) => Some(sentences(&notice.clone().into(), self.settings)),
            (None, Picture::Game(game)) => cut_short(&game.names, game.cause?),
            (None, _) => None,
        }
    }
}

impl GameView {
    /// What the computer's level is called where it was chosen.
    pub fn level_name(&self) -> Option<&'static str> {
        LEVELS.iter().find(|&&(_, level)| Some(level) == self.level).map(|&(name, _)| name)
    }
}
