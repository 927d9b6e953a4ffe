//! Sending everyone away.

use crate::hub::{Disconnect, Hub, Place, PlayerId, Room, Timer};
use crate::protocol::Notice;

impl Hub {
    pub(in crate::hub) fn start_draining(&mut self) {
        self.stop_new_games();
        let Some(time) = self.config.timing.drain else {
            return self.close_everyone();
        };
        for id in self.players.ids() {
            if self.sessions.is_away(id) {
                self.forget(id);
            }
        }
        for id in self.players.ids() {
            // An exam would end with its present game, long before the time that this promises.
            let is_examined =
                matches!(self.players[id].place(), Place::Solo(solo) if solo.is_exam());
            if self.is_playing(id) && !is_examined {
                self.sessions.tell(id, Notice::FinishWithin(time));
                self.deadlines.start(Timer::Drain, time);
            } else {
                self.send_away(id);
            }
        }
    }

    /// All are sent away before any is forgotten, so that nobody hears of another leaving.
    pub(in crate::hub) fn close_everyone(&mut self) {
        self.stop_new_games();
        for id in self.players.ids() {
            if let Some(room) = self.running_room(id) {
                self.end_game_by(room, Room::stop);
            } else if self.is_playing(id) {
                self.leave(id);
            }
            self.send_away(id);
        }
    }

    fn stop_new_games(&mut self) {
        self.is_draining = true;
        for room in self.rooms.ids() {
            self.rooms.update(room, Room::forbid_rematches);
        }
        for tournament in self.tournaments.ids() {
            self.end_tournament(tournament);
        }
    }

    fn send_away(&mut self, id: PlayerId) {
        self.sessions.tell(id, Notice::ShuttingDown);
        self.close_session(id, Disconnect::Shutdown);
    }
}
