//! The English for each notice.

use std::fmt::{self, Write};

use super::phrases::{self, Spelled};
use super::{Quote, records, tournaments};
use crate::game::Score;
use crate::protocol::{Name, Notice, Refusal, Settings, SshAddress, Withdrawal};

const SHUTTING_DOWN: &str = "The server is shutting down.";

/// Writes whole lines.
#[expect(clippy::too_many_lines, reason = "a table, with an arm for each notice")]
pub fn write(out: &mut String, notice: &Notice, settings: Settings) -> fmt::Result {
    match notice {
        Notice::Welcome(name) => {
            writeln!(out, "Welcome, {name}. Type help for names, rooms and more.")
        }
        Notice::WelcomeBack(name) => writeln!(out, "Welcome back, {name}."),
        Notice::LoggedOut(name) => writeln!(out, "You are {name} again."),
        Notice::NotTheirSshKey(name) => {
            writeln!(
                out,
                "That SSH key is not {name}'s. Type login KEY, or pick a key with ssh -i."
            )
        }
        Notice::CouldUseScreen => writeln!(out, "Type screen on for a full-screen board."),
        Notice::Replaced => writeln!(out, "Your game was resumed from another connection."),
        Notice::LoggedInElsewhere => writeln!(out, "You logged in from another connection."),
        Notice::AwayTooLong => writeln!(out, "You were away too long to keep your place."),
        Notice::NameTaken { old, new } => {
            writeln!(out, "Someone took the name {old} while you were away. You are {new}.")
        }
        Notice::ShuttingDown => writeln!(out, "{SHUTTING_DOWN}"),
        Notice::FinishWithin(time) => {
            writeln!(out, "{SHUTTING_DOWN} This game has {} to finish.", Spelled(*time))
        }
        Notice::Announcement(text) => writeln!(out, "{}", Quote::operator(text)),

        Notice::Setting(setting) => phrases::write_setting(out, *setting, settings),
        Notice::FormatIs(format) => phrases::write_value(out, "Format", *format, None),
        Notice::Score { by_mark, own } => write_score(out, *by_mark, *own),
        Notice::Blocked(name) => writeln!(out, "You will not be paired with {name} again."),
        Notice::Hint(hint) => phrases::write_hint(out, *hint),
        Notice::Review(moves) => phrases::write_review(out, moves),
        Notice::Renamed(name) => writeln!(out, "You are {name}."),

        Notice::GameLeft => writeln!(out, "Game left."),
        Notice::FirstComputerGameOver => {
            writeln!(out, "Type r to play again, review to go over it, level for another opponent.")
        }

        Notice::WaitingAtMost(time) => {
            writeln!(out, "If nobody comes in {}, you play the computer.", Spelled(*time))
        }
        Notice::NobodyCame => writeln!(out, "Nobody came, so you play the computer."),
        Notice::SomeoneWaits => writeln!(out, "Another player is waiting. Type join to play them."),
        Notice::FriendWaits { name, room } => {
            writeln!(out, "{name} is waiting in room {room}. Type r to play.")
        }
        Notice::RoomOpened(room) => writeln!(out, "Your friend connects and types: join {room}"),
        Notice::CouldResume => {
            writeln!(out, "If a seat there is yours, type resume and your code.")
        }
        Notice::SshInvitation(address, room) => match &**address {
            SshAddress { host, port: SshAddress::USUAL_PORT } => {
                writeln!(out, "Or runs: ssh -t {host} join {room}")
            }
            SshAddress { host, port } => {
                writeln!(out, "Or runs: ssh -t -p {port} {host} join {room}")
            }
        },
        Notice::WebInvitation(link) => writeln!(out, "Or opens: {link}"),
        Notice::Paired { opponent, mark, is_first_time, .. } => {
            let tip = if *is_first_time { "\nType say and a message to chat." } else { "" };
            writeln!(out, "Playing {opponent}. You are {mark}.{tip}")
        }

        Notice::TimePerMove(time) => writeln!(out, "Each move is due within {}.", Spelled(*time)),
        Notice::CouldTakeName(guest) => {
            writeln!(out, "Type name and your name, in place of {guest}.")
        }
        Notice::NowCalled { old, new } => writeln!(out, "{old} is now {new}."),
        Notice::CouldSay => writeln!(out, "To chat, start the line with say."),
        Notice::TimeLeft(time) => writeln!(out, "{} left to move.", Spelled(*time)),
        Notice::Tally { tally, can_rematch } => {
            let tip = if *can_rematch { " Type r for a rematch." } else { "" };
            writeln!(out, "{tally}.{tip}")
        }
        Notice::MovedOn(name) => writeln!(out, "{name} has moved on."),
        Notice::SeatHeld(name, time) => {
            let time = Spelled(*time);
            writeln!(out, "{name} lost the connection. Holding the game for {time} (q to leave).")
        }
        Notice::Returned(name) => writeln!(out, "{name} is back."),

        Notice::SshKeyKept(name) => {
            writeln!(out, "Your SSH key now logs you in, with the user name {name}.")
        }
        Notice::CouldKeepSshKey(name) => {
            writeln!(out, "To log in by your SSH key, connect as {name} and type login KEY once.")
        }
        Notice::Unregistered(name) => writeln!(out, "{name} is no longer registered."),
        Notice::CouldRegister => writeln!(out, "{}", Refusal::NotRegistered),
        Notice::AllTime(all_time) => records::write_all_time(out, all_time),

        Notice::ExamBegun => {
            writeln!(out, "Exam: every line of play, as X and then as O. q stops it.")
        }
        Notice::ExamGame(number, mark) => writeln!(out, "Exam game {number}. You are {mark}."),
        Notice::ExamCounts(student) => {
            writeln!(
                out,
                "This exam will be in {}'s marks.",
                student.as_ref().map_or("nobody", Name::as_str)
            )
        }
        Notice::ExamMarked(marked) => tournaments::write_marked(out, marked),
        Notice::TournamentWaits { name, absent, at_most } => {
            writeln!(out, "{}", tournaments::waits_for(name, absent, *at_most))?;
            let first = absent.first().map_or("NAME", Name::as_str);
            writeln!(out, "To end the wait, remove whoever is cut off: remove {first}")
        }
        Notice::TournamentOpened(name) => writeln!(out, "Players type: enter {name}"),
        Notice::Entered(name) => writeln!(out, "You are in {name}."),
        Notice::EntrantCame { name, entrants } => {
            writeln!(out, "{name} entered ({entrants} in all).")
        }
        Notice::EntrantLeft { name, entrants } => {
            writeln!(out, "{name} is out ({entrants} in all).")
        }
        Notice::EntrantRemoved { name, tournament } => {
            writeln!(out, "{name} is out of {tournament}.")
        }
        Notice::TournamentBegun { name, players, games } => {
            writeln!(out, "{name} begins: {players} players, {games} games.")
        }
        Notice::TournamentCancelled(name) => writeln!(out, "{name} was cancelled."),
        Notice::Withdrawn(name, Withdrawal::OwnWish) => writeln!(out, "You are out of {name}."),
        Notice::Withdrawn(name, Withdrawal::Removed) => {
            writeln!(out, "The host removed you from {name}.")
        }
        Notice::Withdrawn(name, Withdrawal::OutOfTime) => {
            writeln!(out, "You ran out of time twice, so you are out of {name}.")
        }
    }
}

fn write_score(out: &mut String, by_mark: Score, own: Option<Score>) -> fmt::Result {
    let Score { won, lost, drawn } = by_mark;
    writeln!(out, "X wins: {won}, O wins: {lost}, draws: {drawn}")?;
    own.map_or(Ok(()), |own| writeln!(out, "You: {}.", phrases::won_lost_drawn(own)))
}
