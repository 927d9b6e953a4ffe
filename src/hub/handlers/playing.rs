//! A game between two people, from its first move to its end.

use std::mem;

use tracing::info;

use super::Handled;
use crate::game::{ByMark, Ending};
use crate::hub::players::Acquaintance;
use crate::hub::room::{Room, RoomKind};
use crate::hub::{Hub, PlayerId, RoomId, Timer};
use crate::protocol::{AllTime, Answer, Event, Notice, Refusal, Role, Tally};

impl Hub {
    pub(super) fn play_in_room(&mut self, id: PlayerId, room: RoomId, answer: Answer) -> Handled {
        let made = self.rooms[room].play(id, answer.square())?;
        self.stats.moves += 1;
        self.records.journal.room_changed(room);
        self.tell_room(room, |_, role| Some(Event::Moved(role, made)));
        match made.board.outcome() {
            Some(outcome) => self.conclude(room, Ending::PlayedOut(outcome)),
            None => self.restart_clock(room),
        }
        Ok(())
    }

    pub(super) fn resign(&mut self, id: PlayerId) -> Handled {
        let room = self.running_room(id).ok_or(Refusal::NobodyToResignTo)?;
        if self.rooms[room].mover() != id {
            return Err(Refusal::NotYourTurn);
        }
        self.conclude(room, Ending::Resigned(self.rooms[room].mark(id)));
        Ok(())
    }

    /// Sends the players and the watchers whatever `event` has for each.
    pub(super) fn tell_room<E: Into<Event>>(
        &mut self,
        room: RoomId,
        event: impl Fn(PlayerId, Role) -> Option<E>,
    ) {
        for (id, role) in self.rooms[room].everyone() {
            if let Some(event) = event(id, role) {
                self.players.tell(id, event);
            }
        }
    }

    pub(super) fn begin_game(&mut self, room: RoomId) {
        let (lineup, board) = (self.rooms[room].lineup(), self.rooms[room].board());
        let names = lineup.names(&self.players);
        let ByMark { x, o } = &names;
        info!(kind = %lineup.kind(), %x, %o, "paired");

        for id in self.rooms[room].seats().both() {
            self.introduce_opponent(id, room);
        }
        self.tell_room(room, |_, role| {
            Some(Event::GameEntered { role, names: names.clone(), board })
        });
        self.rooms.list(room);
        self.records.journal.room_changed(room);
        self.restart_clock(room);
    }

    fn introduce_opponent(&mut self, id: PlayerId, room: RoomId) {
        let other = self.rooms[room].opponent(id);
        let opponent = self.players.name(other);
        let address = self.players.address(other);
        let met = Acquaintance { id: other, name: opponent.clone(), address };
        let is_first_time = self.players[id].last_person.replace(met).is_none();
        self.players[id].is_invited = false;
        self.players.restart_idle_time(id);
        self.players
            .tell(id, Notice::Paired { opponent, mark: self.rooms[room].mark(id), is_first_time });

        if self.players[id].code.is_none() {
            self.show_code(id);
        }
        if let Some(time) = self.time_per_move(room) {
            self.players.tell(id, Notice::TimePerMove(time));
        }
    }

    /// Ends a game after which the room goes on, unless it was made for that game alone.
    fn conclude(&mut self, room: RoomId, ending: Ending) {
        if self.rooms[room].kind.is_tournament() {
            return self.cut_short(room, ending);
        }
        let all_time = self.end_room_game(room, ending);
        let (players, score) = self.rooms[room].tally();
        let tally = Tally(players.map(|id| self.players.name(id)), score);
        let is_open = !self.is_draining;
        self.tell_room(room, |_, role| {
            Some(Notice::Tally {
                tally: tally.clone(),
                can_rematch: is_open && role != Role::Watcher,
            })
        });
        self.tell_all_time(room, all_time);
        for id in players {
            let player = &mut self.players[id];
            let is_first = !mem::replace(&mut player.has_finished_room_game, true);
            if is_first && player.account.is_none() && self.records.journal.is_kept() {
                self.players.tell(id, Notice::CouldRegister);
            }
        }
    }

    pub(super) fn end_room_game(&mut self, id: RoomId, ending: Ending) -> Option<AllTime> {
        self.deadlines.cancel(Timer::Clock(id));
        self.rooms.unlist(id);
        self.records.journal.room_ended(id);
        let is_forfeit = self.is_forfeit(&self.rooms[id], ending);
        let room = &mut self.rooms[id];
        room.finish(ending);
        let (lineup, game, watchers) = (room.lineup(), room.game(), room.watchers().to_vec());
        self.end_game(lineup, game, ending, is_forfeit, &watchers)
    }

    /// Whether a game that is cut short like this is lost. Friends have no clock, so there a
    /// loser could stall; and to beat someone whose seat is held, one must wait.
    fn is_forfeit(&self, room: &Room, ending: Ending) -> bool {
        if room.kind.is_tournament() {
            return ending != Ending::Stopped;
        }
        let is_own_doing = match ending {
            Ending::Left(mark) => {
                !self.is_draining && !self.players[room.seats()[mark.other()]].is_away()
            }
            _ => matches!(ending, Ending::OutOfTime(_)),
        };
        is_own_doing
            && room.kind == RoomKind::Strangers
            && room.board().moves_made() >= 2
            && !room.is_restored
    }

    pub(super) fn tell_all_time(&mut self, room: RoomId, all_time: Option<AllTime>) {
        if let Some(all_time) = all_time.filter(|_| !self.rooms[room].kind.is_tournament()) {
            self.tell_room(room, |_, _| Some(Notice::AllTime(all_time.clone())));
        }
    }
}
