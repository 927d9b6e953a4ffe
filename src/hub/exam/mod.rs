//! The examiner, who leads one player through every line of play.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Sitting;
use crate::game::computer;
use crate::game::{Board, Game, Mark, Outcome, Score, Square, Verdict};
use crate::protocol::{ExamReport, Grade, WorstMistake};

pub struct Exam {
    /// Whose marks it goes into, which is settled when it begins.
    pub sitting: Option<Sitting>,
    /// The player's mark: X, and then O.
    mark: Mark,
    /// The examiner's choice at each of its turns, as "the k-th free square". Kept that way,
    /// the path stays playable even if the player answers differently the next time.
    path: Vec<Branch>,
    score: Score,
    /// Each position that the player has answered. There are at most 4,520.
    positions: HashMap<Board, Answers>,
    shortest_loss: Option<(Mark, Game)>,
    worst: Option<(Grade, WorstMistake)>,
}

/// What the player has done at one position.
struct Answers {
    first: Square,
    have_varied: bool,
    worst: Grade,
}

struct Branch {
    index: usize,
    out_of: usize,
}

impl Exam {
    pub fn new(sitting: Option<Sitting>) -> Self {
        let (path, score, positions) = Default::default();
        Self { sitting, mark: Mark::X, path, score, positions, shortest_loss: None, worst: None }
    }

    pub fn mark(&self) -> Mark {
        self.mark
    }

    /// The number of the game being played, from 1.
    pub fn game_number(&self) -> u64 {
        self.score.games() + 1
    }

    pub fn choose(&mut self, board: Board) -> Option<Square> {
        let turn = board.moves_made() / 2;
        if turn == self.path.len() {
            self.path.push(Branch { index: 0, out_of: board.free().len() });
        }
        board.free().iter().nth(self.path.get(turn)?.index)
    }

    pub fn note_answer(&mut self, after: Game, square: Square) {
        let board = after.board();
        let mistake = computer::mistake(board, square);
        let grade = match mistake {
            None => Grade::Perfect,
            Some(mistake) if mistake.after == Verdict::Loss => Grade::Beatable,
            Some(_) => Grade::Safe,
        };
        let first = Answers { first: square, have_varied: false, worst: grade };
        let answers = self.positions.entry(board).or_insert(first);
        answers.have_varied |= square != answers.first;
        answers.worst = answers.worst.max(grade);

        let gravity = |(grade, mistake): (Grade, WorstMistake)| {
            (grade, Reverse(mistake.after.board().moves_made()))
        };
        let this =
            mistake.map(|it| (grade, WorstMistake { after, played: square, better: it.better }));
        if this.map(gravity) > self.worst.map(gravity) {
            self.worst = this;
        }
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
        while let Some(Branch { index, out_of }) = self.path.pop() {
            if index + 1 < out_of {
                self.path.push(Branch { index: index + 1, out_of });
                return true;
            }
        }
        std::mem::replace(&mut self.mark, Mark::O) == Mark::X
    }

    pub fn report(&self) -> ExamReport {
        let grades = || self.positions.values().map(|answers| answers.worst);
        ExamReport {
            score: self.score,
            positions: self.positions.len(),
            mistakes: grades().map(|grade| u32::from(grade != Grade::Perfect)).sum(),
            varied: self.positions.values().map(|answers| u32::from(answers.have_varied)).sum(),
            grade: grades().max().unwrap_or(Grade::Perfect),
            shortest_loss: self.shortest_loss,
            worst_mistake: self.worst.map(|(_, mistake)| mistake),
        }
    }
}
