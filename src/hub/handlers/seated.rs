//! Games between two people: moves, the clock and rematches.

use tracing::info;

use super::Handled;
use crate::game::Outcome;
use crate::hub::player::Encore;
use crate::hub::room::Breakup;
use crate::hub::{Ending, Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Answer, Message, Pairing, Refusal};

impl Hub {
    pub(super) fn answer_in_room(
        &mut self,
        id: PlayerId,
        room_id: RoomId,
        answer: Answer,
    ) -> Handled {
        let room = &mut self.rooms[room_id];
        if room.is_playing() {
            match answer {
                Answer::Back => self.leave_game(id),
                _ => self.play_in_room(id, room_id, answer)?,
            }
        } else if room.has_offer_from(id) {
            if answer == Answer::Back {
                room.withdraw_offer();
            }
        } else if room.has_offer_from(room.opponent(id)) && answer.is_one() {
            self.rematch(id)?;
        } else {
            self.answer_menu(id, answer)?;
        }
        Ok(())
    }

    pub(super) fn rematch(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        if let Some(room) = self.players[id].place.seat() {
            self.rooms[room].ask_rematch(id, &mut self.players);
            if self.rooms[room].is_playing() {
                self.begin_game(room);
            }
            return Ok(());
        }

        let player = &mut self.players[id];
        match player.profile.encore.clone().ok_or(Refusal::NothingToRepeat)? {
            Encore::HotSeat => self.hot_seat(id)?,
            Encore::Computer => self.start_computer_game(id),
            Encore::Person(name) => {
                player.place = Place::Menu;
                player.screen.say(&Message::MovedOn(name));
                player.screen.repeat_menu();
            }
        }
        Ok(())
    }

    pub(super) fn begin_game(&mut self, room: RoomId) {
        let Pairing { x, o } = self.rooms[room].pairing(&self.players);
        info!(kind = %self.rooms[room].kind(), %x, %o, "paired");
        self.rooms[room].announce_game(self.options.timing, &mut self.players);
        self.rooms.list(room);
        self.restart_clock(room);
    }

    /// The bookkeeping for any end of a room's game, played out or not.
    pub(super) fn end_game(&mut self, room: RoomId, ending: Ending) {
        let kind = self.rooms[room].kind();
        let Pairing { x, o } = self.rooms[room].pairing(&self.players);
        info!(%kind, %x, %o, outcome = %ending, "game over");
        self.stats.count_game(kind, ending);
        self.rooms.unlist(room);

        self.deadlines.cancel(Timer::Clock(room));
    }

    pub(in crate::hub) fn ring_clock(&mut self, room: RoomId) {
        if self.rooms[room].give_warning() {
            let left = self.options.timing.warning_time();
            self.players.tell(self.rooms[room].mover(), &Message::TimeLeft(left));
            self.start_timer(Timer::Clock(room), left);
        } else {
            self.close_room(room, Breakup::OutOfTime);
        }
    }

    fn play_in_room(&mut self, id: PlayerId, room: RoomId, answer: Answer) -> Handled {
        let outcome = self.rooms[room].play(id, answer, &mut self.players)?;
        self.stats.moves += 1;
        match outcome {
            Some(outcome) => self.conclude(room, outcome),
            None => self.restart_clock(room),
        }
        Ok(())
    }

    fn conclude(&mut self, room: RoomId, outcome: Outcome) {
        self.end_game(room, outcome.into());
        self.rooms[room].announce_tally(!self.draining, &mut self.players);
        // A seat is held for the game, not for the room.
        if let Some(absentee) = self.rooms[room].absentee(&self.players) {
            self.remove(absentee);
        }
    }

    fn restart_clock(&mut self, room: RoomId) {
        let timing = self.options.timing;
        if self.rooms[room].has_clock(timing) {
            let until_warning = timing.turn_time.saturating_sub(timing.warning_time());
            self.deadlines.set(Timer::Clock(room), self.now + until_warning);
        }
    }
}
