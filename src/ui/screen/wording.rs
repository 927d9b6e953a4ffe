//! Which events are put into words, in the pane. The words are the text dialect's.

use super::message::{Message, Tone};
use super::pane::Pane;
use crate::game::Ending;
use crate::protocol::text::help::{self, Piece};
use crate::protocol::text::{Quote, TAKEN_BACK, sentences};
use crate::protocol::{Event, Notice, Refusal, ResumeCode, Settings, Subject, Topic};
use crate::ui::view::View;

/// In place of the text's refusal, because this menu has no numbers.
pub const NOT_A_COMMAND: &str = "That is not a command. Type help to see them.";
const KEYS: &str = "\
Play a square with its digit, with a click, or with the arrows and Enter.
PageUp, PageDown and the wheel scroll these lines.
screen off goes back to scrolling text.";

/// The view has followed `event` already. There is no catch-all arm, so a new event needs one.
pub fn show(event: &Event, view: &View, pane: &mut Pane) {
    let exam_number = view.game().and_then(|game| game.exam_number);
    let tone = match event {
        // The board, the buttons, the players' rows and the top row show these.
        Event::Situation(_)
        | Event::Moved(..)
        | Event::Board(_)
        | Event::Notice(
            Notice::Tally { .. }
            | Notice::ExamGame(..)
            | Notice::FirstComputerGameOver
            // The full screen needs no tip about `say`: it sends other words as chat by itself.
            | Notice::CouldSay,
        )
        // These have no words for a person.
        | Event::Settings(_)
        | Event::Format(_)
        | Event::Turn(_)
        | Event::Menu => return,
        // The headline says who won, unless the next game may take its place at once.
        Event::GameOver { ending: Ending::PlayedOut(_), .. } if !view.is_in_a_series() => return,
        Event::Standings { is_aside: false, .. } if view.standings().is_some() => return,
        Event::GameEntered { .. } if exam_number.is_some_and(|number| number > 1) => return,
        Event::GameEntered { .. } => return pane.turn_page(),
        Event::Status(_) => return pane.end_answer(),

        Event::Chat { from, text } => return pane.add(Message::Quote(Quote::chat(from, text))),
        Event::Notice(Notice::Announcement(text)) => {
            return pane.add(Message::Quote(Quote::operator(text)));
        }
        Event::Refused(Refusal::NotOnTheMenu) => return pane.add_lines(NOT_A_COMMAND, Tone::Alert),
        Event::Refused(_) | Event::Notice(Notice::TimeLeft(_)) => Tone::Alert,
        Event::WantsRematch(_) | Event::Notice(Notice::SeatHeld(..)) => Tone::Strong,
        Event::Key { .. } => {
            pane.keep_key(&sentences(event, view.settings()));
            Tone::Strong
        }
        // The code is about to vanish with the screen.
        Event::Held => return show_code(view.code(), pane),
        Event::TakenBack(_) => return pane.add_lines(TAKEN_BACK, Tone::Plain),
        Event::Notice(Notice::LoggedOut(_)) => {
            *pane = Pane::default();
            Tone::Plain
        }
        &Event::Help { program, subject, code } => {
            let keys = (subject == Subject::Topic(Topic::Everyday)).then(|| Piece::Prose(KEYS.into()));
            for piece in keys.into_iter().chain(help::pieces(program, subject)) {
                pane.add(Message::Help(piece));
            }
            return show_code(code, pane);
        }

        Event::Notice(_)
        | Event::GameSaved(_)
        | Event::Closed(_)
        | Event::Games { .. }
        | Event::GameOver { .. }
        | Event::ResumeCode(_)
        | Event::Top { .. }
        | Event::History(_)
        | Event::ExamOver(_)
        | Event::Standings { .. } => Tone::Plain,
    };
    pane.add_lines(&sentences(event, view.settings()), tone);
}

fn show_code(code: Option<ResumeCode>, pane: &mut Pane) {
    if let Some(code) = code {
        pane.add_lines(&sentences(&Event::ResumeCode(code), Settings::default()), Tone::Plain);
    }
}
