//! Notes what has changed since a store last asked.
//!
//! It notes which things changed and not how, so it cannot outgrow the things themselves,
//! however long the store stays away. Only what has finished needs a bound of their own.

use std::collections::HashSet;
use std::mem;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::{AccountId, Changes, FinishedExam, FinishedGame, Records, StandingsKey};
use crate::hub::GameKind;
use crate::protocol::{ExamReport, Name, PastGame, Standings};

/// About 7 MB, which a store that has come back writes in a fraction of a second.
const MAX_UNSAVED_GAMES: usize = 100_000;
/// Of exams, and of tournaments.
const MAX_UNSAVED_REPORTS: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreState {
    /// There is no store.
    Absent,
    Saving,
    Failing,
    /// The last save is behind us, so nothing more may count.
    Closed,
}

pub struct Journal {
    pub store: StoreState,
    /// Finished games, exams and tournaments that found the journal full.
    pub dropped_games: u64,
    accounts: HashSet<AccountId>,
    tallies: HashSet<[AccountId; 2]>,
    games: Vec<FinishedGame>,
    exams: Vec<FinishedExam>,
    standings: Vec<(StandingsKey, Arc<Standings>)>,
    pub last_standing: u64,
    /// One moment by the hub's clock and by the calendar.
    anchor: (Instant, SystemTime),
}

impl Journal {
    pub fn new(now: Instant) -> Self {
        Self {
            store: StoreState::Absent,
            dropped_games: 0,
            accounts: HashSet::new(),
            tallies: HashSet::new(),
            games: Vec::new(),
            exams: Vec::new(),
            standings: Vec::new(),
            last_standing: 0,
            anchor: (now, SystemTime::UNIX_EPOCH),
        }
    }

    pub fn is_kept(&self) -> bool {
        matches!(self.store, StoreState::Saving | StoreState::Failing)
    }

    pub fn set_date(&mut self, now: Instant, date: SystemTime) {
        self.anchor = (now, date);
    }

    pub fn account_changed(&mut self, id: AccountId) {
        if self.is_kept() {
            self.accounts.insert(id);
        }
    }

    pub fn tally_changed(&mut self, a: AccountId, b: AccountId) {
        if self.is_kept() {
            self.tallies.insert([a.min(b), a.max(b)]);
        }
    }

    pub fn add_game(
        &mut self,
        kind: GameKind,
        tournament: Option<Name>,
        past: &PastGame,
        now: Instant,
    ) {
        if self.has_room(self.games.len(), MAX_UNSAVED_GAMES) {
            self.games.push(FinishedGame {
                ended: self.date(now),
                kind,
                tournament,
                past: past.clone(),
            });
        }
    }

    pub fn add_exam(&mut self, name: &Name, report: ExamReport, now: Instant) {
        if self.has_room(self.exams.len(), MAX_UNSAVED_REPORTS) {
            self.exams.push(FinishedExam { ended: self.date(now), name: name.clone(), report });
        }
    }

    pub fn reserve_standings(&mut self, rows: usize, now: Instant) -> StandingsKey {
        let first_id = self.last_standing + 1;
        self.last_standing += rows as u64;
        StandingsKey { first_id, started: self.date(now) }
    }

    pub fn add_standings(&mut self, key: StandingsKey, standings: &Arc<Standings>) {
        if self.has_room(self.standings.len(), MAX_UNSAVED_REPORTS) {
            self.standings.push((key, Arc::clone(standings)));
        }
    }

    /// Whether one more is to be kept. If only the bound is against it, it counts as dropped.
    fn has_room(&mut self, unsaved: usize, bound: usize) -> bool {
        self.dropped_games += u64::from(unsaved >= bound);
        self.is_kept() && unsaved < bound
    }

    pub fn date(&self, now: Instant) -> SystemTime {
        self.anchor.1 + (now - self.anchor.0)
    }
}

impl Records {
    /// Empties the journal.
    pub fn take_changes(&mut self) -> Changes {
        let Self { accounts, tallies, bans, journal, .. } = self;
        Changes {
            accounts: journal.accounts.drain().map(|id| (id, accounts.get(id).cloned())).collect(),
            tallies: journal.tallies.drain().map(|[a, b]| ([a, b], tallies.get(a, b))).collect(),
            games: mem::take(&mut journal.games),
            exams: mem::take(&mut journal.exams),
            standings: mem::take(&mut journal.standings),
            bans: mem::take(&mut bans.is_unsaved).then(|| bans.in_force(journal.anchor.1)),
            ..Changes::default()
        }
    }
}

#[test]
fn games_past_the_bound_are_dropped_and_counted() {
    use crate::game::{ByMark, Ending, Game, Mark};

    let now = Instant::now();
    let mut journal = Journal { store: StoreState::Failing, ..Journal::new(now) };
    let names = ByMark { x: 1, o: 2 }.map(Name::guest);
    let past = PastGame { names, game: Game::default(), ending: Ending::Resigned(Mark::X) };
    for _ in 0..MAX_UNSAVED_GAMES + 3 {
        journal.add_game(GameKind::Friends, None, &past, now);
    }
    assert_eq!((journal.games.len(), journal.dropped_games), (MAX_UNSAVED_GAMES, 3));
}
