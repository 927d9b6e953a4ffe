//! The classic game's wording, where it differs from the menu program's.

use std::fmt::{self, Write};

use super::{drawing, sentences};
use crate::game::{Board, Move, Outcome};
use crate::protocol::{Event, Farewell, Notice, Settings, Style};

pub fn write(out: &mut String, event: &Event, settings: Settings) -> fmt::Result {
    match *event {
        Event::Notice(Notice::Welcome(_)) => {
            writeln!(out, "Welcome to Tic-tac-toe!")?;
            writeln!(out, "Computer starts with \"X\" and human plays \"O\"")
        }
        Event::Board(board) | Event::GameEntered { board, .. } => write_board(out, board, settings),
        Event::Moved(role, Move { mark, square, board }) => {
            if !role.plays(mark) {
                writeln!(out, "Computer places {mark} in square {square}")?;
            }
            write_board(out, board, settings)
        }
        Event::GameOver { ending, .. } => match ending.outcome().and_then(Outcome::winner) {
            Some(winner) => writeln!(out, "{winner} wins."),
            None => Ok(()),
        },
        Event::Notice(Notice::GameLeft) => Ok(()),
        Event::Closed(Farewell::Bye) => writeln!(out, "Thanks for playing"),
        _ => sentences::write(out, event, settings),
    }
}

fn write_board(out: &mut String, board: Board, settings: Settings) -> fmt::Result {
    writeln!(out, "{}. Board:", board.moves_made())?;
    drawing::write(out, board, Settings { style: Style::Keyed, ..settings });
    Ok(())
}
