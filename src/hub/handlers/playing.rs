//! Games between people: handing a player's line to their room, and leaving any place.

use super::Handled;
use crate::hub::game_end::GameEnd;
use crate::hub::players::Rematch;
use crate::hub::{Context, Hub, Place, PlayerId, Room, RoomId, RoomKind, Timer};
use crate::protocol::{Answer, MenuChoice, Notice, Refusal};

impl Hub {
    pub(super) fn answer_in_room(&mut self, id: PlayerId, room: RoomId, answer: Answer) -> Handled {
        if self.rooms[room].is_playing() {
            if let Some(end) = self.update_room(room, |room, cx| room.play(id, answer, cx))? {
                self.end_game(&end);
            }
            self.stats.moves += 1;
        } else if self.rooms[room].has_offer_from(id) {
            if answer == Answer::Back {
                self.rooms.update(room, |room| room.withdraw_offer(id));
            }
        } else if answer.menu_choice() == Ok(MenuChoice::TwoPlayers)
            && self.rooms[room].has_offer_for(id, &self.players)
        {
            self.rematch(id)?;
        } else {
            self.answer_menu(id, answer)?;
        }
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
            self.update_room(room, |room, cx| room.ask_rematch(id, cx));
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

    /// Winds up whatever a player is doing. They end at the menu, or waiting in their tournament.
    pub(in crate::hub) fn leave(&mut self, id: PlayerId) {
        let next = self.tournament_of(id).map_or(Place::Menu, Place::Tournament);
        match self.players.set_place(id, next) {
            Place::Menu | Place::Pause | Place::Tournament(_) => {}
            Place::Solo(solo) => {
                self.lobby.standby.remove(&id);
                let end = solo.end(id, &mut self.players);
                self.end_game(&end);
            }
            Place::Queue(kind) => {
                self.lobby.withdraw(id, &kind);
                self.deadlines.cancel(Timer::Wait(id));
            }
            Place::Seat(room) | Place::Watching(room) => {
                self.in_room(room, |room, cx| room.leave(id, cx));
            }
            Place::Standings(tournament) => self.tournaments.update(tournament).remove_watcher(id),
        }
    }

    /// Applies one of a room's rules, which may end its game.
    pub(in crate::hub) fn in_room(
        &mut self,
        room: RoomId,
        rule: impl FnOnce(&mut Room, &mut Context) -> Option<GameEnd>,
    ) {
        if let Some(end) = self.update_room(room, rule) {
            self.end_game(&end);
        }
    }
}
