//! The English for each event and status.

use std::fmt::{self, Write};

use super::phrases::{self, against, spelled};
use super::{chat, drawing, help, records, tournaments};
use crate::game::{Board, ByMark, Ending, Move, Outcome, Score};
use crate::protocol::{Event, Farewell, Name, Refusal, Role, Settings, Status, Tally, Withdrawal};

const SHUTTING_DOWN: &str = "The server is shutting down.";

/// Writes whole lines, or nothing for an event that a person need not read about.
#[expect(clippy::too_many_lines, reason = "a table, with one arm for each event")]
pub fn write(out: &mut String, event: &Event, settings: Settings) -> fmt::Result {
    match event {
        Event::Settings(_)
        | Event::Format(_)
        | Event::Turn(_)
        | Event::Menu
        | Event::Status(_)
        | Event::Closed(Farewell::Silent) => Ok(()),
        Event::Welcome(name) => {
            writeln!(out, "Welcome, {name}. Type help for names, rooms and more.")
        }
        Event::WelcomeBack(name) => writeln!(out, "Welcome back, {name}."),
        Event::Replaced => writeln!(out, "Your game was resumed from another connection."),
        Event::LoggedInElsewhere => writeln!(out, "You logged in from another connection."),
        Event::GameSaved(code) => {
            writeln!(out, "Your game is saved. Reconnect and type: resume {code}")
        }
        Event::ShuttingDown => writeln!(out, "{SHUTTING_DOWN}"),
        Event::FinishWithin(time) => {
            writeln!(out, "{SHUTTING_DOWN} This game has {} to finish.", spelled(*time))
        }
        Event::Announcement(text) => writeln!(out, "{}", chat::labelled("Operator: ", text)),
        Event::Closed(Farewell::Kicked) => writeln!(out, "The operator closed your connection."),
        Event::Closed(Farewell::Bye) => writeln!(out, "Bye."),
        Event::Closed(Farewell::Idle(time)) => {
            writeln!(out, "Closing: idle for {}.", spelled(*time))
        }

        Event::Refused(refusal) => writeln!(out, "{refusal}"),
        Event::Help { program, topic, code } => {
            help::write(out, *program, *topic)?;
            code.map_or(Ok(()), |code| write(out, &Event::ResumeCode(code), settings))
        }
        Event::Setting(setting) => phrases::write_setting(out, *setting, settings),
        Event::FormatIs(format) => phrases::write_value(out, "Format", *format, None),
        Event::Score { by_mark, own } => write_score(out, *by_mark, *own),
        Event::Board(board) => write_board(out, *board, settings),
        Event::TakenBack(board) => {
            writeln!(out, "Taken back.")?;
            write_board(out, *board, settings)
        }
        Event::Blocked(name) => writeln!(out, "You will not be paired with {name} again."),
        Event::Hint(hint) => phrases::write_hint(out, *hint),
        Event::Review(moves) => phrases::write_review(out, moves),
        Event::Renamed(name) => writeln!(out, "You are {name}."),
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
            write_move(out, *role, *made)?;
            write_settled_board(out, *role, made.board, settings)
        }
        Event::GameOver { role, names, ending, .. } => write_ending(out, *role, names, *ending),
        Event::GameLeft => writeln!(out, "Game left."),
        Event::FirstComputerGameOver => {
            writeln!(out, "Type r to play again, review to go over it, level for another opponent.")
        }

        Event::WaitingAtMost(time) => {
            writeln!(out, "If nobody comes in {}, you play the computer.", spelled(*time))
        }
        Event::NobodyCame => writeln!(out, "Nobody came, so you play the computer."),
        Event::SomeoneWaits => writeln!(out, "Another player is waiting. Type join to play them."),
        Event::FriendWaits { name, room } => {
            writeln!(out, "{name} is waiting in room {room}. Type r to play.")
        }
        Event::RoomOpened(room) => writeln!(out, "Your friend connects and types: join {room}"),
        Event::Paired { opponent, mark, is_first_time } => {
            let tip = if *is_first_time { "\nType say and a message to chat." } else { "" };
            writeln!(out, "Playing {opponent}. You are {mark}.{tip}")
        }

        Event::ResumeCode(code) => {
            writeln!(out, "If you are cut off, reconnect and type: resume {code}")
        }
        Event::TimePerMove(time) => writeln!(out, "Each move is due within {}.", spelled(*time)),
        Event::TimeLeft(time) => writeln!(out, "{} left to move.", spelled(*time)),
        Event::Chat { from, text } => writeln!(out, "{}", chat::quoted(from, text)),
        Event::Tally { tally: Tally([first, second], score), can_rematch } => {
            let tip = if *can_rematch { " Type r for a rematch." } else { "" };
            writeln!(out, "{}{tip}", records::tally(first, second, *score))
        }
        Event::WantsRematch(name) => writeln!(out, "{name} wants a rematch. Type r to accept."),
        Event::MovedOn(name) => writeln!(out, "{name} has moved on."),
        Event::SeatHeld(name, time) => {
            let time = spelled(*time);
            writeln!(out, "{name} lost the connection. Holding the game for {time} (q to leave).")
        }
        Event::Returned(name) => writeln!(out, "{name} is back."),

        Event::Key { name, key, is_kept } => {
            let warning = if *is_kept { "" } else { "\nThis server forgets it when it stops." };
            writeln!(out, "{name} is yours. To come back, type: login {key}{warning}")
        }
        Event::SshKeyKept(name) => {
            writeln!(out, "Your SSH key now logs you in, with the user name {name}.")
        }
        Event::Unregistered(name) => writeln!(out, "{name} is no longer registered."),
        Event::CouldRegister => writeln!(out, "{}", Refusal::NotRegistered),
        Event::AllTime(all_time) => records::write_all_time(out, all_time),
        Event::Top { rated, rows } => records::write_top(out, *rated, rows),
        Event::History(games) => records::write_history(out, games),

        Event::ExamBegun => {
            writeln!(out, "Exam: every line of play, as X and then as O. q stops it.")
        }
        Event::ExamGame(number, mark) => writeln!(out, "Exam game {number}. You are {mark}."),
        Event::ExamOver(report) => tournaments::write_exam(out, *report),
        Event::TournamentOpened(name) => writeln!(out, "Players type: enter {name}"),
        Event::Entered(name) => writeln!(out, "You are in {name}."),
        Event::EntrantCame { name, entrants } => {
            writeln!(out, "{name} entered ({entrants} in all).")
        }
        Event::EntrantRemoved { name, tournament } => {
            writeln!(out, "{name} is out of {tournament}.")
        }
        Event::TournamentBegun { name, players, games } => {
            writeln!(out, "{name} begins: {players} players, {games} games.")
        }
        Event::TournamentCancelled(name) => writeln!(out, "{name} was cancelled."),
        Event::Withdrawn(name, Withdrawal::OwnWish) => writeln!(out, "You are out of {name}."),
        Event::Withdrawn(name, Withdrawal::Removed) => {
            writeln!(out, "The host removed you from {name}.")
        }
        Event::Withdrawn(name, Withdrawal::OutOfTime) => {
            writeln!(out, "You ran out of time twice, so you are out of {name}.")
        }
        Event::Standings { standings, own } => tournaments::write_standings(out, standings, own),
    }
}

/// Writes a prompt, which has no line end, or a whole waiting line.
pub fn write_status(out: &mut String, status: &Status) -> fmt::Result {
    match status {
        Status::Menu => write!(out, "choice> "),
        Status::Pause => write!(out, "Enter for the menu> "),
        Status::YourMove(mark) => write!(out, "{mark} to play, square 1-9 (q to leave)> "),
        Status::AwaitingStranger => {
            writeln!(out, "Waiting for another player (c: computer now, q: back).")
        }
        Status::AwaitingFriend { room } => writeln!(out, "Waiting in room {room} (q: back)."),
        Status::AwaitingMove(name, mark) => writeln!(out, "Waiting for {name} ({mark})."),
        Status::AwaitingRematch(name) => writeln!(out, "Waiting for {name} to accept (q: back)."),
        Status::Watching => writeln!(out, "Watching (q: back)."),
        Status::Hosting(name) => writeln!(out, "Hosting {name} (start: begin, q: cancel)."),
        Status::AwaitingTournament(name) => {
            writeln!(out, "Waiting in tournament {name} (q: withdraw).")
        }
    }
}

fn write_score(out: &mut String, by_mark: Score, own: Option<Score>) -> fmt::Result {
    let Score { won, lost, drawn } = by_mark;
    writeln!(out, "X wins: {won}, O wins: {lost}, draws: {drawn}")?;
    own.map_or(Ok(()), |own| writeln!(out, "You: {}.", phrases::won_lost_drawn(own)))
}

fn write_move(out: &mut String, role: Role, Move { mark, square, .. }: Move) -> fmt::Result {
    match role {
        _ if role.plays(mark) => Ok(()),
        Role::AgainstComputer(_) => writeln!(out, "Computer plays {square}."),
        _ => writeln!(out, "{mark} plays {square}."),
    }
}

fn write_board(out: &mut String, board: Board, settings: Settings) -> fmt::Result {
    out.push('\n');
    drawing::write(out, board, settings)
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
        Ending::Resigned(mark) => writeln!(out, "{} resigns.\n{} wins.", names[mark], mark.other()),
        Ending::OutOfTime(mark) => writeln!(out, "{} ran out of time.", names[mark]),
        Ending::Left(mark) if !role.plays(mark) => writeln!(out, "{} left the game.", names[mark]),
        Ending::Left(_) | Ending::Stopped => Ok(()),
    }
}
