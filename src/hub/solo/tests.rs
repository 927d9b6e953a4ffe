use fastrand::Rng;

use super::*;
use crate::game::computer::Level;
use crate::hub::testing::Parts;

fn square(number: u8) -> Square {
    Square::new(number).unwrap()
}

fn begin(opponent: Opponent) -> (SoloGame, Parts, PlayerId) {
    let ((mut parts, [ada]), mut solo) = (Parts::with_guests(), SoloGame::new(opponent));
    solo.begin(&mut parts.table(ada));
    (solo, parts, ada)
}

#[test]
fn the_computer_opens_and_replies_and_undo_never_takes_its_opening_back() {
    let computer = Computer { level: Level::Rules, dice: Rng::with_seed(1) };
    let (mut solo, mut parts, ada) = begin(Opponent::Computer(computer, Mark::X));
    assert!(parts.told(ada).starts_with("Computer plays 5."));
    let table = &mut parts.table(ada);
    assert_eq!(solo.play(square(5), table).err(), Some(Refusal::SquareTaken));
    assert!(solo.play(square(1), table).unwrap().is_none());
    assert_eq!((solo.undo(table), solo.undo(table)), (Ok(()), Err(Refusal::NothingToUndo)));
    assert_eq!((solo.game().to_string(), table.stats.moves), ("5".into(), 3));
    assert!(solo.leave(table).unwrap().is_void);
}

#[test]
fn a_game_that_was_played_out_ends_only_once() {
    let (mut solo, mut parts, ada) = begin(Opponent::HotSeat);
    let table = &mut parts.table(ada);
    let ends = [1, 4, 2, 5, 3].map(|number| solo.play(square(number), table).unwrap().is_some());
    assert_eq!(ends, [false, false, false, false, true]);
    assert!(matches!(solo.go_on(table), Sequel::Nothing) && solo.leave(table).is_none());
    assert!(parts.told(ada).ends_with("X wins.\n"));
}

#[test]
fn an_exam_goes_from_game_to_game_with_no_help_until_its_report() {
    let (mut solo, mut parts, ada) = begin(Opponent::Examiner(Box::new(Exam::new(None))));
    let table = &mut parts.table(ada);
    assert_eq!([solo.hint(table), solo.undo(table)], [const { Err(Refusal::NotInAnExam) }; 2]);
    let mut computer = Computer { level: Level::Rules, dice: Rng::with_seed(1) };
    let report = loop {
        if solo.play(computer.choose(solo.game().board()).unwrap(), table).unwrap().is_some()
            && let Sequel::Report(report, _) = solo.go_on(table)
        {
            break report;
        }
    };
    assert_eq!((report.score.games(), report.score.lost), (583, 12));
    let told = parts.told(ada);
    assert!(told.contains("Exam game 583. You are O.") && !told.contains("Exam game 584."));
}
