//! The hub's side of a store: loading, handing over changes, and the last save.

use std::time::{Instant, UNIX_EPOCH};

use super::records::StoreState;
use super::{Changes, Hub, Saved, SessionId};

impl Hub {
    /// Takes in what a store held, before anyone connects. From here on the driver must
    /// call [`Hub::poll_changes`] and save what it returns.
    pub fn handle_load(&mut self, mut saved: Saved, now: Instant) {
        self.step(now, |hub| {
            hub.records.load(&mut saved);
            // Turn ids start at the time in microseconds, so they never repeat an earlier run's.
            let age = hub.deadlines.wall_time().duration_since(UNIX_EPOCH).unwrap_or_default();
            hub.last_turn = age.as_secs() * 1_000_000 + u64::from(age.subsec_micros());
            hub.bans = saved.bans.into_iter().collect();
            // With no seats held there are no codes, so a saved game would be of no use.
            if hub.config.timing.resume.is_some() {
                hub.rooms.start_noting_changes();
            }
            for room in &saved.rooms {
                hub.restore_room(room);
            }
        });
    }

    /// What has changed since the last call.
    pub fn poll_changes(&mut self) -> Changes {
        let mut changes = self.records.take_changes();
        let rooms = self.rooms.take_changed().into_iter().map(|id| (id, self.saved_room(id)));
        self.rooms.note_saved(rooms.collect(), &mut changes);
        self.tournaments.take_changes(&mut changes);
        changes.bans = self.bans.take_changes(self.deadlines.wall_time());
        changes
    }

    /// Says whether all the changes that were polled are saved. While a store is failing, play
    /// goes on but no account is made, rekeyed or ended.
    pub fn handle_save(&mut self, was_saved: bool, now: Instant) {
        if self.records.are_kept() {
            let state = if was_saved { StoreState::Saving } else { StoreState::Failing };
            self.step(now, |hub| hub.records.set_store(state));
        }
    }

    /// Whether the answer to a session's last request holds a key that is not saved yet. The
    /// driver must pass on no other request of its until its next status.
    pub fn is_awaiting_save(&self, session: SessionId) -> bool {
        self.records.is_making_key_for(session)
    }

    /// Comes straight after the last changes were polled, and before [`Hub::handle_shutdown`].
    /// If they were saved, so were the running games, whose players are sent off to resume.
    pub fn handle_last_save(&mut self, was_saved: bool, now: Instant) {
        self.step(now, |hub| {
            hub.records.set_store(StoreState::Closed);
            if was_saved && hub.config.timing.resume.is_some() {
                for room in hub.rooms.ids() {
                    hub.suspend(room);
                }
            }
        });
    }

    /// How many finished games, exams and tournaments were dropped while the store was failing.
    pub fn dropped_games(&self) -> u64 {
        self.records.dropped()
    }
}

/// A saved seat belongs to whichever account has its name, so an old name must not stay on it.
#[test]
fn a_seat_is_saved_again_if_its_game_began_while_a_key_was_being_saved() {
    use crate::protocol::{Command, Name, Request};

    let (now, name) = (Instant::now(), |text| Name::parse(text).unwrap());
    let mut hub = Hub::new(crate::Config::default(), now);
    hub.handle_load(Saved::default(), now);
    let [ada, friend] = [(); 2].map(|()| hub.handle_connect(None, now));
    for (session, command) in [
        (ada, Command::Name(name("ada"))),
        (ada, Command::Join(Some(name("lunch")))),
        (ada, Command::Register(Some(name("grace")))),
        (friend, Command::Join(Some(name("lunch")))),
    ] {
        hub.handle_request(session, Request::Command(command), now);
    }
    let saved_x = |hub: &mut Hub| Some(hub.poll_changes().rooms.pop()?.1?.seats.x.name);
    assert_eq!(saved_x(&mut hub), Some(name("ada")));
    hub.handle_save(true, now);
    assert_eq!(saved_x(&mut hub), Some(name("grace")));
}
