use fastrand::Rng;

use super::*;
use crate::game::computer::Level;
use crate::hub::testing::Fixture;

fn square(number: u8) -> Square {
    Square::new(number).unwrap()
}

fn begin(opponent: Opponent) -> (SoloGame, Fixture, PlayerId) {
    let ((mut parts, [ada]), mut solo) = (Fixture::with_guests(), SoloGame::new(opponent));
    solo.begin(&mut parts.solo_context(ada));
    (solo, parts, ada)
}

#[test]
fn the_computer_opens_and_replies_and_undo_never_takes_its_opening_back() {
    let computer = Computer { level: Level::Rules, rng: Rng::with_seed(1) };
    let (mut solo, mut parts, ada) = begin(Opponent::Computer(computer, Mark::X));
    assert!(parts.told(ada).starts_with("Computer plays 5."));
    let cx = &mut parts.solo_context(ada);
    assert_eq!(solo.play(square(5), cx).err(), Some(Refusal::SquareTaken));
    assert!(solo.play(square(1), cx).unwrap().is_none());
    assert_eq!((solo.undo(cx), solo.undo(cx)), (Ok(()), Err(Refusal::NothingToUndo)));
    assert_eq!((solo.game().to_string(), cx.stats.moves), ("5".into(), 3));
    assert!(solo.leave(cx).unwrap().is_void);
}

#[test]
fn a_game_that_was_played_out_ends_only_once() {
    let (mut solo, mut parts, ada) = begin(Opponent::HotSeat);
    let cx = &mut parts.solo_context(ada);
    let ends = [1, 4, 2, 5, 3].map(|number| solo.play(square(number), cx).unwrap().is_some());
    assert_eq!(ends, [false, false, false, false, true]);
    assert!(matches!(solo.advance(cx), AfterGame::Nothing) && solo.leave(cx).is_none());
    assert!(parts.told(ada).ends_with("X wins.\n"));
}

#[test]
fn an_exam_goes_from_game_to_game_with_no_help_until_its_report() {
    let (mut solo, mut parts, ada) = begin(Opponent::Examiner(Box::new(Exam::new(None))));
    let cx = &mut parts.solo_context(ada);
    assert_eq!([solo.hint(cx), solo.undo(cx)], [const { Err(Refusal::NotInAnExam) }; 2]);
    let mut computer = Computer { level: Level::Rules, rng: Rng::with_seed(1) };
    let report = loop {
        if solo.play(computer.choose(solo.game().board()).unwrap(), cx).unwrap().is_some()
            && let AfterGame::Report(report, _) = solo.advance(cx)
        {
            break report;
        }
    };
    assert_eq!((report.score.games(), report.score.lost), (583, 12));
    let told = parts.told(ada);
    assert!(told.contains("Exam game 583. You are O.") && !told.contains("Exam game 584."));
}
