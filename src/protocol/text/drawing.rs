//! The board as text, in each style.

use anstyle::AnsiColor;

use crate::game::{Board, Mark, Square};
use crate::protocol::{Settings, Style, Switch};

/// Room for the longest of the empty boards.
const MAX_BYTES: usize = 64;

pub fn write(out: &mut String, board: Board, settings: Settings) {
    let (empty, places) = empty_board(settings.style);
    let start = out.len();
    // Every move draws two boards, and bytes can be changed in place where a `String` cannot.
    let text = &mut [0; MAX_BYTES][..empty.len()];
    text.copy_from_slice(empty.as_bytes());
    for (square, &place) in Square::all().zip(places) {
        if let Some(mark) = board.mark_at(square) {
            text[place] = mark.letter() as u8;
        }
    }
    out.push_str(str::from_utf8(text).unwrap_or(empty));

    if settings.color == Switch::On {
        // From the end, so that each insertion leaves the earlier places as they are.
        for (square, &place) in Square::all().zip(places).rev() {
            if let Some(mark) = board.mark_at(square) {
                let paint = paint(mark, board.winning_squares().contains(square));
                out.replace_range(
                    start + place..=start + place,
                    &format!("{paint}{mark}{paint:#}"),
                );
            }
        }
    }
}

/// Its text, and where in that each square is.
fn empty_board(style: Style) -> (&'static str, &'static [usize; 9]) {
    match style {
        Style::Grid => (
            " 1 | 2 | 3\n---+---+---\n 4 | 5 | 6\n---+---+---\n 7 | 8 | 9\n",
            &[1, 5, 9, 24, 28, 32, 47, 51, 55],
        ),
        Style::Keyed => {
            ("_ _ _ 1 2 3\n_ _ _ 4 5 6\n_ _ _ 7 8 9\n", &[0, 2, 4, 12, 14, 16, 24, 26, 28])
        }
        Style::Line => ("Board: 1 2 3, 4 5 6, 7 8 9\n", &[7, 9, 11, 14, 16, 18, 21, 23, 25]),
    }
}

/// The winning line is inverted, so that it stands out without telling hues apart.
fn paint(mark: Mark, is_winning: bool) -> anstyle::Style {
    let hue = match mark {
        Mark::X => AnsiColor::Red,
        Mark::O => AnsiColor::Cyan,
    };
    let paint = hue.on_default().bold();
    if is_winning { paint.invert() } else { paint }
}
