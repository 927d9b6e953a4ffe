//! Every level and the hint, over the whole game tree.

use std::collections::HashMap;

use super::*;
use crate::game::{Mark, Outcome, Score, Verdict};

/// A chance of 1. `walk` checks that no line of play divides it unevenly.
const CERTAIN: u64 = 2_520_u64.pow(5);

/// How a level fares over every line of the opponent and every roll of its dice.
#[derive(Default)]
struct Strength {
    lines: Score,
    win_chance: u64,
}

impl Strength {
    fn of(level: Level, side: Mark) -> Self {
        let mut strength = Self::default();
        strength.walk(level, side, Board::default(), CERTAIN);
        strength
    }

    fn walk(&mut self, level: Level, side: Mark, board: Board, chance: u64) {
        if let Some(outcome) = board.outcome() {
            self.lines.record(outcome.verdict_for(side));
            self.win_chance += chance * u64::from(outcome == Outcome::Won(side));
            return;
        }
        let mover = if board.turn() == side { level } else { Level::Random };
        let choices = mover.choices(board);
        assert!(board.free().includes(choices));
        assert_eq!(chance % choices.len() as u64, 0, "chances must stay exact");
        for square in choices.iter() {
            self.walk(level, side, board.after(square), chance / choices.len() as u64);
        }
    }

    fn lines(&self) -> (u32, u32, u32) {
        (self.lines.won, self.lines.drawn, self.lines.lost)
    }
}

#[test]
fn beatable_levels_win_draw_and_lose_the_known_lines() {
    for (level, side, lines) in [
        (Level::Random, Mark::X, (131_184, 46_080, 77_904)),
        (Level::Random, Mark::O, (77_904, 46_080, 131_184)),
        (Level::Rules, Mark::X, (80, 14, 0)),
        (Level::Rules, Mark::O, (350, 127, 12)),
        (Level::Patterns, Mark::X, (1_232, 656, 16)),
        (Level::Patterns, Mark::O, (1_848, 1_346, 166)),
    ] {
        assert_eq!(Strength::of(level, side).lines(), lines, "{level:?} as {side}");
    }
}

#[test]
fn perfect_never_loses_and_sets_the_best_traps() {
    for (side, wins, games) in [(Mark::X, 191, 192), (Mark::O, 866, 945)] {
        let strength = Strength::of(Level::Perfect, side);
        assert_eq!(strength.lines.lost, 0);
        assert_eq!(strength.win_chance, CERTAIN / games * wins);
    }
}

#[test]
fn strength_table_in_the_docs_is_current() {
    let mut table = Vec::new();
    for &level in Level::VARIANTS {
        for side in [Mark::X, Mark::O] {
            let strength = Strength::of(level, side);
            let (won, drawn, lost) = strength.lines();
            let permille = (strength.win_chance + CERTAIN / 2_000) / (CERTAIN / 1_000);
            let chance = format!("{}.{}%", permille / 10, permille % 10);
            table.push(format!("| `{level}` | {side} | {won} | {drawn} | {lost} | {chance} |"));
        }
    }
    let table = table.join("\n");
    println!("{table}");
    assert!(include_str!("../../../docs/computer.md").contains(&table));
}

#[test]
fn rules_takes_the_listed_square_in_every_position() {
    let rows = include_str!("../../../tests/data/rules-moves.txt").lines();
    let listed: HashMap<_, _> =
        rows.filter(|row| !row.starts_with('#')).map(|row| row.split_once(' ').unwrap()).collect();
    assert_eq!(listed.len(), 4_520);

    for board in Board::unfinished() {
        let cell = |square| board.mark_at(square).map_or('_', Mark::letter);
        let position: String = Square::all().map(cell).collect();
        let choices: String = Level::Rules.choices(board).iter().map(Square::digit).collect();
        assert_eq!(choices, listed[position.as_str()], "in {position}");
    }
}

/// Plain minimax, which shares nothing with the solver.
fn minimax(board: Board, side: Mark) -> Verdict {
    if let Some(outcome) = board.outcome() {
        return outcome.verdict_for(side);
    }
    let next = board.free().iter().map(|square| minimax(board.after(square), side));
    if board.turn() == side { next.max() } else { next.min() }.unwrap()
}

#[test]
fn hint_agrees_with_plain_minimax_in_every_position() {
    for board in Board::unfinished() {
        let mover = board.turn();
        let hint = hint(board).unwrap();
        let wins_now = |square| board.after(square).outcome() == Some(Outcome::Won(mover));

        assert!(board.free().contains(hint.square));
        assert_eq!(hint.verdict, minimax(board, mover), "{board:?}");
        assert_eq!(hint.verdict, minimax(board.after(hint.square), mover));
        assert_eq!(wins_now(hint.square), board.free().iter().any(wins_now));
        assert_eq!(wins_now(hint.square), matches!(hint.motive, Some(Motive::Completes(_))));
    }
}

#[test]
fn the_dice_reach_every_choice() {
    let mut computer = Computer { level: Level::Random, rng: Rng::with_seed(1) };
    let taken: Squares = (0..200).filter_map(|_| computer.choose(Board::default())).collect();
    assert_eq!(taken, Squares::ALL);
}
