//! What is told of games gone by.

use strum::{Display, EnumString, IntoStaticStr};

use super::Name;
use crate::game::{ByMark, Ending, Game, Mark, Score, Square, Squares};

/// A game between people that counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub names: ByMark<Name>,
    pub game: Game,
    pub ending: Ending,
}

/// How two registered players stand after a game.
#[derive(Clone, Debug)]
pub struct AllTime {
    pub names: ByMark<Name>,
    /// All their games against each other, as this game's X sees them.
    pub score: Score,
    /// `None` unless the game was rated.
    pub ratings: Option<ByMark<RatingChange>>,
}

#[derive(Clone, Copy, Debug)]
pub struct RatingChange {
    pub now: i16,
    pub change: i16,
}

/// One row of a table of players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranked {
    pub rank: u32,
    pub name: Name,
    /// What the table is ordered by.
    pub points: i32,
    pub score: Score,
}

/// How a tournament stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    pub name: Name,
    pub decided: usize,
    pub games: usize,
    pub is_over: bool,
    /// Best first.
    pub rows: Vec<(Ranked, Attendance)>,
}

/// Whether an entrant is still there to play. The names are JSON's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Attendance {
    In,
    /// Cut off, with their place held.
    Away,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExamReport {
    pub score: Score,
    /// How many different positions the player answered, and in how many they went wrong.
    pub positions: usize,
    pub mistakes: u32,
    /// In how many they gave more than one answer.
    pub varied: u32,
    pub grade: Grade,
    /// With the player's mark in it.
    pub shortest_loss: Option<(Mark, Game)>,
    pub worst_mistake: Option<WorstMistake>,
}

/// A mistake that loses is worse than one that only draws. Of two alike, the earlier move is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorstMistake {
    pub after: Game,
    pub played: Square,
    pub better: Squares,
}

/// An exam's verdict, which goes by the worst answer and not by the games that it led to.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Perfect,
    /// Its mistakes only threw away wins.
    Safe,
    /// Some answer turned a win or a draw into a loss.
    Beatable,
}

impl Standings {
    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut Name> {
        self.rows.iter_mut().map(|(row, _)| &mut row.name)
    }
}

impl PastGame {
    pub fn names_mut(&mut self) -> [&mut Name; 2] {
        [&mut self.names.x, &mut self.names.o]
    }
}
