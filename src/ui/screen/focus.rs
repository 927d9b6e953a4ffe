//! Where the player's attention is. It is the terminal's own, and no part of the view.

use crate::game::Square;
use crate::ui::view::{Page, View};

#[derive(Default)]
pub struct Focus {
    pub page: Page,
    pub spot: Option<Spot>,
    /// The mouse is the terminal's own for now, so that text can be selected.
    pub is_selecting: bool,
    /// How many rows of the standings have been scrolled past.
    pub rows_passed: usize,
}

/// What Enter would pick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Choice(usize),
    Square(Square),
}

impl Focus {
    pub fn open(&mut self, page: Page, view: &View) {
        (self.page, self.rows_passed) = (page, 0);
        self.spot = view.offer(page).usual.map(Spot::Choice);
    }

    pub fn leave_a_choice_that_has_gone(&mut self, view: &View) {
        let has_gone = |index| index >= view.offer(self.page).choices.len();
        self.spot.take_if(|spot| matches!(*spot, Spot::Choice(index) if has_gone(index)));
    }

    /// Follows an arrow, over the board and down to the choices. The first only shows the spot.
    pub fn point(&mut self, down: i8, right: i8, view: &View) {
        let board = view.running_board().filter(|_| view.is_playing() && self.page == Page::Now);
        let count = view.offer(self.page).choices.len();
        self.spot = match (self.spot, board) {
            (Some(Spot::Square(square)), _) => match square.neighbour(down, right) {
                None if down > 0 => Some(Spot::Choice(0)),
                neighbour => neighbour.or(Some(square)).map(Spot::Square),
            },
            (spot, Some(board)) if spot.is_none() || down < 0 => {
                let centre = Square::new(5).filter(|&centre| board.free().contains(centre));
                centre.or(board.free().first()).map(Spot::Square)
            }
            (Some(Spot::Choice(index)), _) => {
                let next =
                    if down + right > 0 { index + 1 } else { index + count.saturating_sub(1) };
                next.checked_rem(count).map(Spot::Choice)
            }
            (None, _) => Some(Spot::Choice(0)),
        };
    }

    pub fn scroll_standings(&mut self, rows: isize, view: &View) {
        let count = view.standings().map_or(0, |standings| standings.rows.len());
        self.rows_passed =
            self.rows_passed.saturating_add_signed(rows).min(count.saturating_sub(1));
    }
}
