//! Who hosts a tournament.
//!
//! Suppose that ada opens a tournament, and then types bob's resume code. Her connection is now
//! bob's, and goes on hosting as a *stand-in*. But ada stays the *owner*, so when the real bob
//! takes his seat back, he does not become the host.

use super::{Phase, Tournament};
use crate::config::Address;
use crate::hub::{Context, PlayerId, Sessions, Timer};
use crate::protocol::Notice;

impl Tournament {
    pub fn host(&self) -> Option<PlayerId> {
        self.stand_in.or(self.owner)
    }

    pub fn owner(&self) -> Option<PlayerId> {
        self.owner
    }

    pub fn set_stand_in(&mut self, stand_in: Option<PlayerId>, sessions: &mut Sessions) {
        self.stand_in = stand_in;
        self.mark_owner_dirty(sessions);
    }

    /// With no host, a tournament goes on if it has begun, and is cancelled if not.
    pub fn lose_host(&mut self, sessions: &mut Sessions) {
        self.set_stand_in(None, sessions);
        self.owner = None;
        if !self.has_begun() {
            self.phase = Phase::Cancelled;
        }
    }

    pub fn is_hosted_from(&self, address: Option<Address>) -> bool {
        address.is_some() && self.hosted_from == address
    }

    /// Tells the host when nothing more can happen until someone who is cut off comes back.
    pub fn explain_any_wait(&mut self, cx: &mut Context) {
        let Phase::Playing { games, .. } = &self.phase else { return };
        let host = self.host().filter(|&host| !cx.sessions.is_away(host));
        let awaited = games.awaited(|number| self.entrants[number].is_away);
        let is_news = awaited.iter().any(|number| !self.awaited.contains(number));
        self.awaited = if host.is_some() { awaited } else { Vec::new() };
        let entrants = || self.awaited.iter().map(|&number| &self.entrants[number]);
        let holds =
            entrants().filter_map(|entrant| cx.deadlines.time_left(Timer::Hold(entrant.player?)));
        if let (true, Some(host), Some(at_most)) = (is_news, host, holds.max()) {
            let absent = entrants().map(|entrant| entrant.name.clone()).collect();
            cx.sessions
                .tell(host, Notice::TournamentWaits { name: self.name.clone(), absent, at_most });
        }
    }

    /// An owner who is away may now need holding, or forgetting.
    pub(super) fn mark_owner_dirty(&self, sessions: &mut Sessions) {
        if let Some(owner) = self.owner {
            sessions.mark_dirty(owner);
        }
    }

    pub(super) fn is_waiting_to_start(&self, id: PlayerId) -> bool {
        self.owner == Some(id) && !self.has_begun()
    }
}
