use super::*;
use crate::hub::testing::Fixture;
use crate::protocol::{Answer, Farewell, Refusal};

const MINUTE: Option<Duration> = Some(Duration::from_secs(60));

fn strangers() -> (Room, Fixture, [PlayerId; 2]) {
    let (mut parts, [x, o]) = Fixture::with_guests();
    let (id, seats) = (slotmap::KeyData::from_ffi(1).into(), ByMark { x, o });
    let mut room = Room::new(id, RoomKind::Strangers, seats, MINUTE);
    for player in [x, o] {
        parts.players.put(player, Place::Seat(id));
    }
    room.begin(&mut parts.cx());
    (room, parts, [x, o])
}

fn play(room: &mut Room, parts: &mut Fixture, squares: &[u8]) -> Option<GameEnd> {
    let play =
        |_, &square| room.play(room.mover(), Answer::Digit(square), &mut parts.cx()).unwrap();
    squares.iter().fold(None, play)
}

#[test]
fn a_rematch_swaps_the_marks_and_the_tally_follows_the_people() {
    let (mut room, mut parts, [ada, grace]) = strangers();
    for [x, o] in [[ada, grace], [grace, ada], [ada, grace]] {
        assert_eq!(room.resign(o, &mut parts.cx()).err(), Some(Refusal::NotYourTurn));
        let end = play(&mut room, &mut parts, &[1, 4, 2, 5, 3]).unwrap();
        assert_eq!(end.ending.winner(), Some(Mark::X));
        for asker in [x, x, o] {
            assert!(!room.is_playing());
            room.ask_rematch(asker, &mut parts.cx());
        }
    }
    assert!(parts.told(grace).contains("guest1 2, guest2 1, draws 0."));
}

#[test]
fn the_clock_warns_the_mover_and_then_closes_the_room() {
    let (mut room, mut parts, [ada, grace]) = strangers();
    assert!(play(&mut room, &mut parts, &[5, 1]).is_none());
    assert_eq!([parts.wait(49), parts.wait(1)], [None, Some(Timer::Clock(room.id))]);
    assert!(room.on_clock_timer(&mut parts.cx()).is_none());
    assert!(parts.told(ada).ends_with("10 seconds left to move.\n"));

    assert_eq!(parts.wait(10), Some(Timer::Clock(room.id)));
    let end = room.on_clock_timer(&mut parts.cx()).unwrap();
    assert_eq!((end.ending, end.is_void), (Ending::OutOfTime(Mark::X), false));
    assert!(room.is_closed() && matches!(parts.players[grace].place(), Place::Pause));
}

#[test]
fn leaving_is_void_while_the_other_seat_is_held() {
    let (mut room, mut parts, [ada, grace]) = strangers();
    assert!(play(&mut room, &mut parts, &[5, 1]).is_none());
    parts.sessions.close(ada, Farewell::Silent);
    assert!(room.leave(grace, &mut parts.cx()).unwrap().is_void);
}
