//! A game between two people, from its first move to its end.

use std::time::Duration;

use tracing::info;

use super::Handled;
use crate::game::{ByMark, Ending};
use crate::hub::player::Acquaintance;
use crate::hub::room::RoomKind;
use crate::hub::{Hub, PlayerId, RoomId, Timer};
use crate::protocol::{Answer, Event, Refusal, Role, Tally};

impl Hub {
    pub(super) fn play_in_room(&mut self, id: PlayerId, room: RoomId, answer: Answer) -> Handled {
        let made = self.rooms[room].play(id, answer.square())?;
        self.stats.moves += 1;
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
    pub(super) fn tell_room(
        &mut self,
        room: RoomId,
        event: impl Fn(PlayerId, Role) -> Option<Event>,
    ) {
        for (id, role) in self.rooms[room].everyone() {
            if let Some(event) = event(id, role) {
                self.sessions.send(self.players[id].session, event);
            }
        }
    }

    pub(super) fn begin_game(&mut self, room: RoomId) {
        let (lineup, board) = (self.rooms[room].lineup(), self.rooms[room].board());
        let names = self.names(lineup);
        let ByMark { x, o } = &names;
        info!(kind = %lineup.kind(), %x, %o, "paired");

        for id in self.rooms[room].seats().both() {
            self.introduce_opponent(id, room);
        }
        self.tell_room(room, |_, role| {
            Some(Event::GameEntered { role, names: names.clone(), board })
        });
        self.rooms.list(room);
        self.restart_clock(room);
    }

    fn introduce_opponent(&mut self, id: PlayerId, room: RoomId) {
        let other = self.rooms[room].opponent(id);
        let opponent = self.players.name(other);
        let address = self.session(other).and_then(|session| session.address);
        let met = Acquaintance { id: other, name: opponent.clone(), address };
        let is_first_time = self.players[id].last_person.replace(met).is_none();
        self.players[id].is_invited = false;
        self.restart_idle_time(id);
        self.tell(id, Event::Paired { opponent, mark: self.rooms[room].mark(id), is_first_time });

        let code = &mut self.players[id].code;
        if code.is_none() && self.config.timing.resume.is_some() {
            self.codes.issue(id, code);
            if let Some(code) = *code {
                self.tell(id, Event::ResumeCode(code));
            }
        }
        if let Some(time) = self.time_per_move(room) {
            self.tell(id, Event::TimePerMove(time));
        }
    }

    /// Ends a game after which the room goes on.
    fn conclude(&mut self, room: RoomId, ending: Ending) {
        self.end_room_game(room, ending);
        let (players, score) = self.rooms[room].tally();
        let tally = Tally(players.map(|id| self.players.name(id)), score);
        let is_open = !self.is_draining;
        self.tell_room(room, |_, role| {
            Some(Event::Tally {
                tally: tally.clone(),
                can_rematch: is_open && role != Role::Watcher,
            })
        });
        // A seat is held for the game, not for the room.
        if let Some(absentee) = self.absentee(room) {
            self.remove(absentee);
        }
    }

    pub(super) fn end_room_game(&mut self, id: RoomId, ending: Ending) {
        self.deadlines.cancel(Timer::Clock(id));
        self.rooms.unlist(id);
        let room = &mut self.rooms[id];
        room.finish(ending);
        let (lineup, game, watchers) = (room.lineup(), room.game(), room.watchers().to_vec());
        self.end_game(lineup, game, ending, &watchers);
    }

    /// Friends take their time; only strangers play against the clock.
    pub(in crate::hub) fn time_per_move(&self, room: RoomId) -> Option<Duration> {
        match self.rooms[room].kind {
            RoomKind::Strangers => self.config.timing.turn,
            RoomKind::Friends(_) => None,
        }
    }

    fn restart_clock(&mut self, room: RoomId) {
        let until_warning = |time: Duration| time.saturating_sub(time_left_at_warning(time));
        self.start_timer(Timer::Clock(room), self.time_per_move(room).map(until_warning));
    }

    /// Gives the clock's warning to a mover who was away for it.
    pub(super) fn repeat_warning(&mut self, id: PlayerId, room: RoomId) {
        if self.rooms[room].is_warned()
            && self.rooms[room].mover() == id
            && let Some(due) = self.deadlines.due(Timer::Clock(room))
        {
            let seconds = (due - self.now).as_secs().max(1);
            self.tell(id, Event::TimeLeft(Duration::from_secs(seconds)));
        }
    }

    pub(in crate::hub) fn ring_clock(&mut self, room: RoomId) {
        match self.time_per_move(room).map(time_left_at_warning) {
            Some(left) if self.rooms[room].take_warning() => {
                self.tell(self.rooms[room].mover(), Event::TimeLeft(left));
                self.start_timer(Timer::Clock(room), Some(left));
            }
            _ => self.cut_short(room, Ending::OutOfTime(self.rooms[room].board().turn())),
        }
    }
}

/// A sixth of the time for a move, rounded down to read well.
fn time_left_at_warning(time: Duration) -> Duration {
    let sixth = time / 6;
    match sixth.as_secs() {
        0 => Duration::from_millis(sixth.subsec_millis().max(1).into()),
        seconds => Duration::from_secs(seconds),
    }
}
