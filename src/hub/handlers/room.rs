//! These handlers are for a game between two people: a move, a resignation and a rematch.
//!
//! The rules themselves are in `hub/room`. A handler finds the player's room and calls it, and if
//! the game has ended, lets the rest of the hub know.

use crate::hub::players::Rematch;
use crate::hub::{Handled, Hub, PlayerId, RoomId, RoomKind};
use crate::protocol::{Answer, Notice, Refusal};

impl Hub {
    pub(super) fn play_in_room(&mut self, id: PlayerId, room: RoomId, answer: Answer) -> Handled {
        if let Some(end) = self.update_room(room, |room, cx| room.play(id, answer, cx))? {
            self.end_game(&end);
        }
        self.stats.moves += 1;
        Ok(())
    }

    pub(super) fn resign(&mut self, id: PlayerId) -> Handled {
        let room = self.running_room(id).ok_or(Refusal::NobodyToResignTo)?;
        let end = self.update_room(room, |room, cx| room.resign(id, cx))?;
        self.end_game(&end);
        Ok(())
    }

    pub(super) fn rematch(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        if let Some(room) = self.players[id].seat() {
            self.ask_rematch(id, room);
            return Ok(());
        }
        match self.players[id].rematch().ok_or(Refusal::NothingToRepeat)? {
            Rematch::HotSeat => self.start_hot_seat(id)?,
            Rematch::Computer => self.start_computer_game(id),
            Rematch::Exam => self.start_exam(id)?,
            Rematch::Person => self.rejoin(id)?,
        }
        Ok(())
    }

    pub(super) fn ask_rematch(&mut self, id: PlayerId, room: RoomId) {
        self.update_room(room, |room, cx| room.ask_rematch(id, cx));
        // Someone who is away may now have moved on. If not, the asker hears how long the wait is.
        if let Some(absentee) = self.rooms[room].absentee(&self.sessions) {
            self.hold_or_forget(absentee);
        }
        if self.players[id].seat() == Some(room) && self.rooms[room].has_offer_from(id) {
            self.update_room(room, |room, cx| room.tell_of_held_seat(id, cx));
        }
    }

    /// A rematch after the room has closed. It works only if someone is waiting there again.
    fn rejoin(&mut self, id: PlayerId) -> Handled {
        let last_room = self.lobby.last_room(id).cloned().map(RoomKind::Friends);
        if let Some(kind) = last_room.filter(|kind| !self.lobby.waiting_for(kind).is_empty()) {
            return self.join(id, kind);
        }
        let last = self.players[id].last_person().ok_or(Refusal::NothingToRepeat)?;
        self.sessions.tell(id, Notice::MovedOn(last.name.clone()));
        self.leave(id);
        Ok(())
    }
}
