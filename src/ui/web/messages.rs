//! Events in the page's words. These are the text's, without any advice to type something.
//!
//! A message tells of what happened. Whatever is only true for now belongs in the view.

use std::mem;

use serde::Serialize;

use super::input::is_for_a_terminal;
use crate::protocol::text::help::{self, Piece};
use crate::protocol::text::{cut_short, sentences, write_exam};
use crate::protocol::{
    Event, Farewell, Notice, Program, Refusal, Request, Role, Settings, Subject,
};
use crate::ui::view::result;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PageMessage {
    /// Goes in the log.
    News { text: String },
    /// Comes before the `ok` of a line that began with a slash.
    Answer { text: String },
    /// Comes before an `error`.
    Refusal { text: String },
    /// The player has a new opponent, who has nothing to do with the chat so far.
    NewOpponent,
    /// The player has chosen to leave their account, so the device must not keep its key.
    LoggedOut,
    /// Comes before the `bye`.
    Closing { text: String, then: Then },
}

/// What the page does once it has been sent away.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Then {
    Retry,
    /// Waits for a press, because coming back unasked could throw out another connection.
    Ask,
    GiveUp,
}

#[derive(Default)]
pub struct PageMessages {
    /// The line being handled was typed as a command, or stands for one.
    pub owes_answer: bool,
    /// Why the connection is about to be closed, which a plain goodbye does not say.
    closing: Option<PageMessage>,
    settings: Settings,
    /// The player has a seat in a room that goes on after a game, so the board keeps the result.
    keeps_result: bool,
    /// The last event showed a game. If its end follows at once, it is one that ended earlier.
    has_just_entered: bool,
}

impl PageMessages {
    /// There is no catch-all arm, so a new event needs one.
    pub fn about(&mut self, event: &Event) -> Option<PageMessage> {
        let is_recalled =
            mem::replace(&mut self.has_just_entered, matches!(event, Event::GameEntered { .. }));
        let (settings, owes_answer) = (self.settings, self.owes_answer);
        let words = || sentences(event, settings);
        let answer =
            |text: &dyn Fn() -> String| owes_answer.then(|| PageMessage::Answer { text: text() });
        match event {
            Event::Notice(Notice::ShuttingDown) => {
                self.closing = Some(PageMessage::Closing { text: words(), then: Then::Retry });
                None
            }
            Event::Notice(Notice::Replaced | Notice::LoggedInElsewhere) => {
                self.closing = Some(PageMessage::Closing { text: words(), then: Then::Ask });
                None
            }
            Event::Closed(Farewell::Banned) => Some(PageMessage::Closing {
                text: "The operator has banned you.".into(),
                then: Then::GiveUp,
            }),
            Event::Closed(farewell) if *farewell != Farewell::Silent => self
                .closing
                .take()
                .or_else(|| Some(PageMessage::Closing { text: words(), then: Then::Ask })),
            Event::Notice(Notice::Paired { is_rematch: false, .. }) => {
                Some(PageMessage::NewOpponent)
            }
            Event::Notice(Notice::LoggedOut(_) | Notice::Unregistered(_)) => {
                Some(PageMessage::LoggedOut)
            }
            Event::Notice(notice) if is_news(notice) => Some(PageMessage::News { text: words() }),
            // These answer a command that was typed, in the words that a terminal would get.
            Event::Top { rated: 0, .. } => answer(&|| NOBODY_IS_RATED.into()),
            Event::Notice(
                Notice::Review(_) | Notice::Score { .. } | Notice::Setting(_) | Notice::Renamed(_),
            )
            | Event::Games { .. }
            | Event::History(_)
            | Event::Top { .. }
            | Event::Standings { is_aside: true, .. } => answer(&words),
            &Event::Help { program, subject, .. } => answer(&|| help_for(program, subject)),
            Event::Refused(refusal) => Some(PageMessage::Refusal { text: in_plain_words(refusal) }),
            Event::Settings(settings) => {
                self.settings = *settings;
                None
            }
            Event::Situation(situation) => {
                self.keeps_result =
                    situation.room.as_ref().is_some_and(|it| it.tournament.is_none());
                self.owes_answer = false;
                None
            }
            // The next game may take the board's place at once, or before the player is back.
            &Event::GameOver { role, ref names, ending, is_void, .. } => {
                let may_miss_it = match role {
                    Role::Watcher => true,
                    Role::AgainstPerson(_) => !self.keeps_result && !is_recalled,
                    Role::AgainstComputer(_) | Role::HotSeat => false,
                };
                may_miss_it.then(|| {
                    let cause = cut_short(names, ending).map(|it| it + " ").unwrap_or_default();
                    let result = result(role, names, ending.unless_void(is_void));
                    PageMessage::News { text: format!("{cause}{result}.") }
                })
            }
            &Event::ExamOver(report) => {
                let mut text = String::new();
                write_exam(&mut text, report, "").ok().map(|()| PageMessage::News { text })
            }

            // The page shows nothing for these. It has them from the view, or for chat and keys
            // from their JSON. It ignores any other JSON, so a new answer belongs above.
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
            | Event::Notice(_)
            | Event::ResumeCode(_)
            | Event::Standings { .. }
            | Event::Status(_)
            | Event::TakenBack(_)
            | Event::Turn(_)
            | Event::WantsRematch(_) => None,
        }
    }
}

const NOBODY_IS_RATED: &str = "Nobody is rated yet. Registered players who meet as strangers are.";

/// Whether a notice tells of something that happened, and that the view does not show.
fn is_news(notice: &Notice) -> bool {
    matches!(
        notice,
        Notice::AllTime(_)
            | Notice::AwayTooLong
            | Notice::Blocked(_)
            | Notice::EntrantCame { .. }
            | Notice::EntrantLeft { .. }
            | Notice::EntrantRemoved { .. }
            | Notice::ExamCounts(_)
            | Notice::ExamMarked(_)
            | Notice::NameTaken { .. }
            | Notice::NobodyCame
            | Notice::NowCalled { .. }
            | Notice::TournamentBegun { .. }
            | Notice::TournamentCancelled(_)
            | Notice::Withdrawn(..)
    )
}

/// The text's help is in columns for a terminal. Here each command has a line, which may wrap.
fn help_for(program: Program, subject: Subject) -> String {
    let line = |piece| match (piece, subject) {
        (Piece::Row(usage, summary), _) => {
            let command = Request::parse(usage.split(' ').next()?, program);
            (!is_for_a_terminal(&command)).then(|| format!("/{usage}: {summary}"))
        }
        (Piece::Prose(text), Subject::Command(_)) => {
            Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
        }
        (Piece::Prose(_), Subject::Topic(_)) => None,
    };
    help::pieces(program, subject).into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

fn in_plain_words(refusal: &Refusal) -> String {
    match refusal {
        Refusal::WrongCode => "That game is gone.".into(),
        // A page waits for any room or tournament, so it must have asked for a player's game.
        Refusal::NothingToWatch => "That game is over.".into(),
        Refusal::NotOnTheMenu => "That is not a command.".into(),
        Refusal::NotRegistered => "Only a registered name has a history.".into(),
        Refusal::NameRegistered => format!("{refusal} If it is yours, log in with your key."),
        _ => refusal.to_string(),
    }
}
