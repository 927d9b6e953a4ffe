//! A position: who holds which squares.

use super::{ByMark, Mark, Outcome, Square, Squares};

/// A position. Whose turn it is follows from the marks on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board(ByMark<Squares>);

/// A line that lacks one mark, and the free square that completes it.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub line: Squares,
    pub square: Square,
}

impl Board {
    pub fn held_by(self, mark: Mark) -> Squares {
        self.0[mark]
    }

    pub fn free(self) -> Squares {
        Squares::ALL.without(self.0.x).without(self.0.o)
    }

    pub fn mark_at(self, square: Square) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.held_by(mark).contains(square))
    }

    pub fn moves_made(self) -> usize {
        self.0.x.len() + self.0.o.len()
    }

    pub fn turn(self) -> Mark {
        if self.moves_made().is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    /// The position after the side to move takes `square`, which must be free.
    /// [`Game::play`](super::Game::play) is the checked way in.
    pub fn after(mut self, square: Square) -> Self {
        let mark = self.turn();
        self.0[mark] = self.0[mark].with(square);
        self
    }

    pub fn outcome(self) -> Option<Outcome> {
        if self.completed_lines().next().is_some() {
            Some(Outcome::Won(self.turn().other()))
        } else {
            self.free().is_empty().then_some(Outcome::Draw)
        }
    }

    /// The squares of the winning line, or of both if the last move made two.
    pub fn winning_squares(self) -> Squares {
        self.completed_lines().flat_map(Squares::iter).collect()
    }

    /// Every line that `mark` could complete in one move.
    pub fn threats(self, mark: Mark) -> impl Iterator<Item = Threat> {
        Squares::LINES.into_iter().filter_map(move |line| {
            let missing = line.without(self.held_by(mark));
            let square = missing.first()?;
            (missing.len() == 1 && self.free().contains(square)).then_some(Threat { line, square })
        })
    }

    /// Play stops at the first line, so only the last mover can have one.
    fn completed_lines(self) -> impl Iterator<Item = Squares> {
        let held = self.held_by(self.turn().other());
        Squares::LINES.into_iter().filter(move |&line| held.includes(line))
    }
}

#[cfg(test)]
impl Board {
    /// Every position that legal play can reach.
    pub fn reachable() -> std::collections::HashSet<Self> {
        let mut seen = std::collections::HashSet::new();
        let mut pending = vec![Self::default()];
        while let Some(board) = pending.pop() {
            if seen.insert(board) && board.outcome().is_none() {
                pending.extend(board.free().iter().map(|square| board.after(square)));
            }
        }
        seen
    }

    /// Every reachable position with a move to make.
    pub fn unfinished() -> impl Iterator<Item = Self> {
        Self::reachable().into_iter().filter(|board| board.outcome().is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn position_counts_match_the_known_figures() {
        let boards = Board::reachable();
        let outcomes: Vec<_> = boards.iter().filter_map(|board| board.outcome()).collect();
        let won_by_x = outcomes.iter().filter(|&&end| end == Outcome::Won(Mark::X));

        assert_eq!(boards.len(), 5_478);
        assert_eq!(Board::unfinished().count(), 4_520);
        assert_eq!(outcomes.len(), 958);
        assert_eq!(won_by_x.count(), 626);
    }
}
