//! After a game: playing again.

use std::mem;

use super::Handled;
use crate::hub::players::Rematch;
use crate::hub::room::RoomKind;
use crate::hub::{Hub, PlayerId, RoomId};
use crate::protocol::{Answer, Event, MenuChoice, Notice, Refusal};

impl Hub {
    pub(super) fn answer_between_games(
        &mut self,
        id: PlayerId,
        room: RoomId,
        answer: Answer,
    ) -> Handled {
        let is_blocked = self.players.blocks(id, self.rooms[room].opponent(id));
        let room = &mut self.rooms[room];
        if room.has_offer_from(id) {
            if answer == Answer::Back {
                room.withdraw_offer();
            }
            Ok(())
        } else if room.has_offer_from(room.opponent(id))
            && answer.menu_choice() == Ok(MenuChoice::TwoPlayers)
            && !is_blocked
        {
            self.rematch(id)
        } else {
            self.answer_menu(id, answer)
        }
    }

    pub(super) fn rematch(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        if let Some(room) = self.players[id].seat() {
            let opponent = self.rooms[room].opponent(id);
            if self.rooms[room].ask_rematch(id) {
                self.begin_game(room);
            } else if !self.players.blocks(opponent, id)
                && !mem::replace(&mut self.players[opponent].is_invited, true)
            {
                self.players.tell(opponent, Event::WantsRematch(self.players.name(id)));
            }
            return Ok(());
        }

        match self.players[id].rematch.ok_or(Refusal::NothingToRepeat)? {
            Rematch::HotSeat => self.start_hot_seat(id)?,
            Rematch::Computer => self.start_computer_game(id),
            Rematch::Exam => self.start_exam(id)?,
            Rematch::Person => self.rejoin(id)?,
        }
        Ok(())
    }

    /// A rematch after the room has closed, which takes the other's coming back to it.
    fn rejoin(&mut self, id: PlayerId) -> Handled {
        let last_room = self.lobby.last_room(id).cloned().map(RoomKind::Friends);
        if let Some(kind) = last_room.filter(|kind| !self.lobby.waiting_for(kind).is_empty()) {
            return self.join(id, kind);
        }
        let last = self.players[id].last_person.as_ref().ok_or(Refusal::NothingToRepeat)?;
        self.players.tell(id, Notice::MovedOn(last.name.clone()));
        self.leave(id);
        Ok(())
    }
}
