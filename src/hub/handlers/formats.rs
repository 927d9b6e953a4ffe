//! What programs need beyond what people do: a format of their own, numbered turns, and for
//! the page a view.

use std::num::NonZeroU64;

use crate::game::Mark;
use crate::hub::{Handled, HoldKind, Hub, Place, PlayerId, Session};
use crate::protocol::{Event, Format, Notice, Refusal, Setting, Switch, Turn};
use crate::ui::view::{Surface, View};

impl Hub {
    pub(super) fn set_format(&mut self, id: PlayerId, format: Format) -> Handled {
        let Some(session) = self.sessions.of_mut(id).filter(|own| own.format != format) else {
            return Ok(());
        };
        if session.is_web() {
            return Err(Refusal::JsonOnly);
        }
        session.format = format;
        self.sessions.tell(id, Event::Format(format));
        self.show_game(id);
        // A program has no use for the pause.
        if let (Format::Json, Place::Pause) = (format, self.players[id].place()) {
            self.leave(id);
        }
        Ok(())
    }

    /// `screen` on a WebSocket, where it belongs to the connection and is never saved.
    pub(super) fn switch_page(&mut self, id: PlayerId, switch: Switch) {
        let Some(session) = self.sessions.of_mut(id) else { return };
        let had_view = session.view().is_some();
        let is_on = switch == Switch::On;
        if is_on != had_view {
            let mut view = View::new(self.config.program, Surface::Browser);
            // The greeting came before there was a view to follow it.
            if let Some(words) = &self.config.motd {
                view.follow(&Notice::Announcement(words.as_str().into()).into());
            }
            session.set_view(is_on.then_some(view));
            self.set_hold_kind(id, if is_on { HoldKind::Everything } else { HoldKind::Room });
        }
        self.sessions.send_settings(id, self.players[id].settings());
        self.sessions.tell(id, Notice::Setting(Setting::Screen(Some(switch))));
        if is_on && !had_view {
            self.show_game(id);
        }
    }

    /// Refuses a `move` for a stale `turn`, or outside a game, where it would be a menu choice.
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
