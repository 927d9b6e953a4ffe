//! The `patterns` level: the first row of `patterns.txt` that fits, else any square.

use std::sync::LazyLock;

use crate::game::{Board, Square, Squares};

static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let rows = include_str!("patterns.txt").lines();
    rows.filter(|row| !row.starts_with('#')).filter_map(Pattern::parse).collect()
});

/// The table is written for X. Reading X as "the mover" makes it serve O too.
struct Pattern {
    mover: Squares,
    opponent: Squares,
    free: Squares,
    take: Square,
}

impl Pattern {
    fn parse(row: &str) -> Option<Self> {
        let (cells, take) = row.rsplit_once(' ')?;
        let showing = |symbol: char| {
            Square::all()
                .zip(cells.chars().filter(|&cell| cell != ' '))
                .filter_map(|(square, cell)| (cell == symbol).then_some(square))
                .collect()
        };
        Some(Self {
            mover: showing('X'),
            opponent: showing('O'),
            free: showing('_'),
            take: Square::parse(take)?,
        })
    }

    fn fits(&self, board: Board) -> bool {
        board.held_by(board.turn()).includes(self.mover)
            && board.held_by(board.turn().other()).includes(self.opponent)
            && board.free().includes(self.free)
    }
}

pub fn choices(board: Board) -> Squares {
    match PATTERNS.iter().find(|pattern| pattern.fits(board)) {
        Some(pattern) => Squares::default().with(pattern.take),
        None => board.free(),
    }
}

#[test]
fn all_90_rows_are_read_and_take_a_free_square() {
    assert_eq!(PATTERNS.len(), 90);
    assert!(PATTERNS.iter().all(|row| row.free.contains(row.take)));
}
