//! Finding an opponent: a stranger, a friend, or in the end the computer.

use super::Handled;
use crate::game::ByMark;
use crate::hub::room::{Room, RoomKind};
use crate::hub::{Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Event, Name, Refusal};

impl Hub {
    pub(super) fn join(&mut self, id: PlayerId, kind: RoomKind) -> Handled {
        self.require_no_opponent(id)?;
        if self.is_draining {
            return Err(Refusal::NoNewGames);
        }
        if let Some(name) = kind.name()
            && let Some(room) = self.rooms.named(name)
        {
            return self.join_occupied(id, room, name);
        }

        // Requests are not handled in the order that their packets came, so before a
        // pairing the connections are asked whether both players are still there.
        match self.lobby.waiting_for(&kind) {
            Some(waiter) if waiter == id => {}
            Some(_) if self.has_hung_up(id) => self.start_waiting(id, kind),
            Some(waiter) if !self.has_hung_up(waiter) => {
                self.open_room(kind, ByMark { x: waiter, o: id });
            }
            _ => {
                self.start_waiting(id, kind);
                self.enter_lobby(id);
            }
        }
        Ok(())
    }

    pub(in crate::hub) fn stop_waiting(&mut self, id: PlayerId) {
        self.tell(id, Event::NobodyCame);
        self.settle_for_computer(id);
    }

    pub(super) fn settle_for_computer(&mut self, id: PlayerId) {
        self.start_computer_game(id);
        self.lobby.stand_by(id);
    }

    fn join_occupied(&mut self, id: PlayerId, room: RoomId, name: &Name) -> Handled {
        if self.players[id].seat() == Some(room) {
            return self.rematch(id);
        }
        let owner = self.absentee(room).ok_or_else(|| Refusal::RoomFull(name.clone()))?;
        self.take_seat(id, owner, room);
        Ok(())
    }

    fn start_waiting(&mut self, id: PlayerId, kind: RoomKind) {
        self.move_player(id, Place::Queue(kind.clone()));
        match (kind, self.config.timing.wait) {
            (RoomKind::Friends(name), _) => self.tell(id, Event::RoomOpened(name)),
            (RoomKind::Strangers, None) => self.stop_waiting(id),
            (RoomKind::Strangers, Some(time)) => {
                self.tell(id, Event::WaitingAtMost(time));
                self.start_timer(Timer::Wait(id), Some(time));
            }
        }
    }

    fn enter_lobby(&mut self, id: PlayerId) {
        if let Place::Queue(kind) = self.players[id].place()
            && let Some(standby) = self.lobby.enter(id, kind)
        {
            self.tell(standby, Event::SomeoneWaits);
        }
    }

    fn has_hung_up(&self, id: PlayerId) -> bool {
        self.players[id].session.is_none_or(|session| self.sessions[session].has_hung_up())
    }

    fn open_room(&mut self, kind: RoomKind, seats: ByMark<PlayerId>) {
        let room = self.rooms.add(Room::new(kind, seats));
        for id in seats.both() {
            self.move_player(id, Place::Seat(room));
        }
        self.begin_game(room);
    }
}
