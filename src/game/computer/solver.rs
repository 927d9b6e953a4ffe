//! Solves every position once, so that any later question is a look-up.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::{Board, Mark, Verdict};

/// A chance of 1. It is 9!, so that averaging over free squares never rounds.
const CERTAIN: usize = 362_880;

type Solutions = HashMap<(Board, Mark), Prospect>;

static SOLUTIONS: LazyLock<Solutions> = LazyLock::new(|| {
    let mut solutions = Solutions::new();
    for side in Mark::BOTH {
        solve(Board::default(), side, &mut solutions);
    }
    solutions
});

/// What a position is worth to one side. The order puts safety before traps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prospect {
    /// The result if both sides play their best.
    pub verdict: Verdict,
    /// The chance, out of [`CERTAIN`], of beating an opponent who moves at random.
    win_chance: usize,
}

/// Solves the game now rather than on some player's time.
pub fn prepare() {
    LazyLock::force(&SOLUTIONS);
}

/// What `board` is worth to `side`. Legal play reaches only solved boards.
pub fn prospect(board: Board, side: Mark) -> Prospect {
    SOLUTIONS[&(board, side)]
}

fn solve(board: Board, side: Mark, solutions: &mut Solutions) -> Prospect {
    if let Some(&known) = solutions.get(&(board, side)) {
        return known;
    }
    let prospect = if let Some(outcome) = board.outcome() {
        Prospect::settled(outcome.verdict_for(side))
    } else {
        let next = board.free().iter().map(|square| solve(board.after(square), side, solutions));
        if board.turn() == side {
            next.fold(Prospect::settled(Verdict::Loss), Prospect::max)
        } else {
            Prospect::at_opponents_choice(&next.collect::<Vec<_>>())
        }
    };
    solutions.insert((board, side), prospect);
    prospect
}

impl Prospect {
    fn settled(verdict: Verdict) -> Self {
        let win_chance = if verdict == Verdict::Win { CERTAIN } else { 0 };
        Self { verdict, win_chance }
    }

    /// A good opponent picks the worst verdict; a random one gives the mean chance.
    fn at_opponents_choice(options: &[Self]) -> Self {
        let verdicts = options.iter().map(|option| option.verdict);
        let chances = options.iter().map(|option| option.win_chance);
        Self {
            verdict: verdicts.fold(Verdict::Win, Verdict::min),
            win_chance: chances.sum::<usize>() / options.len(),
        }
    }
}
