//! The board as text, in each style.

use std::fmt::{self, Write};

use anstyle::AnsiColor;

use super::{Settings, Style, Switch};
use crate::game::{Board, Mark, Square};

/// A board as one player likes to see it.
#[derive(Clone, Copy, Debug)]
pub struct Drawing {
    pub board: Board,
    pub style: Style,
    pub color: Switch,
}

impl Drawing {
    pub fn new(board: Board, settings: Settings) -> Self {
        Self { board, style: settings.style, color: settings.color }
    }

    /// Writes the board without a last line end.
    pub fn write(self, f: &mut impl Write) -> fmt::Result {
        let (opening, separators) = self.frame();
        f.write_str(opening)?;
        for (square, separator) in Square::all().zip(separators) {
            self.write_square(f, square)?;
            f.write_str(separator)?;
        }
        Ok(())
    }

    /// The text before the first square, and the text after each of the nine.
    fn frame(self) -> (&'static str, &'static [&'static str; 9]) {
        const BAR: &str = " | ";
        const RULE: &str = "\n---+---+---\n ";
        match self.style {
            Style::Grid => (" ", &[BAR, BAR, RULE, BAR, BAR, RULE, BAR, BAR, ""]),
            Style::Keyed => ("", &[" ", " ", " 1 2 3\n", " ", " ", " 4 5 6\n", " ", " ", " 7 8 9"]),
            Style::Line => ("Board: ", &[" ", " ", ", ", " ", " ", ", ", " ", " ", ""]),
        }
    }

    fn write_square(self, f: &mut impl Write, square: Square) -> fmt::Result {
        match self.board.mark_at(square) {
            None if self.style == Style::Keyed => f.write_char('_'),
            None => f.write_char(square.digit()),
            Some(mark) if self.color == Switch::Off => f.write_char(mark.letter()),
            Some(mark) => {
                let paint = self.paint(mark, square);
                write!(f, "{paint}{mark}{paint:#}")
            }
        }
    }

    /// The winning line is inverted, so that it stands out without telling hues apart.
    fn paint(self, mark: Mark, square: Square) -> anstyle::Style {
        let hue = match mark {
            Mark::X => AnsiColor::Red,
            Mark::O => AnsiColor::Cyan,
        };
        let paint = hue.on_default().bold();
        if self.board.winning_squares().contains(square) { paint.invert() } else { paint }
    }
}
