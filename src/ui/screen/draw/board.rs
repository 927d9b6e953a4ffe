//! The board, in the largest of five sizes that fits.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Span;

use super::{FAINT, Frame, STRONG, centred, columns, rows, style_of};
use crate::game::{ByMark, Square};
use crate::ui::screen::controls::Action;
use crate::ui::screen::focus::{Focus, Focused};
use crate::ui::view::GameView;

/// How large a square is, and how the marks look in it.
pub struct Size {
    width: u16,
    height: u16,
    marks: ByMark<&'static [&'static str]>,
}

/// The largest first.
#[rustfmt::skip]
pub const SIZES: [Size; 5] = [
    Size { width: 21, height: 9, marks: ByMark {
        x: &["▄▄▄       ▄▄▄",
             " ▀██▄   ▄██▀ ",
             "   ▀██▄██▀   ",
             "     ███     ",
             "   ▄██▀██▄   ",
             " ▄██▀   ▀██▄ ",
             "▀▀▀       ▀▀▀"],
        o: &["    ▄▄▄▄▄    ",
             " ▄██▀▀▀▀▀██▄ ",
             "▄█▀       ▀█▄",
             "██         ██",
             "▀█▄       ▄█▀",
             " ▀██▄▄▄▄▄██▀ ",
             "    ▀▀▀▀▀    "],
    } },
    Size { width: 11, height: 5, marks: ByMark {
        x: &["▀█▄ ▄█▀",
             "  ███  ",
             "▄█▀ ▀█▄"],
        o: &["▄█▀▀▀█▄",
             "██   ██",
             "▀█▄▄▄█▀"],
    } },
    Size { width: 7, height: 3, marks: ByMark {
        x: &["▀▄ ▄▀",
             "  █  ",
             "▄▀ ▀▄"],
        o: &["▄▀▀▀▄",
             "█   █",
             "▀▄▄▄▀"],
    } },
    Size { width: 5, height: 1, marks: ByMark { x: &["X"], o: &["O"] } },
    Size { width: 3, height: 1, marks: ByMark { x: &["X"], o: &["O"] } },
];

impl Size {
    /// The whole board's, with its rules.
    pub fn outer(&self) -> (u16, u16) {
        (3 * self.width + 2, 3 * self.height + 2)
    }
}

impl Frame {
    /// `area` is as large as [`Size::outer`] says.
    pub(super) fn draw_board(&mut self, focus: &Focus, game: &GameView, size: &Size, area: Rect) {
        let (gap, rule) = (" ".repeat(size.width.into()), "─".repeat(size.width.into()));
        let (between, across) = ([&*gap; 3].join("│"), [&*rule; 3].join("┼"));
        for (index, row) in (1..).zip(area.rows()) {
            let text = if index % (size.height + 1) == 0 { &across } else { &between };
            self.put(text.as_str(), row);
        }
        for (index, square) in (0..).zip(Square::all()) {
            let band = rows(area, index / 3 * (size.height + 1), size.height);
            let cell = columns(band, index % 3 * (size.width + 1), size.width);
            self.draw_square(focus, game, size, square, cell);
            self.add_target(cell, Action::Play(square));
        }
    }

    /// The winning line is inverted and the last move has dots, so neither needs colour.
    fn draw_square(
        &mut self,
        focus: &Focus,
        game: &GameView,
        size: &Size,
        square: Square,
        cell: Rect,
    ) {
        let is_pointed_at = focus.focused == Some(Focused::Square(square));
        let mut edges = ["", ""].map(Span::raw);
        if let Some(mark) = game.board.mark_at(square) {
            let art = size.marks[mark];
            let (width, height) = (art[0].chars().count(), art.len());
            let place =
                centred(cell, width.try_into().unwrap_or(0), height.try_into().unwrap_or(0));
            let style = style_of(mark);
            for (text, row) in art.iter().zip(place.rows()) {
                self.put(Span::styled(*text, style), row);
            }
            if game.board.winning_squares().contains(square) {
                self.picture.set_style(cell, style.reversed());
            } else if game.last_move.is_some_and(|last| last.square == square) {
                edges = ["•", "•"].map(Stylize::bold);
            }
        } else if game.ending.is_none() {
            if game.hint == Some(square) {
                edges = ["»", "«"].map(Stylize::bold);
            }
            let style = if is_pointed_at || game.hint == Some(square) { STRONG } else { FAINT };
            self.put(Span::styled(square.to_string(), style), centred(cell, 1, 1));
        }

        let middle = centred(cell, cell.width, 1);
        if is_pointed_at {
            edges = ["[", "]"].map(Stylize::bold);
            if game.board.mark_at(square).is_none() {
                self.picture.set_style(centred(middle, 3, 1), STRONG.reversed());
            }
        }
        let [left, right] = edges;
        self.put(left, middle);
        self.put_right(right, middle);
        if is_pointed_at && cell.height > 3 {
            self.draw_box(cell);
        }
    }

    fn draw_box(&mut self, cell: Rect) {
        let line = "━".repeat((cell.width - 2).into());
        for row in cell.rows() {
            self.put("┃", row);
            self.put_right("┃", row);
        }
        self.put(format!("┏{line}┓"), rows(cell, 0, 1));
        self.put(format!("┗{line}┛"), rows(cell, cell.height - 1, 1));
    }
}
