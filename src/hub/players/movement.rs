//! Moving a player from one place to another. No other file can.
//!
//! The hub moves anyone, and that winds up whatever they were doing. A room or a tournament can
//! only send on its own people, whom it has wound up itself.

use super::{Place, PlayerId, Players, Venue};
use crate::hub::{Context, Hub, Sessions, Timer};
use crate::protocol::Format;

impl Hub {
    pub(in crate::hub) fn move_to(&mut self, id: PlayerId, place: Place) {
        let left = swap_place(id, place, &mut self.players, &mut self.sessions);
        self.clean_up_place(id, left);
        self.update_search(id);
        match *self.players[id].place() {
            Place::Watching(room) => self.rooms.update(room, |room| room.add_watcher(id)),
            Place::Standings(tournament) => self.tournaments.update(tournament).add_watcher(id),
            _ => {}
        }
    }

    /// Moves a player to the menu, or to waiting in their tournament.
    pub(in crate::hub) fn leave(&mut self, id: PlayerId) {
        self.move_to(id, self.tournament_of(id).map_or(Place::Menu, Place::Tournament));
    }

    /// Lets `heir`, who is at the menu, go on with any game that `id` has at their keyboard.
    pub(in crate::hub) fn hand_over_solo_game(&mut self, id: PlayerId, heir: PlayerId) {
        if self.players[id].solo_game().is_some() {
            let game = swap_place(id, Place::Menu, &mut self.players, &mut self.sessions);
            self.lobby.standby.remove(&id);
            self.move_to(heir, game);
        }
    }

    fn clean_up_place(&mut self, id: PlayerId, left: Place) {
        match left {
            Place::Menu | Place::Pause | Place::Tournament(_) | Place::PendingWatch(_) => {}
            Place::Solo(solo) => {
                self.lobby.standby.remove(&id);
                if let Some(end) = solo.leave(&mut self.solo_context(id)) {
                    self.end_game(&end);
                }
            }
            Place::Queue(kind) => {
                self.lobby.withdraw(id, &kind);
                self.deadlines.cancel(Timer::Wait(id));
                self.mark_former_players_dirty(&kind);
            }
            Place::Seat(room) | Place::Watching(room) => {
                self.end_game_by(room, |room, cx| room.leave(id, cx));
            }
            Place::Standings(tournament) => self.tournaments.update(tournament).remove_watcher(id),
        }
    }
}

impl Context<'_> {
    /// Moves a player who is still in `venue`, and says whether they were.
    pub fn move_out(&mut self, id: PlayerId, venue: Venue, place: Place) -> bool {
        let is_there = self.players[id].place().venue() == Some(venue);
        if is_there {
            swap_place(id, place, self.players, self.sessions);
        }
        is_there
    }
}

/// Returns the old place.
fn swap_place(id: PlayerId, place: Place, players: &mut Players, sessions: &mut Sessions) -> Place {
    // A program has no use for the pause.
    let is_skipped = matches!(place, Place::Pause) && sessions.format(id) == Some(Format::Json);
    sessions.mark_dirty(id);
    let left = players.get_mut(id).swap_place(if is_skipped { Place::Menu } else { place });
    if let Place::PendingWatch(watched) = &left {
        players.pending_watchers.remove(id, watched);
    }
    if let Place::PendingWatch(watched) = players.by_id[id].place() {
        players.pending_watchers.add(id, watched);
    }
    left
}

#[cfg(test)]
impl Players {
    /// For a test that has no hub to move anyone.
    pub fn put(&mut self, id: PlayerId, place: Place) {
        self.get_mut(id).swap_place(place);
    }
}
