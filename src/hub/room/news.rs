//! What a room tells its players and watchers about itself.

use std::mem;

use super::Room;
use crate::game::Mark;
use crate::hub::{PlayerId, Players, Timing};
use crate::protocol::{Message, Pairing, Tally};

impl Room {
    /// Opens a game for the players and the watchers.
    pub fn announce_game(&self, timing: Timing, players: &mut Players) {
        for id in self.seats {
            let opponent = players.name(self.opponent(id));
            players.tell(id, &Message::Playing { opponent, mark: self.mark(id) });

            let profile = &mut players[id].profile;
            profile.invited = false;
            if !mem::replace(&mut profile.had_room_tips, true) {
                players.tell(id, &Message::ChatTip);
                if !timing.resume_time.is_zero()
                    && let Some(code) = players.issue_code(id)
                {
                    players.tell(id, &Message::ResumeTip(code));
                }
            }
            if self.has_clock(timing) {
                players.tell(id, &Message::ClockTip(timing.turn_time));
            }
            players.show(id, self.board());
        }
        for &watcher in &self.watchers {
            self.introduce(watcher, players);
        }
    }

    pub fn announce_tally(&self, rematch_is_possible: bool, players: &mut Players) {
        let tally = Tally(self.seats.map(|id| players.name(id)), self.tally);
        for id in self.everyone() {
            let message = if rematch_is_possible && self.seats.contains(&id) {
                Message::TallyAndRematchTip(tally.clone())
            } else {
                Message::Tally(tally.clone())
            };
            players.tell(id, &message);
        }
    }

    pub fn tell_all_but(&self, except: PlayerId, message: &Message, players: &mut Players) {
        for id in self.everyone().filter(|&id| id != except) {
            players.tell(id, message);
        }
    }

    pub(super) fn introduce(&self, watcher: PlayerId, players: &mut Players) {
        players.tell(watcher, &Message::Watching(self.pairing(players)));
        players.show(watcher, self.board());
    }

    pub fn pairing(&self, players: &Players) -> Pairing {
        Pairing { x: players.name(self.player(Mark::X)), o: players.name(self.player(Mark::O)) }
    }
}
