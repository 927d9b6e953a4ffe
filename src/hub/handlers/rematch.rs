//! After a game: playing again, or moving on, which closes the room.

use std::mem;

use super::Handled;
use crate::game::Ending;
use crate::hub::player::Opponent;
use crate::hub::{Hub, Place, PlayerId, RoomId};
use crate::protocol::{Answer, Event, MenuChoice, Refusal, Role};

impl Hub {
    pub(super) fn answer_between_games(
        &mut self,
        id: PlayerId,
        room: RoomId,
        answer: Answer,
    ) -> Handled {
        let room = &mut self.rooms[room];
        if room.has_offer_from(id) {
            if answer == Answer::Back {
                room.withdraw_offer();
            }
            Ok(())
        } else if room.has_offer_from(room.opponent(id))
            && answer.menu_choice() == Ok(MenuChoice::TwoPlayers)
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
            } else if !mem::replace(&mut self.players[opponent].is_invited, true) {
                self.tell(opponent, Event::WantsRematch(self.players.name(id)));
            }
            return Ok(());
        }

        match self.players[id].last_opponent.clone().ok_or(Refusal::NothingToRepeat)? {
            Opponent::HotSeat => self.start_hot_seat(id)?,
            Opponent::Computer => self.start_computer_game(id),
            Opponent::Person(name) => {
                self.tell(id, Event::MovedOn(name));
                self.move_player(id, Place::Menu);
            }
        }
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
        self.players[leaver].last_opponent = None;
    }

    /// Ends a game in a way that ends its room too.
    pub(super) fn cut_short(&mut self, room: RoomId, ending: Ending) {
        self.end_room_game(room, ending);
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
            if self.players[player].seat() == Some(id) {
                let opponent = names[room.mark(player).other()].clone();
                self.players[player].last_opponent = Some(Opponent::Person(opponent));
                self.move_player(player, next());
                if self.players[player].is_away() {
                    self.remove(player);
                }
            }
        }
    }
}
