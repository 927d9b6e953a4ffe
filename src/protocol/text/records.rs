//! The English for tallies, ratings and past games.

use std::fmt::{self, Write};

use super::phrases::won_lost_drawn;
use crate::game::{ByMark, Ending, Mark, Score};
use crate::protocol::{AllTime, PastGame, Ranked, Tally};

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([first, second], Score { won, lost, drawn }) = self;
        write!(f, "{first} {won}, {second} {lost}, draws {drawn}")
    }
}

pub fn write_all_time(
    out: &mut String,
    AllTime { names, score, ratings }: &AllTime,
) -> fmt::Result {
    writeln!(out, "All time: {}.", Tally(names.clone().both(), *score))?;
    let Some(ratings) = ratings else { return Ok(()) };
    let rating =
        |mark| format!("{} {} ({:+})", names[mark], ratings[mark].now, ratings[mark].change);
    writeln!(out, "Ratings: {}, {}.", rating(Mark::X), rating(Mark::O))
}

pub fn write_top(out: &mut String, rated: usize, rows: &[Ranked]) -> fmt::Result {
    if rated == 0 {
        return writeln!(out, "Nobody is rated yet. Registered players who meet through 1 are.");
    }
    writeln!(out, "Top players ({rated} rated):")?;
    rows.iter().try_for_each(|row| write_row(out, row))
}

pub fn write_row(out: &mut String, Ranked { rank, name, points, score }: &Ranked) -> fmt::Result {
    writeln!(out, "{rank}. {name} {points} ({})", won_lost_drawn(*score))
}

pub fn write_history(out: &mut String, games: &[PastGame]) -> fmt::Result {
    if games.is_empty() {
        writeln!(out, "No game of yours against a person has counted yet.")?;
    }
    games.iter().try_for_each(|game| write_past_game(out, game))
}

fn write_past_game(out: &mut String, PastGame { names, game, ending }: &PastGame) -> fmt::Result {
    let sides = ByMark::from_fn(|mark| format!("{} ({mark})", names[mark]));
    match ending.winner() {
        Some(winner) => write!(out, "{} beat {}", sides[winner], sides[winner.other()])?,
        None => write!(out, "{} drew with {}", sides.x, sides.o)?,
    }
    out.push_str(match ending {
        Ending::Resigned(_) => ", who resigned",
        Ending::Left(_) => ", who left",
        Ending::OutOfTime(_) => ", who ran out of time",
        Ending::PlayedOut(_) | Ending::Stopped => "",
    });
    if game.moves().next().is_some() { writeln!(out, ": {game}") } else { writeln!(out) }
}
