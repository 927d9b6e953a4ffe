//! These handlers find a player an opponent: a stranger, a friend, or in the end the computer.

use crate::game::ByMark;
use crate::hub::{Handled, Hub, Place, PlayerId, Room, RoomId, RoomKind, Timer};
use crate::protocol::{Format, Notice, Refusal, Search, Watched};

/// When more than this many are looking for a stranger, one more or less changes nothing for the rest.
const FEW_LOOKING: usize = 8;

impl Hub {
    pub(in crate::hub) fn join(&mut self, id: PlayerId, kind: RoomKind) -> Handled {
        self.require_no_opponent(id)?;
        if self.is_draining {
            return Err(Refusal::NoNewGames);
        }
        if let Some(name) = kind.name()
            && let Some(room) = self.rooms.named(name)
        {
            if self.players[id].seat() != Some(room) {
                return Err(match self.rooms[room].absentee(&self.sessions) {
                    Some(_) => Refusal::RoomHeld(name.clone()),
                    None => Refusal::RoomFull(name.clone()),
                });
            }
            self.ask_rematch(id, room);
            return Ok(());
        }
        if self.lobby.waiting_for(&kind).contains(&id) {
            return Ok(());
        }

        // Requests are not handled in the order that their packets came, so before a
        // pairing the connections are asked whether both players are still there.
        while let Some(waiter) = self.lobby.match_for(id, &kind, &self.sessions) {
            if self.is_gone_from(id, &kind) {
                self.start_waiting(id, kind);
                return Ok(());
            }
            if !self.is_gone_from(waiter, &kind) {
                self.open_room(&kind, ByMark { x: waiter, o: id });
                return Ok(());
            }
            self.lobby.withdraw(waiter, &kind);
        }
        self.start_waiting(id, kind);
        self.enter_lobby(id);
        Ok(())
    }

    pub(in crate::hub) fn stop_waiting(&mut self, id: PlayerId) {
        self.sessions.tell(id, Notice::NobodyCame);
        self.settle_for_computer(id);
    }

    pub(super) fn settle_for_computer(&mut self, id: PlayerId) {
        self.start_computer_game(id);
        self.lobby.standby.insert(id);
        // Only a page can show that the search goes on.
        self.players.get_mut(id).is_looking = self.sessions.is_page(id);
        self.update_search(id);
    }

    /// Notes whether a player is looking for a stranger, and lets the others see any change.
    pub(in crate::hub) fn update_search(&mut self, id: PlayerId) {
        let looking = &mut self.lobby.looking;
        let is_looking = self.players[id].is_looking && !self.sessions.is_away(id);
        let has_changed = if is_looking { looking.insert(id) } else { looking.remove(&id) };
        if has_changed {
            self.mark_searches_dirty();
        }
    }

    fn mark_searches_dirty(&mut self) {
        for &id in self.lobby.looking.iter().take(FEW_LOOKING) {
            self.sessions.mark_dirty(id);
        }
    }

    /// Marks everyone whose view may be offering them a game with this player.
    pub(super) fn mark_offers_dirty(&mut self, id: PlayerId) {
        if self.lobby.looking.contains(&id) {
            self.mark_searches_dirty();
        }
        if let Place::Queue(kind) = self.players[id].place() {
            self.mark_former_players_dirty(&kind.clone());
        }
    }

    pub(in crate::hub) fn search(&self, id: PlayerId) -> Option<Search> {
        let player = &self.players[id];
        if !player.is_looking || matches!(player.place(), Place::Queue(_)) {
            return None;
        }
        let mut others = self.lobby.looking.iter().take(FEW_LOOKING);
        let has_match =
            others.any(|&other| other != id && !self.sessions.are_kept_apart(id, other));
        Some(if has_match { Search::SomeoneIsLooking } else { Search::NobodyYet })
    }

    /// Someone has begun or ceased to wait in a named room. Text says so once, and a view always.
    pub(in crate::hub) fn mark_former_players_dirty(&mut self, kind: &RoomKind) {
        for id in kind.name().into_iter().flat_map(|room| self.lobby.former_players(room)) {
            if (!self.lobby.has_told(id) || self.sessions.has_view(id))
                && self.status(id).is_at_rest()
            {
                self.sessions.mark_dirty(id);
            }
        }
    }

    fn start_waiting(&mut self, id: PlayerId, kind: RoomKind) {
        self.move_to(id, Place::Queue(kind.clone()));
        match (kind, self.config.timing.wait) {
            (RoomKind::Friends(name), _) => {
                self.sessions.tell(id, Notice::RoomOpened(name.clone()));
                if let Some(address) = self.config.public_ssh.clone() {
                    self.sessions.tell(id, Notice::SshInvitation(address, name.clone()));
                }
                if let Some(address) = &self.config.public_web
                    && self.sessions.format(id) == Some(Format::Text)
                {
                    self.sessions
                        .tell(id, Notice::WebInvitation(address.invitation("join", &name)));
                }
            }
            (_, None) => self.stop_waiting(id),
            (_, Some(time)) => {
                self.sessions.tell(id, Notice::WaitingAtMost(time));
                self.deadlines.start(Timer::Wait(id), time);
            }
        }
    }

    /// Lets a waiting player be found, and tells those who might want to play them.
    fn enter_lobby(&mut self, id: PlayerId) {
        let Place::Queue(kind) = self.players[id].place() else { return };
        self.lobby.enter(id, kind);
        if kind.name().is_some() {
            return self.mark_former_players_dirty(&kind.clone());
        }
        let is_welcome = |&other: &PlayerId| {
            !self.sessions.is_away(other) && !self.sessions.are_kept_apart(id, other)
        };
        if let Some(other) = self.lobby.standby.iter().copied().find(is_welcome) {
            self.lobby.standby.remove(&other);
            self.sessions.tell(other, Notice::SomeoneWaits);
        }
    }

    pub(in crate::hub) fn open_room(&mut self, kind: &RoomKind, seats: ByMark<PlayerId>) {
        let room = self.add_room(kind, seats);
        self.update_room(room, Room::begin);
        if let Some(name) = kind.name() {
            self.admit_pending_watchers(&Watched::Room(name.clone()));
        }
    }

    pub(in crate::hub) fn add_room(&mut self, kind: &RoomKind, seats: ByMark<PlayerId>) -> RoomId {
        // Friends take their time; everyone else plays against the clock.
        let time = match *kind {
            RoomKind::Strangers => self.config.timing.turn,
            RoomKind::Friends(_) => None,
            RoomKind::Tournament(id) => Some(self.tournaments[id].time_per_move()),
        };
        let room = self.rooms.add(|id| Room::new(id, kind.clone(), seats, time));
        for id in seats.both() {
            self.move_to(id, Place::Seat(room));
            self.lobby.set_last_room(id, kind.name());
        }
        room
    }
}
