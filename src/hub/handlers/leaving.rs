//! The end of a room: someone leaves it, or its game is cut short.

use crate::game::Ending;
use crate::hub::players::Rematch;
use crate::hub::{Hub, Place, PlayerId, RoomId};
use crate::protocol::{Notice, Role};

impl Hub {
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
                    .then(|| Notice::MovedOn(name.clone()))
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
        let names = room.lineup().names(&self.players);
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
                self.forget_if_unclaimed(player);
            }
        }
    }
}
