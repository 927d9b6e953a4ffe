//! After a game: playing again, or moving on, which closes the room.

use std::mem;

use super::Handled;
use crate::game::Ending;
use crate::hub::player::Rematch;
use crate::hub::room::RoomKind;
use crate::hub::{Hub, Place, PlayerId, RoomId};
use crate::protocol::{Answer, Event, MenuChoice, Refusal, Role};

impl Hub {
    pub(super) fn answer_between_games(
        &mut self,
        id: PlayerId,
        room: RoomId,
        answer: Answer,
    ) -> Handled {
        let is_blocked = self.blocks(id, self.rooms[room].opponent(id));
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
            } else if !self.blocks(opponent, id)
                && !mem::replace(&mut self.players[opponent].is_invited, true)
            {
                self.tell(opponent, Event::WantsRematch(self.players.name(id)));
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
        self.tell(id, Event::MovedOn(last.name.clone()));
        self.move_player(id, Place::Menu);
        Ok(())
    }

    /// Closes the room that `leaver` has just been moved out of.
    pub(in crate::hub) fn leave_room(&mut self, leaver: PlayerId, id: RoomId) {
        let room = &self.rooms[id];
        if room.is_playing() {
            self.cut_short(id, Ending::Left(room.mark(leaver)));
        } else {
            // Someone who has not asked for a rematch is not told.
            let asker = Some(room.opponent(leaver)).filter(|&other| room.has_offer_from(other));
            let name = self.players.name(leaver);
            self.tell_room(id, |member, role| {
                (role == Role::Watcher || Some(member) == asker)
                    .then(|| Event::MovedOn(name.clone()))
            });
            self.close_room(id, || Place::Menu);
        }
        self.players[leaver].rematch = None;
    }

    /// Ends a game in a way that ends its room too.
    pub(super) fn cut_short(&mut self, room: RoomId, ending: Ending) {
        let all_time = self.end_room_game(room, ending);
        self.tell_all_time(room, all_time);
        self.close_room(room, || Place::Pause);
    }

    /// Sends everyone who is still in a room to `next`, and gives up any held seat.
    fn close_room(&mut self, id: RoomId, next: fn() -> Place) {
        let Some(room) = self.rooms.remove(id) else { return };
        let names = self.names(room.lineup());
        for &watcher in room.watchers() {
            self.move_player(watcher, next());
        }
        for player in room.seats().both() {
            // The other may have changed their name since the game.
            if let Some(last) = &mut self.players[player].last_person {
                last.name = names[room.mark(player).other()].clone();
            }
            if self.players[player].seat() == Some(id) {
                self.players[player].rematch = Some(Rematch::Person);
                self.move_player(player, next());
                self.remove_if_unclaimed(player);
            }
        }
    }
}
