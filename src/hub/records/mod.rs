//! Registered players and what is remembered of their games.
//!
//! Everything that a player can ask for is here in memory, so the hub never waits for a
//! disk. With a store, the [`Journal`] notes what has to be saved.

mod accounts;
mod bans;
mod journal;
mod ranking;
mod saved;
mod tallies;

use std::time::Instant;

use super::GameKind;
use super::game_end::GameEnd;
use crate::config::Address;
use crate::game::{ByMark, Mark};
use crate::protocol::{AllTime, Name, PastGame};
use crate::rate::Buckets;
pub use accounts::{Account, AccountId, Accounts, KeyHash};
use bans::Bans;
pub use journal::{Journal, StoreState};
pub use saved::{Changes, FinishedExam, FinishedGame, Saved, SavedRoom, SavedSeat, StandingsKey};
use tallies::Tallies;

pub struct Records {
    pub accounts: Accounts,
    pub tallies: Tallies,
    pub bans: Bans,
    pub journal: Journal,
    pub registrations: Buckets<Address>,
}

impl Records {
    pub fn new(now: Instant) -> Self {
        Self {
            accounts: Accounts::default(),
            tallies: Tallies::default(),
            bans: Bans::default(),
            journal: Journal::new(now),
            registrations: Buckets::new(now),
        }
    }

    /// Notes a game, if it counts. Between two registered players, it says how they now stand.
    pub(super) fn add_game(
        &mut self,
        end: &GameEnd,
        tournament: Option<Name>,
        accounts: ByMark<Option<AccountId>>,
        now: Instant,
    ) -> Option<AllTime> {
        if end.is_void || self.journal.store == StoreState::Closed {
            return None;
        }
        let past = PastGame { names: end.names.clone(), game: end.game, ending: end.ending };
        self.journal.add_game(end.lineup.kind(), tournament, &past, now);
        for id in accounts.both().into_iter().flatten() {
            self.accounts.add_to_history(id, past.clone());
            self.journal.account_changed(id);
        }

        let pair = ByMark { x: accounts.x?, o: accounts.o? };
        let outcome = end.ending.awarded();
        let score = self.tallies.add(pair, outcome.verdict_for(Mark::X), &mut self.journal);
        let is_rated = end.lineup.kind() == GameKind::Strangers;
        let ratings = is_rated.then(|| self.accounts.rate(pair, outcome));
        Some(AllTime { names: past.names, score, ratings })
    }

    pub fn unregister(&mut self, id: AccountId) {
        self.accounts.remove(id);
        self.tallies.remove_all(id, &mut self.journal);
        self.journal.account_changed(id);
    }
}
