//! Registered players, and what is remembered of games, exams and tournaments.
//!
//! Everything that a player can ask for is here in memory, so the hub never waits for a
//! disk. Whatever changes it goes through [`Records`], which notes it in the [`Journal`].

mod account_changes;
mod accounts;
mod class;
mod journal;
mod ranking;
pub mod saved;
mod tallies;

use std::time::{Instant, SystemTime};

use super::GameKind;
use super::game_end::GameEnd;
use crate::config::Address;
use crate::game::{ByMark, Mark};
use crate::protocol::{AllTime, ExamReport, Name, PastGame};
use crate::util::rate::Buckets;
pub use account_changes::NewKey;
pub use accounts::{Account, AccountId, Accounts, KeyHash};
pub use class::{KEPT_SITTINGS, Marks, Sitting};
use journal::Journal;
pub use journal::StoreState;
use saved::{Changes, FinishedExam, FinishedGame, KeyedStandings, Saved, StandingsKey};
use tallies::Tallies;

pub struct Records {
    accounts: Accounts,
    tallies: Tallies,
    journal: Journal,
    registrations: Buckets<Address>,
    /// The highest id of any row of standings.
    last_standing: u64,
}

impl Records {
    pub fn new(now: Instant) -> Self {
        let (accounts, tallies, journal) = Default::default();
        Self { accounts, tallies, journal, registrations: Buckets::new(now), last_standing: 0 }
    }

    /// Takes its part of what a store held, and notes changes from now on.
    pub fn load(&mut self, saved: &mut Saved) {
        for (id, account) in saved.accounts.drain(..) {
            self.accounts.insert(id, account);
        }
        for &([own, rival], score) in &saved.tallies {
            self.tallies.set(own, rival, score);
        }
        self.last_standing = saved.last_standing;
        self.set_store(StoreState::Saving);
    }

    pub fn accounts(&self) -> &Accounts {
        &self.accounts
    }

    #[cfg(test)]
    pub fn tallies(&self) -> &Tallies {
        &self.tallies
    }

    /// Notes a game, if it counts. Between two registered players, it says how they now stand.
    pub fn add_game(
        &mut self,
        end: &GameEnd,
        tournament: Option<Name>,
        accounts: ByMark<Option<AccountId>>,
        ended: SystemTime,
    ) -> Option<AllTime> {
        if end.is_void || self.journal.store == StoreState::Closed {
            return None;
        }
        let kind = end.lineup.kind();
        let past = PastGame { names: end.names.clone(), game: end.game, ending: end.ending };
        self.journal.add_game(FinishedGame { ended, kind, tournament, past: past.clone() });
        for id in accounts.both().into_iter().flatten() {
            self.accounts.add_to_history(id, past.clone());
            self.journal.account_changed(id);
        }

        let pair = ByMark { x: accounts.x?, o: accounts.o? };
        let outcome = end.ending.awarded();
        let score = self.tallies.add(pair, outcome.verdict_for(Mark::X), &mut self.journal);
        let ratings = (kind == GameKind::Strangers).then(|| self.accounts.rate(pair, outcome));
        Some(AllTime { names: past.names, score, ratings })
    }

    pub fn add_exam(&mut self, name: Name, report: ExamReport, ended: SystemTime) {
        self.journal.add_exam(FinishedExam { ended, name, report });
    }

    pub fn reserve_standings(&mut self, rows: usize, started: SystemTime) -> StandingsKey {
        let first_id = self.last_standing + 1;
        self.last_standing += rows as u64;
        StandingsKey { first_id, started }
    }

    pub fn add_standings(&mut self, standings: KeyedStandings) {
        self.journal.add_standings(standings);
    }

    /// Whether what changes now is meant to outlast this run.
    pub fn are_kept(&self) -> bool {
        self.journal.is_kept()
    }

    /// Setting it to `Saving` says that all the changes that were taken are saved.
    pub fn set_store(&mut self, state: StoreState) {
        if state == StoreState::Saving {
            self.journal.note_save();
        }
        self.journal.store = state;
    }

    /// Finished games, exams and tournaments that could not wait for a store any longer.
    pub fn dropped(&self) -> u64 {
        self.journal.dropped
    }

    pub fn take_changes(&mut self) -> Changes {
        self.journal.take_changes(&self.accounts, &self.tallies)
    }
}
