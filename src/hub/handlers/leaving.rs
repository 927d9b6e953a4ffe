//! The end of a room: someone leaves it, or its game is cut short.

use crate::game::Ending;
use crate::hub::players::Rematch;
use crate::hub::{Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Notice, Role};

impl Hub {
    /// Winds up whatever a player is doing. They end at the menu, or waiting in their tournament.
    pub(in crate::hub) fn leave(&mut self, id: PlayerId) {
        let next = self.tournament_of(id).map_or(Place::Menu, Place::Tournament);
        match self.players.set_place(id, next) {
            Place::Menu | Place::Pause | Place::Tournament(_) => {}
            Place::Solo(solo) => {
                self.lobby.stand_down(id);
                self.end_game(solo.lineup(id), solo.game(), solo.ending(), false, &[]);
            }
            Place::Queue(kind) => {
                self.lobby.withdraw(id, &kind);
                self.deadlines.cancel(Timer::Wait(id));
            }
            Place::Seat(room) => self.leave_room(id, room),
            Place::Watching(room) => self.rooms[room].remove_watcher(id),
            Place::Standings(tournament) => {
                self.tournaments[tournament].watchers.retain(|&watcher| watcher != id);
            }
        }
    }

    /// Closes the room that `leaver` has just been moved out of.
    fn leave_room(&mut self, leaver: PlayerId, id: RoomId) {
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
            self.close_room(id, false);
        }
        self.players[leaver].rematch = None;
    }

    /// Ends a game in a way that ends its room too.
    pub(super) fn cut_short(&mut self, room: RoomId, ending: Ending) {
        let all_time = self.end_room_game(room, ending);
        self.tell_all_time(room, all_time);
        self.close_room(room, true);
    }

    /// Sends everyone who is still in a room on.
    fn close_room(&mut self, id: RoomId, with_pause: bool) {
        let Some(room) = self.rooms.remove(id) else { return };
        let names = room.lineup().names(&self.players);
        for &watcher in room.watchers() {
            self.send_on(watcher, with_pause);
        }
        for player in room.seats().both() {
            // The other may have changed their name since the game.
            if let Some(last) = &mut self.players[player].last_person {
                last.name = names[room.mark(player).other()].clone();
            }
            if self.players[player].seat() == Some(id) {
                self.players[player].rematch = Some(Rematch::Person);
                self.send_on(player, with_pause);
            }
        }
    }

    /// Moves a player whose place has gone to the menu, or back to their tournament.
    pub(super) fn send_on(&mut self, id: PlayerId, with_pause: bool) {
        match self.tournament_of(id) {
            None if with_pause => self.players.pause(id),
            own => drop(self.players.set_place(id, own.map_or(Place::Menu, Place::Tournament))),
        }
    }
}
