use std::time::SystemTime;

use super::*;
use crate::hub::testing::Fixture;

/// Hosted by the first guest, and begun with the other two.
fn cup() -> (Tournament, Fixture, [PlayerId; 3]) {
    let (mut parts, guests @ [host, entrants @ ..]) = Fixture::with_guests::<3>();
    let (id, name) = (slotmap::KeyData::from_ffi(1).into(), Name::parse("cup").unwrap());
    let mut cup = Tournament::new(id, name, REST, host, None);
    for player in guests {
        parts.players.put(player, Place::Tournament(id));
    }
    for id in entrants {
        let too_soon = cup.require_ready_to_start();
        assert_eq!((too_soon, cup.require_open_place()), (Err(Refusal::TooFewEntrants), Ok(())));
        cup.enter(id, &mut parts.cx());
    }
    cup.start(StandingsKey { first_id: 1, started: SystemTime::UNIX_EPOCH }, &mut parts.cx());
    (cup, parts, guests)
}

/// Plays the game that is due, in which `loser` runs out of time.
fn stall(cup: &mut Tournament, parts: &mut Fixture, loser: PlayerId) {
    let seats = cup.poll_game().unwrap();
    let ending = Ending::OutOfTime(if seats.x == loser { Mark::X } else { Mark::O });
    cup.record(seats, ending, &mut parts.cx());
}

#[test]
fn people_rest_between_games_and_two_timeouts_in_a_row_withdraw() {
    let (mut cup, mut parts, [host, ada, _]) = cup();
    assert_eq!(cup.require_open_place(), Err(Refusal::TournamentBegun(cup.name.clone())));
    stall(&mut cup, &mut parts, ada);
    assert_eq!((cup.poll_game(), parts.wait(2)), (None, None));
    while let Some(Timer::Rest(id)) = parts.wait(1) {
        cup.update_attendance(id, &parts.cx());
    }
    stall(&mut cup, &mut parts, ada);
    assert!(parts.told(ada).ends_with("You ran out of time twice, so you are out of cup.\n"));

    assert!(cup.is_over() && cup.finish(&mut parts.cx()).is_some());
    assert!(parts.told(host).starts_with("cup is over.\n1. guest3 4 (2 won"));
}

#[test]
fn only_the_first_q_just_after_a_game_is_ignored() {
    let (mut cup, mut parts, [_, ada, grace]) = cup();
    stall(&mut cup, &mut parts, ada);
    for (id, seconds, is_still_in) in [(ada, 2, true), (ada, 0, false), (grace, 1, false)] {
        parts.wait(seconds);
        cup.back_out(id, &mut parts.cx());
        assert_eq!(cup.has_entrant(id), is_still_in);
    }
}
