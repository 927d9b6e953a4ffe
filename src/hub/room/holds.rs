//! What a room tells its people of a seat that is held, and what it saves for a restart.
//!
//! Whether a seat is held, and for how long, is for `hub/presence` to say.

use std::time::Duration;

use super::{Phase, Room};
use crate::game::{ByMark, Mark};
use crate::hub::{Context, PlayerId, SavedRoom, SavedSeat, Sessions, Timer};
use crate::protocol::{Event, Notice, Role};
use crate::util::duration;

/// Dropping and resuming without end would flood the other player.
pub const MAX_HOLDS: u8 = 10;

impl Room {
    /// Notes that a seat is held, and says so. The player must be away, with their timer running.
    pub fn hold_seat(&mut self, id: PlayerId, keeps_offer: bool, cx: &mut Context) {
        let Some(mark) = self.mark(id) else { return };
        self.holds[mark] = self.holds[mark].saturating_add(1);
        if !keeps_offer {
            self.withdraw_offer(id, cx);
        }
        if let Some(time) = cx.deadlines.time_left(Timer::Hold(id)) {
            self.tell_of_absence(mark, &Notice::SeatHeld(cx.players.name(id), time), cx);
        }
    }

    /// Tells those who are kept waiting, for at most `MAX_HOLDS` holds. A view always knows.
    fn tell_of_absence(&self, mark: Mark, notice: &Notice, cx: &mut Context) {
        for (other, _) in self.everyone().filter(|&(other, _)| other != self.seats[mark]) {
            if (self.is_playing() || self.has_offer_from(other)) && self.holds[mark] <= MAX_HOLDS {
                cx.sessions.tell(other, notice.clone());
            } else {
                cx.sessions.mark_dirty(other);
            }
        }
    }

    /// Tells someone who has begun to wait for a player who is away how long that may take.
    pub fn tell_of_held_seat(&self, id: PlayerId, cx: &mut Context) {
        let Some(absentee) = self.absentee(cx.sessions) else { return };
        let timers = [Timer::Hold(absentee), Timer::Away(absentee)];
        if let Some(left) = timers.into_iter().find_map(|timer| cx.deadlines.time_left(timer)) {
            let time = duration::rounded_up(left);
            cx.sessions.tell(id, Notice::SeatHeld(cx.players.name(absentee), time));
        }
    }

    /// How often a player's seat has been held since the last game began.
    pub fn times_held(&self, id: PlayerId) -> u8 {
        self.mark(id).map_or(0, |mark| self.holds[mark])
    }

    /// The player whose seat is being held, if any.
    pub fn absentee(&self, sessions: &Sessions) -> Option<PlayerId> {
        self.seats.both().into_iter().find(|&id| sessions.is_away(id))
    }

    /// Tells a player who has taken their seat again what they have missed, and the others
    /// that they are back if they `were_away`.
    pub fn welcome_back(&mut self, id: PlayerId, were_away: bool, cx: &mut Context) {
        let Some(mark) = self.mark(id) else { return };
        if were_away {
            self.tell_of_absence(mark, &Notice::Returned(cx.players.name(id)), cx);
        }
        // The other's hold may depend on this player's client, which has just changed.
        cx.sessions.mark_dirty_if_away(self.seats[mark.other()]);
        if !self.is_playing() {
            self.recall_last_game(id, mark, cx);
        } else if self.phase == Phase::Warned
            && self.mover() == id
            && let Some(left) = self.time_left(cx.deadlines)
        {
            cx.sessions.tell(id, Notice::TimeLeft(Duration::from_secs(left.as_secs().max(1))));
        }

        if self.is_restored && self.absentee(cx.sessions).is_none() {
            self.is_restored = false;
            if self.is_playing() {
                self.restart_clock(cx.deadlines);
            }
        } else if self.is_restored && (self.is_playing() || self.has_offer_from(id)) {
            self.tell_of_held_seat(id, cx);
        }
    }

    /// Gives a view the finished game again, and anyone the tally and the other's wish for a rematch.
    fn recall_last_game(&self, id: PlayerId, mark: Mark, cx: &mut Context) {
        let (role, names, board) =
            (Role::AgainstPerson(mark), self.lineup().names(cx.players), self.board());
        if let Some(ending) = self.ending.filter(|_| cx.sessions.has_view(id)) {
            cx.sessions.tell(id, Event::GameEntered { role, names: names.clone(), board });
            cx.sessions.tell(
                id,
                Event::GameOver { role, names: names.clone(), ending, is_void: false, board },
            );
        }
        let can_rematch = !self.has_offer_from(id);
        cx.sessions.tell(id, Notice::Tally { tally: self.tally(cx.players), can_rematch });
        if self.has_offer_for(id, cx.sessions) {
            cx.players.get_mut(id).note_rematch_offer();
            cx.sessions.tell(id, Event::WantsRematch(names[mark.other()].clone()));
        }
    }

    pub fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// Whether a restart could bring this room back. A tournament does not outlast one.
    pub fn can_be_saved(&self) -> bool {
        match self.phase {
            Phase::Playing | Phase::Warned => self.kind.tournament().is_none(),
            Phase::BetweenGames(_) => self.kind.name().is_some(),
            Phase::Closed => false,
        }
    }

    pub fn save(&self, seats: ByMark<SavedSeat>) -> SavedRoom {
        let Self { game, first, tally, .. } = *self;
        let (ending, offer) = match self.phase {
            Phase::BetweenGames(offer) => (self.ending, offer),
            _ => (None, None),
        };
        SavedRoom { name: self.kind.name().cloned(), game, ending, offer, first, tally, seats }
    }

    /// Takes up a saved room in place of beginning a game.
    pub fn restore(&mut self, saved: &SavedRoom, cx: &mut Context) {
        (self.game, self.first, self.tally) = (saved.game, saved.first, saved.tally);
        (self.ending, self.is_restored) = (saved.ending, true);
        for mark in Mark::BOTH {
            self.introduce(mark, cx);
        }
        if saved.ending.is_some() {
            self.phase = Phase::BetweenGames(saved.offer);
            for id in self.seats.both() {
                cx.players.get_mut(id).keep_for_review(saved.game);
            }
        }
    }
}
