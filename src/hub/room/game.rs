//! This file plays a room's game, from its first move to the rematch.
//!
//! [`Room::play`] is where a move is made. It checks whose turn it is, leaves the rules of
//! tic-tac-toe to `crate::game`, and tells everyone in the room.

use tracing::info;

use super::{Phase, Room, RoomKind};
use crate::game::{Board, ByMark, Ending, Game, Mark};
use crate::hub::game_end::GameEnd;
use crate::hub::players::LastOpponent;
use crate::hub::{Context, PlayerId, Sessions, Timer};
use crate::protocol::{Answer, Event, Notice, Refusal, Role};

impl Room {
    /// Tells everyone that a game has begun, and starts the clock.
    pub fn begin(&mut self, cx: &mut Context) {
        let (names, board) = (self.lineup().names(cx.players), self.board());
        info!(kind = %self.lineup().kind(), x = %names.x, o = %names.o, "paired");
        let is_rematch = self.tally.games() > 0;
        for mark in Mark::BOTH {
            let (id, opponent) = (self.seats[mark], names[mark.other()].clone());
            let is_first_time = self.introduce(mark, cx);
            cx.sessions.restart_idle_time(id);
            cx.sessions.tell(id, Notice::Paired { opponent, mark, is_first_time, is_rematch });
            cx.codes.issue(id, cx.sessions);
            if let Some(time) = self.time_per_move {
                cx.sessions.tell(id, Notice::TimePerMove(time));
            }
            let is_first_game_here = self.kind.name().is_some() && !is_rematch;
            if is_first_game_here && names[mark].guest_number().is_some() {
                cx.sessions.tell(id, Notice::CouldTakeName(names[mark].clone()));
            }
        }
        self.tell(cx.sessions, |role| Event::GameEntered { role, names: names.clone(), board });
        self.restart_clock(cx.deadlines);
        for (id, _) in self.everyone() {
            self.tell_of_held_seat(id, cx);
        }
    }

    /// Makes the other player the opponent of `mark`, and says whether that is their first ever.
    pub(super) fn introduce(&self, mark: Mark, cx: &mut Context) -> bool {
        let id = self.seats[mark.other()];
        let other =
            LastOpponent { id, name: cx.players.name(id), address: cx.sessions.address(id) };
        cx.players.get_mut(self.seats[mark]).meet(other)
    }

    /// Makes a move for `id` and tells the room. If that ends the game, it returns the end.
    pub fn play(
        &mut self,
        id: PlayerId,
        answer: Answer,
        cx: &mut Context,
    ) -> Result<Option<GameEnd>, Refusal> {
        self.require_turn(id)?;
        let made = self.game.play(answer.square()?)?;
        self.tell(cx.sessions, |role| Event::Moved(role, made));
        self.restart_clock(cx.deadlines);
        let outcome = made.board.outcome();
        Ok(outcome.map(|outcome| self.finish(Ending::PlayedOut(outcome), cx)))
    }

    pub fn resign(&mut self, id: PlayerId, cx: &mut Context) -> Result<GameEnd, Refusal> {
        self.require_turn(id)?;
        Ok(self.finish(Ending::Resigned(self.board().turn()), cx))
    }

    /// Ends any game on the server's behalf, and with it the room.
    pub fn stop(&mut self, cx: &mut Context) -> Option<GameEnd> {
        self.is_playing().then(|| self.finish(Ending::Stopped, cx))
    }

    pub fn forbid_rematches(&mut self) {
        self.is_last_game = true;
    }

    /// Ends the game and tells everyone. The room then waits for a rematch, unless the game was cut
    /// short or was a tournament's.
    pub(super) fn finish(&mut self, ending: Ending, cx: &mut Context) -> GameEnd {
        cx.deadlines.cancel(Timer::Clock(self.id));
        let (is_forfeit, watchers) = (self.is_forfeit(ending, cx.sessions), self.watchers.clone());
        let (lineup, names) = (self.lineup(), self.lineup().names(cx.players));
        let end =
            GameEnd::announce(lineup, names, self.game, ending, is_forfeit, watchers, cx.sessions);
        let Some(outcome) = ending.outcome().filter(|_| self.kind.tournament().is_none()) else {
            self.close(cx);
            return end;
        };
        (self.phase, self.ending) = (Phase::BetweenGames(None), Some(ending));
        self.is_restored = false;
        self.tally.record(outcome.verdict_for(self.first));
        let tally = self.tally(cx.players);
        self.tell(cx.sessions, |role| {
            let can_rematch = !self.is_last_game && role != Role::Watcher;
            Notice::Tally { tally: tally.clone(), can_rematch }.into()
        });
        end
    }

    /// Whether a game that is cut short like this counts as lost, rather than as void.
    fn is_forfeit(&self, ending: Ending, sessions: &Sessions) -> bool {
        let is_own_doing = match ending {
            Ending::Left(mark) => !self.is_last_game && !sessions.is_away(self.seats[mark.other()]),
            _ => matches!(ending, Ending::OutOfTime(_)),
        };
        match self.kind {
            // The game must really have begun, and no restart may have kept a player away.
            RoomKind::Strangers => {
                is_own_doing && self.board().moves_made() >= 2 && !self.is_restored
            }
            // Friends have no clock, so a loser could stall until the winner left.
            RoomKind::Friends(_) => false,
            RoomKind::Tournament(_) => ending != Ending::Stopped,
        }
    }

    /// Offers a rematch, or accepts the other's offer.
    pub fn ask_rematch(&mut self, id: PlayerId, cx: &mut Context) {
        let Some(opponent) = self.opponent(id).filter(|_| !self.is_playing()) else { return };
        if self.has_standing_offer_from(opponent, cx.sessions) {
            (self.seats, self.first) = (self.seats.swapped(), self.first.other());
            (self.game, self.holds) = (Game::default(), ByMark::default());
            self.know_of_say = self.know_of_say.swapped();
            return self.begin(cx);
        }
        self.phase = Phase::BetweenGames(self.mark(id));
        cx.sessions.mark_dirty(opponent);
        if cx.sessions.blocks(opponent, id) {
            return;
        }
        let is_news = cx.players.get_mut(opponent).note_rematch_offer();
        if is_news {
            cx.sessions.tell(opponent, Event::WantsRematch(cx.players.name(id)));
        }
    }

    pub fn withdraw_offer(&mut self, id: PlayerId, cx: &mut Context) {
        if let Some(opponent) = self.opponent(id).filter(|_| self.has_offer_from(id)) {
            self.phase = Phase::BetweenGames(None);
            cx.sessions.mark_dirty(opponent);
        }
    }

    pub fn has_offer_from(&self, id: PlayerId) -> bool {
        matches!(self.phase, Phase::BetweenGames(Some(mark)) if self.seats[mark] == id)
    }

    /// A friend's offer can be accepted while she is away, but no clock may start on a stranger who is.
    fn has_standing_offer_from(&self, id: PlayerId, sessions: &Sessions) -> bool {
        self.has_offer_from(id) && (self.kind.name().is_some() || !sessions.is_away(id))
    }

    /// Whether the other player is waiting for a rematch, and `id` has not blocked them.
    pub fn has_offer_for(&self, id: PlayerId, sessions: &Sessions) -> bool {
        let is_welcome =
            |other| self.has_standing_offer_from(other, sessions) && !sessions.blocks(id, other);
        self.opponent(id).is_some_and(is_welcome)
    }

    fn require_turn(&self, id: PlayerId) -> Result<(), Refusal> {
        if self.is_playing() && id == self.mover() { Ok(()) } else { Err(Refusal::NotYourTurn) }
    }

    pub fn board(&self) -> Board {
        self.game.board()
    }

    pub(super) fn mover(&self) -> PlayerId {
        self.seats[self.board().turn()]
    }
}
