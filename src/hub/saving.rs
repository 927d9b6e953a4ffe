//! The hub's side of a store: loading, handing over changes, and the last save.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::players::Acquaintance;
use super::records::{Changes, Saved, SavedRoom, SavedSeat, StoreState};
use super::room::Room;
use super::{Disconnect, Hub, Place, Player, PlayerId, RoomId, Timer};
use crate::protocol::{Event, Notice};

/// How long a saved seat is held after a restart.
pub const RESTART_HOLD: Duration = Duration::from_secs(10 * 60);

impl Hub {
    /// Takes in what a store held, before anyone connects. From here on the driver must
    /// call [`Hub::poll_changes`] and save what it returns.
    pub fn handle_load(&mut self, saved: Saved, now: Instant, date: SystemTime) {
        self.step(now, |hub| {
            hub.records.journal.store = StoreState::Saving;
            hub.records.journal.set_date(now, date);
            hub.records.journal.last_standing = saved.last_standing;
            // No run sends a million turns a second, so these ids follow all of the last one's.
            hub.last_turn = date
                .duration_since(SystemTime::UNIX_EPOCH)
                .map_or(0, |age| age.as_secs() * 1_000_000 + u64::from(age.subsec_micros()));
            hub.records.bans = saved.bans.into_iter().collect();
            for (id, account) in saved.accounts {
                hub.records.accounts.insert(id, account);
            }
            for ([own, rival], score) in saved.tallies {
                hub.records.tallies.set(own, rival, score);
            }
            for room in saved.rooms {
                hub.restore_room(room);
            }
        });
    }

    /// What has changed since the last call. `date` is the calendar's name for `now`.
    pub fn poll_changes(&mut self, now: Instant, date: SystemTime) -> Changes {
        self.records.journal.set_date(now, date);
        let ids = self.records.journal.take_rooms().into_iter();
        let rooms = ids.map(|id| (id, self.saved_room(id))).collect();
        let mut changes = self.records.take_changes(rooms);
        for id in self.tournaments.ids() {
            let tournament = &mut self.tournaments[id];
            if let Some(key) = tournament.saved_as.filter(|_| mem::take(&mut tournament.is_unsaved))
            {
                changes.standings.push((key, Arc::new(tournament.standings(false))));
            }
        }
        changes
    }

    /// While a store is failing, play goes on but no account is made, rekeyed or ended.
    pub fn handle_store_health(&mut self, is_saving: bool) {
        if self.records.journal.is_kept() {
            self.records.journal.store =
                if is_saving { StoreState::Saving } else { StoreState::Failing };
        }
    }

    /// Comes straight after the last changes were polled, and before [`Hub::handle_shutdown`].
    /// If they were saved, so were the running games, whose players are sent off to resume.
    pub fn handle_last_save(&mut self, was_saved: bool, now: Instant) {
        self.step(now, |hub| {
            hub.records.journal.store = StoreState::Closed;
            if was_saved {
                for room in hub.rooms.ids() {
                    hub.suspend(room);
                }
            }
        });
    }

    /// Finished games that could not wait for a store any longer.
    pub fn dropped_games(&self) -> u64 {
        self.records.journal.dropped_games
    }

    /// Notes a change to a player that a store would have to know of.
    pub(super) fn player_changed(&mut self, id: PlayerId) {
        if let Some(account) = self.players[id].account {
            self.records.accounts.set_settings(account, self.players[id].settings);
            self.records.journal.account_changed(account);
        }
        if let Some(room) = self.running_room(id) {
            self.records.journal.room_changed(room);
        }
    }

    fn is_savable(&self, id: RoomId) -> bool {
        self.config.timing.resume.is_some()
            && self.rooms.contains(id)
            && self.rooms[id].is_playing()
            && !self.rooms[id].kind.is_tournament()
    }

    pub(super) fn saved_room(&self, id: RoomId) -> Option<SavedRoom> {
        let saved_seat = |id| {
            let Player { settings, code, score_by_mark, own_score, .. } = self.players[id];
            let codes = self.codes.earlier(id).iter().copied().chain(code).collect();
            SavedSeat { name: self.players.name(id), settings, codes, score_by_mark, own_score }
        };
        self.is_savable(id).then(|| self.rooms[id].save(saved_seat))
    }

    fn restore_room(&mut self, saved: SavedRoom) {
        let names = saved.seats.clone().map(|seat| seat.name);
        let room = Room::restore(saved, |seat| self.restore_player(seat));
        let room = self.rooms.add(room);
        for id in self.rooms[room].seats().both() {
            let other = self.rooms[room].opponent(id);
            let name = names[self.rooms[room].mark(other)].clone();
            self.players[id].last_person = Some(Acquaintance { id: other, name, address: None });
            self.lobby.set_last_room(id, self.rooms[room].kind.name());
            self.players.set_place(id, Place::Seat(room));
        }
        self.rooms.list(room);
        self.records.journal.room_changed(room);
    }

    fn restore_player(&mut self, seat: SavedSeat) -> PlayerId {
        let mut player = Player::new(seat.name, &self.config, self.deadlines.now());
        player.account = self.records.accounts.by_name.get(&player.name);
        player.settings = seat.settings;
        (player.score_by_mark, player.own_score) = (seat.score_by_mark, seat.own_score);
        let id = self.players.add(player);
        for code in seat.codes {
            self.codes.add(code, id, &mut self.players[id].code);
        }
        self.deadlines.start(Timer::Hold(id), RESTART_HOLD);
        id
    }

    /// Closes a saved game's room without ending the game.
    fn suspend(&mut self, id: RoomId) {
        if !self.is_savable(id) {
            return;
        }
        self.deadlines.cancel(Timer::Clock(id));
        self.rooms.unlist(id);
        let Some(room) = self.rooms.remove(id) else { return };
        for (member, role) in room.everyone() {
            self.players.tell(member, Notice::ShuttingDown);
            if let (Some(_), Some(code)) = (role.mark(), self.players[member].code) {
                self.players.tell(member, Event::GameSaved(code));
            }
            self.close_session(member, Disconnect::Shutdown);
            self.players.set_place(member, Place::Menu);
            self.forget(member);
        }
    }
}
