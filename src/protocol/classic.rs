//! The classic game's wording, where it differs from the menu program's.

use std::fmt::{self, Write};

use super::{Drawing, Message, Status, Style};
use crate::game::Outcome;

pub fn write_message(out: &mut String, message: &Message) -> fmt::Result {
    match *message {
        Message::Board(drawing) => write_board(out, drawing),
        Message::ComputerPlays { before, square } => {
            write_board(out, before)?;
            let mark = before.board.turn();
            writeln!(out, "Computer places {mark} in square {square}")
        }
        Message::GameOver { outcome: Outcome::Draw, .. } | Message::GameLeft => Ok(()),
        Message::GameOver { outcome, .. } => {
            let by_mark = Message::GameOver { outcome, computer: None };
            writeln!(out, "{by_mark}")
        }
        Message::Bye => writeln!(out, "Thanks for playing"),
        _ => writeln!(out, "{message}"),
    }
}

pub fn write_status(out: &mut String, status: &Status) -> fmt::Result {
    match status {
        Status::YourMove(mark) => write!(out, "Place {mark} in square: "),
        _ => write!(out, "{status}"),
    }
}

fn write_board(out: &mut String, drawing: Drawing) -> fmt::Result {
    let keyed = Drawing { style: Style::Keyed, ..drawing };
    writeln!(out, "{}. Board:", drawing.board.moves_made())?;
    keyed.write(out)?;
    writeln!(out)
}
