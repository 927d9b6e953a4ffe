//! Finding an opponent: a stranger, a friend, or in the end the computer.

use super::Handled;
use crate::hub::room::Room;
use crate::hub::{Hub, Place, PlayerId, Presence, RoomId, Timer};
use crate::protocol::{Command, Input, Message, Name, Refusal, Request, Status};

impl Hub {
    /// Whom `input` might pair `id` with, for a driver that can check on both first.
    pub fn prospective_opponent(&self, id: PlayerId, input: &Input) -> Option<PlayerId> {
        let Input::Line(line) = input else {
            return None;
        };
        let room = match Request::parse(line, self.options.mode).ok()? {
            Request::Command(Command::Join(room)) => room,
            Request::Answer(answer)
                if answer.is_one()
                    && self.players.get(id)?.screen.status() == Some(&Status::Menu) =>
            {
                None
            }
            _ => return None,
        };
        self.lobby.waiting_in(room.as_ref())
    }

    /// Looks for a friend in the room called `name`, or else for a stranger.
    pub(super) fn join(&mut self, id: PlayerId, name: Option<Name>) -> Handled {
        self.require_no_opponent(id)?;
        if self.draining {
            return Err(Refusal::NoNewGames);
        }
        if let Some(name) = &name
            && let Some(room) = self.rooms.named(name)
        {
            return self.join_occupied(id, room, name);
        }

        let can_pair = self.players[id].presence == Presence::Connected;
        match self.lobby.waiting_in(name.as_ref()) {
            Some(waiter) if waiter == id => {}
            Some(waiter) if can_pair => self.pair(waiter, id, name),
            _ => self.start_waiting(id, name, can_pair),
        }
        Ok(())
    }

    pub(in crate::hub) fn stop_waiting(&mut self, id: PlayerId) {
        self.players.tell(id, &Message::NobodyCame);
        self.settle_for_computer(id);
    }

    pub(super) fn settle_for_computer(&mut self, id: PlayerId) {
        self.start_computer_game(id);
        self.lobby.stand_by(id);
    }

    fn join_occupied(&mut self, id: PlayerId, room: RoomId, name: &Name) -> Handled {
        if self.players[id].place.seat() == Some(room) {
            return self.rematch(id);
        }
        let absentee = self.rooms[room].absentee(&self.players);
        let absentee = absentee.ok_or_else(|| Refusal::RoomFull(name.clone()))?;
        self.take_seat(id, absentee, room);
        Ok(())
    }

    fn start_waiting(&mut self, id: PlayerId, name: Option<Name>, can_pair: bool) {
        let wait = self.options.timing.wait;
        self.leave(id);
        match &name {
            Some(room) => self.players.tell(id, &Message::Invite { room: room.clone() }),
            None if wait.is_zero() => return self.stop_waiting(id),
            None => {
                self.players.tell(id, &Message::ComputerIn(wait));
                self.start_timer(Timer::Wait(id), wait);
            }
        }
        if can_pair && let Some(standby) = self.lobby.enter(id, name.as_ref()) {
            self.players.tell(standby, &Message::SomeoneWaits);
        }
        self.players[id].place = Place::Queue(name);
    }

    fn pair(&mut self, x: PlayerId, o: PlayerId, name: Option<Name>) {
        let room = self.rooms.add(Room::new(name, x, o));
        for id in [x, o] {
            self.leave(id);
            self.players[id].place = Place::Seat(room);
        }
        self.begin_game(room);
    }
}
