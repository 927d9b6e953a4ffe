//! The board as text, in each style.

use std::fmt::{self, Write};

use anstyle::AnsiColor;

use crate::game::{Board, Mark, Square};
use crate::protocol::{Settings, Style, Switch};

pub fn write(out: &mut String, board: Board, settings: Settings) -> fmt::Result {
    let (opening, separators) = frame(settings.style);
    out.push_str(opening);
    for (square, separator) in Square::all().zip(separators) {
        match board.mark_at(square) {
            None if settings.style == Style::Keyed => out.push('_'),
            None => out.push(square.digit()),
            Some(mark) if settings.color == Switch::Off => out.push(mark.letter()),
            Some(mark) => {
                let paint = paint(mark, board.winning_squares().contains(square));
                write!(out, "{paint}{mark}{paint:#}")?;
            }
        }
        out.push_str(separator);
    }
    writeln!(out)
}

/// The text before the first square, and the text after each of the nine.
fn frame(style: Style) -> (&'static str, &'static [&'static str; 9]) {
    const BAR: &str = " | ";
    const RULE: &str = "\n---+---+---\n ";
    match style {
        Style::Grid => (" ", &[BAR, BAR, RULE, BAR, BAR, RULE, BAR, BAR, ""]),
        Style::Keyed => ("", &[" ", " ", " 1 2 3\n", " ", " ", " 4 5 6\n", " ", " ", " 7 8 9"]),
        Style::Line => ("Board: ", &[" ", " ", ", ", " ", " ", ", ", " ", " ", ""]),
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
