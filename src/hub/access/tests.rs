use super::*;
use crate::hub::testing::Fixture;
use crate::protocol::{LoginKey, Name, Refusal};

fn name(text: &str) -> Name {
    Name::parse(text).unwrap()
}

fn register(parts: &mut Fixture, id: PlayerId, text: &str) -> LoginKey {
    let mut access = parts.access();
    access.register(id, Some(name(text))).unwrap();
    let (new, is_saved) = access.records.next_settled_key().unwrap();
    let key = new.key;
    access.settle_key(new, is_saved);
    key
}

#[test]
fn a_key_claims_the_player_who_has_its_account() {
    let (mut parts, [ada, guest]) = Fixture::with_guests();
    let key = register(&mut parts, ada, "ada");
    let mut access = parts.access();
    assert_eq!(access.rename(guest, name("ADA")), Err(Refusal::NameRegistered));
    assert_eq!(access.unregister(guest, key), Err(Refusal::NotLoggedIn));
    let account = access.unlock(key).unwrap();
    assert_eq!(access.log_in(guest, account), Some(Claim { owner: ada, proof: Proof::Key }));
    assert_eq!(access.log_in(ada, account), None);
}
