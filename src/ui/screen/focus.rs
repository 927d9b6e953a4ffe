//! Where the player's attention is. It is the terminal's own, and no part of the view.

use crate::game::Square;
use crate::ui::view::{Dialog, View};

#[derive(Default)]
pub struct Focus {
    pub dialog: Dialog,
    pub focused: Option<Focused>,
    /// The mouse is the terminal's own for now, so that text can be selected.
    pub is_selecting: bool,
    /// How many rows of the standings have been scrolled past.
    pub rows_passed: usize,
}

/// What Enter would pick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focused {
    Choice(usize),
    Square(Square),
}

impl Focus {
    pub fn open(&mut self, dialog: Dialog, view: &View) {
        (self.dialog, self.rows_passed) = (dialog, 0);
        self.focused = view.offer(dialog).usual.map(Focused::Choice);
    }

    pub fn leave_a_choice_that_has_gone(&mut self, view: &View) {
        let has_gone = |index| index >= view.offer(self.dialog).choices.len();
        self.focused
            .take_if(|focused| matches!(*focused, Focused::Choice(index) if has_gone(index)));
    }

    /// Follows an arrow, over the board and down to the choices. The first only shows the spot.
    pub fn point(&mut self, down: i8, right: i8, view: &View) {
        let board =
            view.running_board().filter(|_| view.is_playing() && self.dialog == Dialog::Now);
        let count = view.offer(self.dialog).choices.len();
        self.focused = match (self.focused, board) {
            (Some(Focused::Square(square)), _) => match square.neighbour(down, right) {
                None if down > 0 => Some(Focused::Choice(0)),
                neighbour => neighbour.or(Some(square)).map(Focused::Square),
            },
            (focused, Some(board)) if focused.is_none() || down < 0 => {
                let centre = Square::new(5).filter(|&centre| board.free().contains(centre));
                centre.or(board.free().first()).map(Focused::Square)
            }
            (Some(Focused::Choice(index)), _) => {
                let next =
                    if down + right > 0 { index + 1 } else { index + count.saturating_sub(1) };
                next.checked_rem(count).map(Focused::Choice)
            }
            (None, _) => Some(Focused::Choice(0)),
        };
    }

    pub fn scroll_standings(&mut self, rows: isize, view: &View) {
        let count = view.standings().map_or(0, |standings| standings.rows.len());
        self.rows_passed =
            self.rows_passed.saturating_add_signed(rows).min(count.saturating_sub(1));
    }
}
