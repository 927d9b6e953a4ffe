//! Which events are put into words, in the pane. The words are the text dialect's.

use super::pane::{Message, Tone};
use super::view::View;
use crate::game::Ending;
use crate::protocol::text::{Quote, TAKEN_BACK, write_sentences};
use crate::protocol::{Event, Farewell, Notice, Refusal, Settings, Subject, Topic};

/// In place of the text's refusal, because this menu has no numbers.
const NOT_ON_THE_MENU: &str = "That is not a command. Type help to see them.";
const KEYS: &str = "\
Play a square with its digit, with a click, or with the arrows and Enter.
PageUp, PageDown and the wheel scroll these lines.
screen off goes back to scrolling text.";

/// The view has followed `event` already. There is no catch-all arm, so a new event needs one.
pub fn show(event: &Event, view: &mut View) {
    let exam_number = view.game.as_ref().and_then(|game| game.exam_number);
    let is_in_tournament = view.room.as_ref().is_some_and(|room| room.tournament.is_some());
    let pane = &mut view.pane;
    let tone = match event {
        // The board, the buttons, the players' rows and the top row show these.
        Event::Room(_)
        | Event::Moved(..)
        | Event::Board(_)
        | Event::Notice(Notice::Tally { .. } | Notice::ExamGame(..) | Notice::FirstComputerGameOver)
        // These have no words for a person.
        | Event::Settings(_)
        | Event::Format(_)
        | Event::Turn(_)
        | Event::Menu => return,
        // The headline says who won, unless the next game may take its place at once.
        Event::GameOver { ending: Ending::PlayedOut(_), .. }
            if exam_number.is_none() && !is_in_tournament => return,
        Event::GameEntered { .. } if exam_number.is_some_and(|number| number > 1) => return,
        Event::GameEntered { .. } => return pane.turn_page(),
        Event::Status(_) => return pane.end_answer(),

        Event::Chat { from, text } => return pane.add(Message::Quote(Quote::chat(from, text))),
        Event::Notice(Notice::Announcement(text)) => {
            return pane.add(Message::Quote(Quote::operator(text)));
        }
        Event::Refused(Refusal::NotOnTheMenu) => return pane.add_lines(NOT_ON_THE_MENU, Tone::Alert),
        Event::Refused(_) | Event::Notice(Notice::TimeLeft(_)) => Tone::Alert,
        Event::WantsRematch(_) | Event::Notice(Notice::SeatHeld(..)) => Tone::Strong,
        Event::Key { .. } => {
            pane.keep_key(&sentences(event, view.settings));
            view.is_selecting = true;
            Tone::Strong
        }
        // The seat is held, and its code is about to vanish with the screen.
        Event::Closed(Farewell::Idle(_)) => {
            if let Some(code) = view.resume_code {
                pane.add_lines(&sentences(&Event::ResumeCode(code), view.settings), Tone::Plain);
            }
            Tone::Plain
        }
        Event::TakenBack(_) => return pane.add_lines(TAKEN_BACK, Tone::Plain),
        Event::Notice(Notice::LoggedOut(_)) => {
            pane.clear();
            Tone::Plain
        }
        Event::Help { subject: Subject::Topic(Topic::Everyday), .. } => {
            pane.add_lines(KEYS, Tone::Plain);
            Tone::Plain
        }

        Event::Notice(_)
        | Event::GameSaved(_)
        | Event::Closed(_)
        | Event::Help { .. }
        | Event::Games { .. }
        | Event::GameOver { .. }
        | Event::ResumeCode(_)
        | Event::Top { .. }
        | Event::History(_)
        | Event::ExamOver(_)
        | Event::Standings { .. } => Tone::Plain,
    };
    pane.add_lines(&sentences(event, view.settings), tone);
}

fn sentences(event: &Event, settings: Settings) -> String {
    let mut text = String::new();
    // Writing to a `String` cannot fail.
    let _ = write_sentences(&mut text, event, settings);
    text
}
