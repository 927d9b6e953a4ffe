use super::*;
use crate::hub::testing::Parts;
use crate::protocol::{Answer, Refusal};

const MINUTE: Option<Duration> = Some(Duration::from_secs(60));

fn strangers() -> (Room, Parts, [PlayerId; 2]) {
    let (mut parts, [x, o]) = Parts::with_guests();
    let (id, seats) = (slotmap::KeyData::from_ffi(1).into(), ByMark { x, o });
    let mut room = Room::new(id, RoomKind::Strangers, seats, MINUTE, &mut parts.players);
    room.begin(&mut parts.players, &mut parts.deadlines, &mut parts.codes);
    (room, parts, [x, o])
}

fn play(room: &mut Room, parts: &mut Parts, squares: &[u8]) -> Option<GameEnd> {
    squares.iter().fold(None, |_, &square| {
        let (mover, answer) = (room.mover(), Answer::Digit(square));
        room.play(mover, answer, &mut parts.players, &mut parts.deadlines).unwrap()
    })
}

#[test]
fn a_rematch_swaps_the_marks_and_the_tally_follows_the_people() {
    let (mut room, mut parts, [ada, grace]) = strangers();
    for [x, o] in [[ada, grace], [grace, ada], [ada, grace]] {
        let resigned = room.resign(o, &mut parts.players, &mut parts.deadlines);
        assert_eq!(resigned.err(), Some(Refusal::NotYourTurn));
        assert_eq!(
            play(&mut room, &mut parts, &[1, 4, 2, 5, 3]).unwrap().ending.winner(),
            Some(Mark::X)
        );
        for asker in [x, x, o] {
            assert!(!room.is_playing());
            room.ask_rematch(asker, &mut parts.players, &mut parts.deadlines, &mut parts.codes);
        }
    }
    assert!(parts.told(grace).contains("guest1 2, guest2 1, draws 0."));
}

#[test]
fn the_clock_warns_the_mover_and_then_closes_the_room() {
    let (mut room, mut parts, [ada, grace]) = strangers();
    assert!(play(&mut room, &mut parts, &[5, 1]).is_none());
    assert_eq!([parts.wait(49), parts.wait(1)], [None, Some(Timer::Clock(room.id))]);
    assert!(room.ring_clock(&mut parts.players, &mut parts.deadlines).is_none());
    assert!(parts.told(ada).ends_with("10 seconds left to move.\n"));

    assert_eq!(parts.wait(10), Some(Timer::Clock(room.id)));
    let end = room.ring_clock(&mut parts.players, &mut parts.deadlines).unwrap();
    assert_eq!((end.ending, end.is_void), (Ending::OutOfTime(Mark::X), false));
    assert!(room.is_closed() && matches!(parts.players[grace].place(), Place::Pause));
}

#[test]
fn leaving_is_void_while_the_other_seat_is_held_and_no_second_seat_is() {
    let (mut room, mut parts, [ada, grace]) = strangers();
    assert!(play(&mut room, &mut parts, &[5, 1]).is_none());
    assert_eq!(room.hold_time(ada, MINUTE, &parts.players), MINUTE);
    parts.cut_off(ada);
    assert_eq!(room.hold_time(grace, MINUTE, &parts.players), None);
    assert!(room.leave(grace, &mut parts.players, &mut parts.deadlines).unwrap().is_void);
}
