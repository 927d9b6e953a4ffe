//! This file has the English for each [`Event`] and [`Status`].
//!
//! The text format prints these sentences, and JSON, the full screen and the page reuse them. Those
//! of a `Notice` are in `notices.rs`, and those of a `Refusal` are beside its variants.

use std::fmt::{self, Write};

use super::phrases::{Spelled, against};
use super::{Quote, drawing, help, notices, records, tournaments};
use crate::game::{Board, ByMark, Ending, Mark, Move, Outcome};
use crate::protocol::{Event, Farewell, Name, Role, Settings, Status};

/// Room for most sentences.
pub const LINE_BYTES: usize = 128;
pub const TAKEN_BACK: &str = "Taken back.";

/// Writes whole lines, or nothing for an event that a person need not read about.
pub fn write(out: &mut String, event: &Event, settings: Settings) -> fmt::Result {
    match event {
        Event::Notice(notice) => notices::write(out, notice, settings),
        Event::Settings(_)
        | Event::Format(_)
        | Event::Turn(_)
        | Event::Situation(_)
        | Event::Held
        | Event::Menu
        | Event::Status(_)
        | Event::Closed(Farewell::Silent) => Ok(()),
        Event::GameSaved(code) => {
            writeln!(out, "Your game is saved. Reconnect and type: resume {code}")
        }
        Event::Closed(Farewell::Kicked | Farewell::Banned) => {
            writeln!(out, "The operator closed your connection.")
        }
        Event::Closed(Farewell::Bye) => writeln!(out, "Bye."),
        Event::Closed(Farewell::Idle(time)) => {
            writeln!(out, "Closing: idle for {}.", Spelled(*time))
        }

        Event::Refused(refusal) => writeln!(out, "{}", refusal.with_advice()),
        Event::Help { program, subject, code } => {
            help::write(out, *program, *subject)?;
            code.map_or(Ok(()), |code| write(out, &Event::ResumeCode(code), settings))
        }
        Event::Board(board) => write_board(out, *board, settings),
        Event::TakenBack(board) => {
            writeln!(out, "{TAKEN_BACK}")?;
            write_board(out, *board, settings)
        }
        Event::Games { online, waiting, running } => {
            writeln!(out, "{online} online, {waiting} waiting.")?;
            running.iter().try_for_each(|names| writeln!(out, "{}", against(names)))
        }

        Event::GameEntered { role, names, board } => {
            if *role == Role::Watcher {
                writeln!(out, "Watching {}.", against(names))?;
            }
            write_settled_board(out, *role, *board, settings)
        }
        Event::Moved(role, made) => {
            write_move(out, *role, *made);
            write_settled_board(out, *role, made.board, settings)
        }
        Event::GameOver { role, names, ending, .. } => write_ending(out, *role, names, *ending),

        Event::ResumeCode(code) => {
            writeln!(out, "If you are cut off, reconnect and type: resume {code}")
        }
        Event::Chat { from, text } => writeln!(out, "{}", Quote::chat(from, text)),
        Event::WantsRematch(name) => writeln!(out, "{name} wants a rematch. Type r to accept."),

        Event::Key { name, key, is_kept } => {
            let warning = if *is_kept { "" } else { "\nThis server forgets it when it stops." };
            writeln!(out, "{name} is yours. To come back, type: login {key}{warning}")
        }
        Event::Top { rated, rows } => records::write_top(out, *rated, rows),
        Event::History(games) => records::write_history(out, games),

        Event::ExamOver(report) => {
            tournaments::write_exam(out, *report, " Type review to go over it.")
        }
        Event::Standings { standings, own, .. } => {
            tournaments::write_standings(out, standings, own)
        }
    }
}

/// The same as a string of its own, with no last line end.
pub fn sentences(event: &Event, settings: Settings) -> String {
    let mut text = String::with_capacity(LINE_BYTES);
    // Writing to a `String` cannot fail.
    let _ = write(&mut text, event, settings);
    text.truncate(text.trim_end().len());
    text
}

/// Writes a prompt, which has no line end, or a whole waiting line.
///
/// Every move ends with two of these, so they do without `write!`, which is several times slower.
pub fn write_status(out: &mut String, status: &Status) {
    write_wait(out, status);
    out.push_str(match status {
        Status::Menu => "choice> ",
        Status::Pause => "Enter for the menu> ",
        Status::YourMove(Mark::X) => "X to play, square 1-9 (q to leave)> ",
        Status::YourMove(Mark::O) => "O to play, square 1-9 (q to leave)> ",
        Status::AwaitingMove(_, Mark::X) => " (X).\n",
        Status::AwaitingMove(_, Mark::O) => " (O).\n",
        Status::AwaitingStranger => " (c: computer now, q: back).\n",
        Status::AwaitingFriend { .. } | Status::AwaitingRematch(_) | Status::Watching => {
            " (q: back).\n"
        }
        Status::Hosting(_) => " (start: begin, q: cancel).\n",
        Status::AwaitingTournament(_) => " (q: withdraw).\n",
    });
}

/// Writes the start of a waiting line, up to its brackets, or nothing for a prompt.
pub fn write_wait(out: &mut String, status: &Status) {
    match status {
        Status::Menu | Status::Pause | Status::YourMove(_) => {}
        Status::AwaitingStranger => out.push_str("Waiting for another player"),
        Status::AwaitingFriend { room } => out.extend(["Waiting in room ", room.as_str()]),
        Status::AwaitingMove(name, _) => out.extend(["Waiting for ", name.as_str()]),
        Status::AwaitingRematch(name) => out.extend(["Waiting for ", name.as_str(), " to accept"]),
        Status::Watching => out.push_str("Watching"),
        Status::Hosting(name) => out.extend(["Hosting ", name.as_str()]),
        Status::AwaitingTournament(name) => out.extend(["Waiting in tournament ", name.as_str()]),
    }
}

fn write_move(out: &mut String, role: Role, Move { mark, square, .. }: Move) {
    match role {
        _ if role.plays(mark) => return,
        Role::AgainstComputer(_) => out.push_str("Computer"),
        _ => out.push(mark.letter()),
    }
    out.push_str(" plays ");
    out.push(square.digit());
    out.push_str(".\n");
}

fn write_board(out: &mut String, board: Board, settings: Settings) -> fmt::Result {
    out.write_char('\n')?;
    drawing::write(out, board, settings);
    Ok(())
}

/// Leaves out a board that the computer is about to change.
fn write_settled_board(
    out: &mut String,
    role: Role,
    board: Board,
    settings: Settings,
) -> fmt::Result {
    if role == Role::AgainstComputer(board.turn().other()) && board.outcome().is_none() {
        return Ok(());
    }
    write_board(out, board, settings)
}

fn write_ending(out: &mut String, role: Role, names: &ByMark<Name>, ending: Ending) -> fmt::Result {
    match ending {
        Ending::PlayedOut(Outcome::Draw) => writeln!(out, "Draw."),
        Ending::PlayedOut(Outcome::Won(winner)) => match role {
            Role::AgainstComputer(you) if you == winner => writeln!(out, "You win."),
            Role::AgainstComputer(_) => writeln!(out, "The computer wins."),
            _ => writeln!(out, "{winner} wins."),
        },
        Ending::Left(mark) if role.plays(mark) => Ok(()),
        _ => {
            cut_short(names, ending).map_or(Ok(()), |cause| writeln!(out, "{cause}"))?;
            let Ending::Resigned(mark) = ending else { return Ok(()) };
            writeln!(out, "{} wins.", mark.other())
        }
    }
}

/// How a player ended a game before its last move, if one did.
pub fn cut_short(names: &ByMark<Name>, ending: Ending) -> Option<String> {
    match ending {
        Ending::Resigned(mark) => Some(format!("{} resigns.", names[mark])),
        Ending::OutOfTime(mark) => Some(format!("{} ran out of time.", names[mark])),
        Ending::Left(mark) => Some(format!("{} left the game.", names[mark])),
        Ending::PlayedOut(_) | Ending::Stopped => None,
    }
}
