use super::*;
use crate::game::ByMark;
use crate::hub::testing::Parts;
use crate::hub::{Place, Room, RoomKind};
use crate::protocol::{Farewell, LoginKey};

fn name(text: &str) -> Name {
    Name::parse(text).unwrap()
}

fn register(parts: &mut Parts, id: PlayerId, text: &str) -> LoginKey {
    let mut access = parts.access();
    access.register(id, Some(name(text))).unwrap();
    let (new, is_saved) = access.records.next_settled_key().unwrap();
    let key = new.key;
    access.settle_key(new, is_saved);
    key
}

/// The first two are playing in room lunch, and the first is cut off.
fn with_a_held_seat() -> (Parts, [PlayerId; 3]) {
    let (mut parts, guests @ [x, o, _]) = Parts::with_guests();
    let kind = RoomKind::Friends(name("lunch"));
    let room = parts.rooms.add(|id| Room::new(id, kind, ByMark { x, o }, None));
    for id in [x, o] {
        parts.players.put(id, Place::Seat(room));
    }
    let access = parts.access();
    access.codes.issue(x, access.players);
    parts.sessions.close(x, Farewell::Silent);
    (parts, guests)
}

#[test]
fn a_key_claims_the_player_who_has_its_account() {
    let (mut parts, [ada, guest]) = Parts::with_guests();
    let key = register(&mut parts, ada, "ada");
    let mut access = parts.access();
    assert_eq!(access.rename(guest, name("ADA")), Err(Refusal::NameRegistered));
    assert_eq!(access.unregister(guest, key), Err(Refusal::NotLoggedIn));
    let account = access.unlock(key).unwrap();
    assert_eq!(access.log_in(guest, account), Some(Claim { owner: ada, proof: Proof::Key }));
    assert_eq!(access.log_in(ada, account), None);
}

#[test]
fn a_room_s_name_opens_a_seat_only_to_a_guest_and_never_a_host_s() {
    let (mut parts, [_, _, stranger]) = with_a_held_seat();
    let held = Err(Refusal::RoomHeld(name("lunch")));
    assert_eq!(parts.access().claim_held_seat(stranger, &name("lunch"), true), held);
    register(&mut parts, stranger, "alan");
    assert_eq!(parts.access().claim_held_seat(stranger, &name("lunch"), false), held);
}

#[test]
fn the_first_code_gives_back_the_first_name_and_ends_the_sitter_s_code() {
    let (mut parts, [seat, _, stranger]) = with_a_held_seat();
    let mut access = parts.access();
    let first_code = access.codes.of(seat).unwrap();
    assert_eq!(access.claim_held_seat(stranger, &name("lunch"), false).unwrap().owner, seat);
    let sitters_code = access.codes.of(seat).unwrap();
    access.rename(seat, name("mallory")).unwrap();

    assert_eq!(access.redeem(seat, first_code).owner, seat);
    assert_eq!(access.players.name(seat), Name::guest(1));
    assert_eq!(access.codes.owner(sitters_code, access.players), None);
}
