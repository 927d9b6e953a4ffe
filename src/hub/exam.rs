//! The examiner, who leads one player through every line of play.

use std::collections::HashMap;

use crate::computer;
use crate::game::{Board, Game, Mark, Outcome, Score, Square, Verdict};
use crate::protocol::ExamReport;

pub struct Exam {
    /// The player's mark: X, and then O.
    mark: Mark,
    /// The examiner's choice at each of its turns, as "the k-th free square". Kept that way,
    /// the path stays playable even if the player answers differently the next time.
    path: Vec<Choice>,
    score: Score,
    /// Each position that the player has answered, and whether ever badly. At most 4,520.
    positions: HashMap<Board, bool>,
    shortest_loss: Option<(Mark, Game)>,
}

struct Choice {
    index: usize,
    out_of: usize,
}

impl Exam {
    pub fn new() -> Self {
        let (path, score, positions) = Default::default();
        Self { mark: Mark::X, path, score, positions, shortest_loss: None }
    }

    pub fn mark(&self) -> Mark {
        self.mark
    }

    /// Of the game being played, from 1.
    pub fn game_number(&self) -> u64 {
        self.score.games() + 1
    }

    pub fn choose(&mut self, board: Board) -> Option<Square> {
        let turn = board.moves_made() / 2;
        if turn == self.path.len() {
            self.path.push(Choice { index: 0, out_of: board.free().len() });
        }
        board.free().iter().nth(self.path.get(turn)?.index)
    }

    pub fn note_answer(&mut self, board: Board, square: Square) {
        *self.positions.entry(board).or_default() |= computer::mistake(board, square).is_some();
    }

    /// Takes note of a finished game, and says whether there is another.
    pub fn advance(&mut self, game: Game, outcome: Outcome) -> bool {
        let (board, verdict) = (game.board(), outcome.verdict_for(self.mark));
        self.score.record(verdict);
        let is_longer = |(_, loss): (_, Game)| loss.board().moves_made() > board.moves_made();
        if verdict == Verdict::Loss && self.shortest_loss.is_none_or(is_longer) {
            self.shortest_loss = Some((self.mark, game));
        }

        // Like an odometer: the last choice that has a successor moves on.
        self.path.truncate(board.held_by(self.mark.other()).len());
        while let Some(Choice { index, out_of }) = self.path.pop() {
            if index + 1 < out_of {
                self.path.push(Choice { index: index + 1, out_of });
                return true;
            }
        }
        std::mem::replace(&mut self.mark, Mark::O) == Mark::X
    }

    pub fn report(&self) -> ExamReport {
        ExamReport {
            score: self.score,
            positions: self.positions.len(),
            mistakes: self.positions.values().filter(|&&was_bad| was_bad).count(),
            shortest_loss: self.shortest_loss,
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::computer::{Computer, Level};

    fn examine(mut answer: impl FnMut(Board) -> Option<Square>) -> ExamReport {
        let (mut exam, mut game) = (Exam::new(), Game::default());
        loop {
            let board = game.board();
            match board.outcome() {
                Some(outcome) if exam.advance(game, outcome) => game = Game::default(),
                Some(_) => return exam.report(),
                None if board.turn() == exam.mark() => {
                    let square = game.play(answer(board).unwrap()).unwrap().square;
                    exam.note_answer(board, square);
                }
                None => drop(game.play(exam.choose(board).unwrap()).unwrap()),
            }
        }
    }

    /// The same dice at each move make any level play alike every time.
    fn alike(level: Level) -> impl Fn(Board) -> Option<Square> {
        move |board| Computer { level, dice: Rng::with_seed(1) }.choose(board)
    }

    fn whole_tree(level: Level, side: Mark, board: Board, score: &mut Score) {
        match board.outcome() {
            Some(outcome) => score.record(outcome.verdict_for(side)),
            None if board.turn() == side => {
                whole_tree(level, side, board.after(alike(level)(board).unwrap()), score);
            }
            None => board
                .free()
                .iter()
                .for_each(|square| whole_tree(level, side, board.after(square), score)),
        }
    }

    #[test]
    fn a_player_who_answers_alike_meets_the_whole_tree_once() {
        for &level in <Level as strum::VariantArray>::VARIANTS {
            let mut expected = Score::default();
            for side in Mark::BOTH {
                whole_tree(level, side, Board::default(), &mut expected);
            }
            let report = examine(alike(level));
            assert_eq!(report.score, expected, "{level}");
            assert_eq!(report.mistakes == 0, level == Level::Perfect);
        }
    }

    #[test]
    fn level_rules_gets_its_known_figures() {
        let ExamReport { score, positions, mistakes, shortest_loss } = examine(alike(Level::Rules));
        assert_eq!(score, Score { won: 80 + 350, drawn: 14 + 127, lost: 12 });
        assert_eq!((mistakes, positions), (7, 314));
        let (mark, loss) = shortest_loss.unwrap();
        assert_eq!(mark, Mark::O);
        assert_eq!(loss.moves().map(Square::digit).collect::<String>(), "1583794");
    }

    #[test]
    fn a_player_who_rolls_dice_still_finishes() {
        for seed in 0..10 {
            let mut computer = Computer { level: Level::Random, dice: Rng::with_seed(seed) };
            assert!(examine(|board| computer.choose(board)).score.games() <= 384 + 945);
        }
    }
}
