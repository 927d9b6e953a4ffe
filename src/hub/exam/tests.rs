use std::collections::HashSet;

use fastrand::Rng;

use super::*;
use crate::game::computer::{Computer, Level};

fn examine(mut answer: impl FnMut(Board) -> Option<Square>) -> ExamReport {
    let (mut exam, mut game) = (Exam::new(None), Game::default());
    loop {
        let board = game.board();
        match board.outcome() {
            Some(outcome) if exam.advance(game, outcome) => game = Game::default(),
            Some(_) => return exam.report(),
            None if board.turn() == exam.mark() => {
                let square = answer(board).unwrap();
                exam.note_answer(game, square);
                game.play(square).unwrap();
            }
            None => drop(game.play(exam.choose(board).unwrap()).unwrap()),
        }
    }
}

/// The same dice at each move make any level play alike every time.
fn alike(level: Level) -> impl Fn(Board) -> Option<Square> {
    move |board| Computer { level, rng: Rng::with_seed(1) }.choose(board)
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
    let ExamReport { score, positions, mistakes, shortest_loss, .. } = examine(alike(Level::Rules));
    assert_eq!(score, Score { won: 80 + 350, drawn: 14 + 127, lost: 12 });
    assert_eq!((mistakes, positions), (7, 314));
    let (mark, loss) = shortest_loss.unwrap();
    assert_eq!(mark, Mark::O);
    assert_eq!(loss.moves().map(Square::digit).collect::<String>(), "1583794");
}

#[test]
fn a_player_who_rolls_dice_still_finishes() {
    for seed in 0..10 {
        let mut computer = Computer { level: Level::Random, rng: Rng::with_seed(seed) };
        assert!(examine(|board| computer.choose(board)).score.games() <= 384 + 945);
    }
}

/// What best play gives the side to move: 1, 0 or -1. It shares nothing with the solver.
fn value(board: Board, known: &mut HashMap<Board, i8>) -> i8 {
    if let Some(&value) = known.get(&board) {
        return value;
    }
    let value = match board.outcome() {
        Some(Outcome::Draw) => 0,
        Some(Outcome::Won(_)) => -1,
        None => board.free().iter().map(|square| -value(board.after(square), known)).max().unwrap(),
    };
    known.insert(board, value);
    value
}

fn grade_of(board: Board, square: Square, known: &mut HashMap<Board, i8>) -> Grade {
    match (value(board, known), -value(board.after(square), known)) {
        (0 | 1, -1) => Grade::Beatable,
        (1, 0) => Grade::Safe,
        _ => Grade::Perfect,
    }
}

/// Examines a player, checks the report against all that the player was heard to answer, and
/// returns the report.
fn examine_and_check(mut answer: impl FnMut(Board) -> Option<Square>) -> ExamReport {
    let (mut heard, mut known) = (HashMap::<Board, HashSet<u8>>::new(), HashMap::new());
    let mut worst = (Grade::Perfect, Reverse(0));
    let report = examine(|board| {
        let square = answer(board)?;
        heard.entry(board).or_default().insert(square.number());
        let grade = grade_of(board, square, &mut known);
        worst = worst.max((grade, Reverse(board.moves_made())));
        Some(square)
    });
    let varied = heard.values().filter(|squares| squares.len() > 1).count();
    assert_eq!((report.grade, report.varied as usize), (worst.0, varied));
    assert_eq!(report.worst_mistake.is_some(), report.grade != Grade::Perfect);
    if let Some(WorstMistake { after, played, better }) = report.worst_mistake {
        let board = after.board();
        assert!(heard[&board].contains(&played.number()));
        assert_eq!((grade_of(board, played, &mut known), Reverse(board.moves_made())), worst);
        let is_best = |&square: &Square| grade_of(board, square, &mut known) == Grade::Perfect;
        assert_eq!(better, board.free().iter().filter(is_best).collect());
    }
    report
}

#[test]
fn a_player_who_answers_alike_is_beatable_just_if_some_line_beats_it() {
    for &level in <Level as strum::VariantArray>::VARIANTS {
        let mut tree = Score::default();
        for side in Mark::BOTH {
            whole_tree(level, side, Board::default(), &mut tree);
        }
        let report = examine_and_check(alike(level));
        assert_eq!((report.grade == Grade::Beatable, report.varied), (tree.lost > 0, 0), "{level}");

        let mut rolling = Computer { level, rng: Rng::with_seed(2) };
        examine_and_check(|board| rolling.choose(board));
    }
}

#[test]
fn a_player_who_only_throws_away_wins_is_safe() {
    let mut known = HashMap::new();
    let report = examine_and_check(|board| {
        board.free().iter().find(|&square| value(board.after(square), &mut known) <= 0)
    });
    assert_eq!((report.grade, report.score.lost), (Grade::Safe, 0));
}

#[test]
fn one_bad_answer_makes_a_player_beatable_although_it_loses_no_game() {
    // It answers X in the centre at an edge, once, when the examiner is not about to punish that.
    let centre = Board::default().after(Square::new(5).unwrap());
    let escapes = (0..12).map(|blunder_at| {
        let mut visits = 0..;
        examine_and_check(|board| {
            let blunders = board == centre && visits.next() == Some(blunder_at);
            if blunders { Square::new(2) } else { alike(Level::Perfect)(board) }
        })
    });
    let escapes: Vec<_> = escapes.filter(|report| report.score.lost == 0).collect();
    assert!(!escapes.is_empty());
    assert!(escapes.iter().all(|report| report.grade == Grade::Beatable && report.varied > 0));
}
