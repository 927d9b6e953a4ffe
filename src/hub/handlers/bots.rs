//! What programs need beyond what people do: a format of their own, and numbered turns.

use std::num::NonZeroU64;

use crate::game::Mark;
use crate::hub::{Handled, Hub, Place, PlayerId, Session};
use crate::protocol::{Event, Format, Refusal, Turn};

impl Hub {
    pub(super) fn set_format(&mut self, id: PlayerId, format: Format) {
        let Some(session) = self.sessions.of_mut(id) else { return };
        if std::mem::replace(&mut session.format, format) == format {
            return;
        }
        self.sessions.tell(id, Event::Format(format));
        self.show_game(id);
        // A program has no use for the pause.
        if let (Format::Json, Place::Pause) = (format, self.players[id].place()) {
            self.leave(id);
        }
    }

    /// `move` is never taken for a menu choice, and is only for `turn` if that is given.
    pub(super) fn require_move_is_due(&self, id: PlayerId, turn: Option<NonZeroU64>) -> Handled {
        if turn.is_some() && turn != self.sessions.of(id).and_then(|session| session.turn) {
            return Err(Refusal::StaleTurn);
        } else if !self.is_playing(id) {
            return Err(Refusal::NotInGame);
        }
        Ok(())
    }

    /// Asks a program for its move, unless it has been asked since the board last changed.
    pub(in crate::hub) fn ask_for_move(&mut self, id: PlayerId, mark: Mark) {
        let is_due = |session: &Session| session.format == Format::Json && session.turn.is_none();
        if self.sessions.of(id).is_some_and(is_due)
            && let Some(board) = self.board(id)
            && let Some(session) = self.sessions.of_mut(id)
        {
            self.last_turn += 1;
            session.turn = NonZeroU64::new(self.last_turn);
            let time_left =
                self.running_room(id).and_then(|room| self.rooms[room].time_left(&self.deadlines));
            self.sessions
                .tell(id, Event::Turn(Turn { id: self.last_turn, mark, board, time_left }));
        }
    }
}
