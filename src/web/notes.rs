//! Events in the page's words, which are the text's but for any advice to type something.

use std::mem;

use serde::Serialize;

use crate::game::Ending;
use crate::protocol::text::{Spelled, write_sentences};
use crate::protocol::{Event, Farewell, Notice, Refusal, Role, Settings};
use crate::view::result;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Note {
    /// Always worth showing.
    News { text: String },
    /// Shown only to someone who typed the command.
    Answer { text: String },
    /// Comes before an `error`, for whoever pressed a button.
    Refusal { text: String },
    /// Comes before the `bye`. Unless the server `will_return`, the page waits for a press.
    Closing { text: String, will_return: bool },
}

#[derive(Default)]
pub struct Notes {
    /// Why the connection is about to be closed, which a plain goodbye does not say.
    closing: Option<Note>,
    settings: Settings,
    /// The player is in a room that goes on after a game, so the board keeps the result.
    keeps_result: bool,
    /// The last event showed a game. If its end follows at once, it is one that ended earlier.
    has_just_entered: bool,
}

impl Notes {
    /// There is no catch-all arm, so a new event needs one.
    pub fn about(&mut self, event: &Event) -> Option<Note> {
        let is_recalled =
            mem::replace(&mut self.has_just_entered, matches!(event, Event::GameEntered { .. }));
        let settings = self.settings;
        let sentences = || {
            let mut text = String::new();
            // Writing to a `String` cannot fail.
            let _ = write_sentences(&mut text, event, settings);
            text.trim_end().to_owned()
        };
        match event {
            Event::Notice(
                notice @ (Notice::ShuttingDown | Notice::Replaced | Notice::LoggedInElsewhere),
            ) => {
                let will_return = matches!(notice, Notice::ShuttingDown);
                self.closing = Some(Note::Closing { text: sentences(), will_return });
                None
            }
            Event::Closed(farewell) if *farewell != Farewell::Silent => self
                .closing
                .take()
                .or_else(|| Some(Note::Closing { text: sentences(), will_return: false })),
            Event::Notice(notice) => Some(about_notice(notice, sentences)),
            Event::Refused(refusal) => Some(Note::Refusal { text: in_plain_words(refusal) }),
            Event::Settings(settings) => {
                self.settings = *settings;
                None
            }
            Event::Situation(situation) => {
                self.keeps_result =
                    situation.room.as_ref().is_some_and(|it| it.tournament.is_none());
                None
            }
            &Event::GameOver { role, ref names, ending, is_void, .. } => {
                // The headline says who won, but not how a game was cut short.
                let is_cut_short = !matches!(ending, Ending::PlayedOut(_));
                let how = sentences().lines().next().filter(|_| is_cut_short).map(str::to_owned);
                // The board may be gone at once, as in a tournament, or before the player is back.
                let is_in_a_room = matches!(role, Role::AgainstPerson(_) | Role::Watcher);
                let who = (is_in_a_room && !self.keeps_result)
                    .then(|| result(role, names, ending.unless_void(is_void)) + ".");
                how.or(who).filter(|_| !is_recalled).map(|text| Note::News { text })
            }
            Event::ExamOver(_) => {
                Some(Note::News { text: sentences().replace(" Type review to go over it.", "") })
            }
            Event::Games { .. } | Event::Help { .. } | Event::History(_) | Event::Top { .. } => {
                Some(Note::Answer { text: sentences() })
            }

            // The view shows these, or they have objects of their own.
            Event::Board(_)
            | Event::Chat { .. }
            | Event::Closed(_)
            | Event::Format(_)
            | Event::GameEntered { .. }
            | Event::GameSaved(_)
            | Event::Held
            | Event::Key { .. }
            | Event::Menu
            | Event::Moved(..)
            | Event::ResumeCode(_)
            | Event::Standings { .. }
            | Event::Status(_)
            | Event::TakenBack(_)
            | Event::Turn(_)
            | Event::WantsRematch(_) => None,
        }
    }
}

fn about_notice(notice: &Notice, sentences: impl Fn() -> String) -> Note {
    let text = match notice {
        Notice::Announcement(words) => format!("Operator: {words}"),
        Notice::FriendWaits { name, room } => format!("{name} is waiting in room {room}."),
        Notice::SeatHeld(name, time) => {
            format!("{name} lost the connection. The game is held for {}.", Spelled(*time))
        }
        Notice::SomeoneWaits => "Another player is waiting for a stranger.".into(),
        Notice::AllTime(_)
        | Notice::AwayTooLong
        | Notice::Blocked(_)
        | Notice::NameTaken { .. }
        | Notice::EntrantCame { .. }
        | Notice::EntrantLeft { .. }
        | Notice::ExamCounts(_)
        | Notice::ExamMarked(_)
        | Notice::TournamentWaits { .. }
        | Notice::FinishWithin(_)
        | Notice::Hint(_)
        | Notice::MovedOn(_)
        | Notice::NobodyCame
        | Notice::NowCalled { .. }
        | Notice::Returned(_)
        | Notice::TournamentBegun { .. }
        | Notice::TournamentCancelled(_)
        | Notice::WaitingAtMost(_)
        | Notice::Withdrawn(..) => sentences(),
        _ => return Note::Answer { text: sentences() },
    };
    Note::News { text }
}

fn in_plain_words(refusal: &Refusal) -> String {
    match refusal {
        Refusal::RoomFull(room) => format!("Room {room} is full."),
        Refusal::RoomHeld(room) => format!("Room {room} is held for its players."),
        Refusal::WrongCode => "That game is gone.".into(),
        Refusal::InGame => "Not during a game.".into(),
        Refusal::NameRegistered => {
            "That name is registered. If it is yours, log in with your key.".into()
        }
        Refusal::AlreadyHosting(name) => format!("You are hosting {name}."),
        _ => refusal.to_string(),
    }
}
