//! The `rules` level: win, else block, else take the best square left.

use crate::game::{Board, Square, Squares};

/// The centre, the corners, then the sides.
const PREFERENCE: [u8; 9] = [5, 1, 3, 7, 9, 2, 4, 6, 8];

pub fn choices(board: Board) -> Squares {
    let wins = board.threats(board.turn());
    let blocks = board.threats(board.turn().other());
    let preferred = PREFERENCE.into_iter().filter_map(Square::new);

    wins.chain(blocks)
        .map(|threat| threat.square)
        .chain(preferred.filter(|&square| board.free().contains(square)))
        .take(1)
        .collect()
}
