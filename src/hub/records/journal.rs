//! Notes what has changed since a store last asked.
//!
//! It notes which things changed and not how, so it cannot outgrow the things themselves,
//! however long the store stays away. Only what has finished needs a bound of its own.

use std::collections::{HashMap, HashSet, VecDeque};
use std::mem;
use std::sync::Arc;

use super::{
    AccountId, Accounts, Changes, FinishedExam, FinishedGame, KeyedStandings, NewKey, Sitting,
    Tallies,
};
use crate::protocol::Renames;

/// About 7 MB, which a store that has come back writes in a fraction of a second.
const MAX_UNSAVED_GAMES: usize = 100_000;
/// The limit for exams, and separately for tournaments.
const MAX_UNSAVED_REPORTS: usize = 1_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StoreState {
    #[default]
    Absent,
    Saving,
    Failing,
    /// The last save is behind us, so nothing more may count.
    Closed,
}

#[derive(Default)]
pub struct Journal {
    pub store: StoreState,
    /// Finished games, exams and tournaments that found the journal full.
    pub dropped: u64,
    accounts: HashSet<AccountId>,
    tallies: HashSet<[AccountId; 2]>,
    /// By student and slot.
    sittings: HashMap<(AccountId, u32), Option<Sitting>>,
    games: Vec<FinishedGame>,
    exams: Vec<FinishedExam>,
    standings: Vec<KeyedStandings>,
    renames: Vec<Renames>,
    /// Oldest first. Each session waits for its key, so it has at most one here.
    new_keys: VecDeque<NewKey>,
    /// How many of those a store has taken, and how many it has saved.
    keys_taken: usize,
    keys_saved: usize,
}

impl Journal {
    pub fn is_kept(&self) -> bool {
        matches!(self.store, StoreState::Saving | StoreState::Failing)
    }

    pub fn account_changed(&mut self, id: AccountId) {
        if self.is_kept() {
            self.accounts.insert(id);
        }
    }

    pub fn add_key(&mut self, new: NewKey) {
        self.account_changed(new.account);
        self.new_keys.push_back(new);
    }

    pub fn new_keys(&self) -> impl Iterator<Item = &NewKey> {
        self.new_keys.iter()
    }

    /// All that the store has taken is on the disk.
    pub fn note_save(&mut self) {
        self.keys_saved = self.keys_taken;
    }

    /// A key that need wait no longer, and whether it is good. Those that are not come newest
    /// first, which is the order to undo them in.
    pub fn next_settled_key(&mut self) -> Option<(NewKey, bool)> {
        if self.keys_saved > 0 || self.store == StoreState::Absent {
            self.keys_saved = self.keys_saved.saturating_sub(1);
            self.keys_taken = self.keys_taken.saturating_sub(1);
            Some((self.new_keys.pop_front()?, true))
        } else if self.store == StoreState::Saving {
            None
        } else {
            self.keys_taken = 0;
            Some((self.new_keys.pop_back()?, false))
        }
    }

    pub fn tally_changed(&mut self, a: AccountId, b: AccountId) {
        if self.is_kept() {
            self.tallies.insert([a.min(b), a.max(b)]);
        }
    }

    pub fn set_sitting(&mut self, student: AccountId, slot: u32, sitting: Option<Sitting>) {
        self.sittings.insert((student, slot), sitting);
    }

    pub fn add_game(&mut self, game: FinishedGame) {
        if self.admit(self.games.len(), MAX_UNSAVED_GAMES) {
            self.games.push(game);
        }
    }

    pub fn add_exam(&mut self, exam: FinishedExam) {
        if self.admit(self.exams.len(), MAX_UNSAVED_REPORTS) {
            self.exams.push(exam);
        }
    }

    pub fn add_standings(&mut self, standings: KeyedStandings) {
        if self.admit(self.standings.len(), MAX_UNSAVED_REPORTS) {
            self.standings.push(standings);
        }
    }

    /// What is still here is renamed now, and the store renames what it has already.
    pub fn rename(&mut self, renames: Renames) {
        renames.apply(self.games.iter_mut().flat_map(|game| game.past.names_mut()));
        renames.apply(self.exams.iter_mut().map(|exam| &mut exam.name));
        for (_, standings) in &mut self.standings {
            renames.apply(Arc::make_mut(standings).names_mut());
        }
        if self.is_kept() {
            self.renames.push(renames);
        }
    }

    /// Whether to keep one more. One that does not fit counts as dropped.
    fn admit(&mut self, unsaved: usize, bound: usize) -> bool {
        self.dropped += u64::from(unsaved >= bound);
        self.is_kept() && unsaved < bound
    }

    /// Empties the journal, and looks up how the things that it names are now.
    pub fn take_changes(&mut self, accounts: &Accounts, tallies: &Tallies) -> Changes {
        self.keys_taken = self.new_keys.len();
        Changes {
            accounts: self.accounts.drain().map(|id| (id, accounts.get(id).cloned())).collect(),
            tallies: self.tallies.drain().map(|[a, b]| ([a, b], tallies.get(a, b))).collect(),
            sittings: mem::take(&mut self.sittings).into_iter().collect(),
            games: mem::take(&mut self.games),
            exams: mem::take(&mut self.exams),
            standings: mem::take(&mut self.standings),
            renames: mem::take(&mut self.renames),
            ..Changes::default()
        }
    }
}

#[test]
fn games_past_the_bound_are_dropped_and_counted() {
    use crate::game::{ByMark, Ending, Game, Mark};
    use crate::hub::GameKind;
    use crate::protocol::{Name, PastGame};

    let mut journal = Journal { store: StoreState::Failing, ..Journal::default() };
    let names = ByMark { x: 1, o: 2 }.map(Name::guest);
    let past = PastGame { names, game: Game::default(), ending: Ending::Resigned(Mark::X) };
    let (ended, kind) = (std::time::UNIX_EPOCH, GameKind::Friends);
    let game = FinishedGame { ended, kind, tournament: None, past };
    for _ in 0..MAX_UNSAVED_GAMES + 3 {
        journal.add_game(game.clone());
    }
    assert_eq!((journal.games.len(), journal.dropped), (MAX_UNSAVED_GAMES, 3));
}
