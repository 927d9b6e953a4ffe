//! Every registered player, found by id, name or key.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::num::NonZeroU32;
use std::ops::Index;
use std::sync::Arc;
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::Marks;
use super::ranking::{Ranking, elo_change};
use crate::game::{ByMark, Mark, Outcome, Score};
use crate::hub::SshClient;
use crate::hub::bans::Bans;
use crate::hub::name_index::NameIndex;
use crate::protocol::admin::Target;
use crate::protocol::roster::RosterRow;
use crate::protocol::{LoginKey, Name, PastGame, Ranked, RatingChange, Refusal, Renames, Settings};

const FIRST_RATING: i16 = 1500;
const GAMES_IN_HISTORY: usize = 10;
const MAX_SSH_KEYS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AccountId(pub NonZeroU32);

/// All that is kept of a key. A key has 80 random bits, so a fast unsalted hash is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyHash(pub [u8; 32]);

impl From<LoginKey> for KeyHash {
    fn from(key: LoginKey) -> Self {
        Self(Sha256::digest(key.symbols()).into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub name: Name,
    pub key: KeyHash,
    /// The fingerprints of the SSH keys that log in to it, oldest first.
    pub ssh_keys: Vec<KeyHash>,
    pub settings: Settings,
    pub rating: i16,
    /// Rated games only.
    pub score: Score,
    /// Newest first.
    pub history: Vec<PastGame>,
    /// Only those in the class have any. Boxed, so that the others do not carry their size.
    pub marks: Option<Box<Marks>>,
}

impl Account {
    pub fn new(name: Name, key: KeyHash, settings: Settings) -> Self {
        let (ssh_keys, score, history, marks) = Default::default();
        Self { name, key, ssh_keys, settings, rating: FIRST_RATING, score, history, marks }
    }

    fn is_rated(&self) -> bool {
        self.score != Score::default()
    }
}

#[derive(Default)]
pub struct Accounts {
    by_id: HashMap<AccountId, Account>,
    by_key: HashMap<KeyHash, AccountId>,
    by_name: NameIndex<AccountId>,
    ranking: Ranking,
    last_id: u32,
    class_size: usize,
}

impl Accounts {
    /// An id that no account has, unless four billion have been given out.
    pub(super) fn next_id(&self) -> Option<AccountId> {
        NonZeroU32::MIN.checked_add(self.last_id).map(AccountId)
    }

    pub(super) fn insert(&mut self, id: AccountId, account: Account) {
        self.last_id = self.last_id.max(id.0.get());
        self.by_key.insert(account.key, id);
        self.by_name.insert(&account.name, id);
        if account.is_rated() {
            self.ranking.insert(account.rating, id);
        }
        self.class_size += usize::from(account.marks.is_some());
        self.by_id.insert(id, account);
    }

    pub(super) fn remove(&mut self, id: AccountId) {
        if let Some(account) = self.by_id.remove(&id) {
            self.by_key.remove(&account.key);
            self.by_name.remove(&account.name);
            self.class_size -= usize::from(account.marks.is_some());
            self.ranking.remove(account.rating, id);
        }
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn have_a_class(&self) -> bool {
        self.class_size > 0
    }

    pub fn on_rosters(&self) -> impl Iterator<Item = (&Name, &Arc<RosterRow>)> {
        let all = self.by_id.values();
        all.filter_map(|own| Some((&own.name, own.marks.as_ref()?.roster_row.as_ref()?)))
    }

    pub fn get(&self, id: AccountId) -> Option<&Account> {
        self.by_id.get(&id)
    }

    pub fn named(&self, name: &Name) -> Option<AccountId> {
        self.by_name.get(name)
    }

    /// Refuses a name that is, or looks like, an account's.
    pub fn require_free(&self, name: &Name) -> Result<(), Refusal> {
        if self.named(name).is_some() {
            Err(Refusal::NameRegistered)
        } else if self.by_name.double_of(name).is_some() {
            Err(Refusal::NameInUse)
        } else {
            Ok(())
        }
    }

    pub fn is_taken_by_another(&self, name: &Name, own: Option<AccountId>) -> bool {
        self.by_name.find_double(name, |&id| Some(id) != own).is_some()
    }

    /// The account that an SSH client with a key has named, and whether that key opens it.
    pub fn asked_for_by(&self, ssh: &SshClient) -> Option<(AccountId, bool)> {
        let id = self.named(&Name::parse(&ssh.user).ok()?)?;
        Some((id, self[id].ssh_keys.contains(&ssh.proved_key?)))
    }

    /// The account that a key logs in to.
    pub fn unlock(
        &self,
        key: LoginKey,
        bans: &Bans,
        wall_time: SystemTime,
    ) -> Result<AccountId, Refusal> {
        self.unless_banned(self.with_key(key).ok_or(Refusal::WrongKey)?, bans, wall_time)
    }

    pub fn unless_banned(
        &self,
        id: AccountId,
        bans: &Bans,
        wall_time: SystemTime,
    ) -> Result<AccountId, Refusal> {
        let ban = bans.end_of(&Target::Name(self[id].name.clone()), wall_time);
        ban.map_or(Ok(id), |_| Err(Refusal::NameBanned))
    }

    pub fn with_key(&self, key: LoginKey) -> Option<AccountId> {
        self.by_key.get(&key.into()).copied()
    }

    /// Replaces an account's key and SSH keys, and returns those that it had.
    pub(super) fn set_keys(
        &mut self,
        id: AccountId,
        (key, ssh_keys): (KeyHash, Vec<KeyHash>),
    ) -> Option<(KeyHash, Vec<KeyHash>)> {
        let account = self.by_id.get_mut(&id)?;
        self.by_key.remove(&account.key);
        self.by_key.insert(key, id);
        Some((mem::replace(&mut account.key, key), mem::replace(&mut account.ssh_keys, ssh_keys)))
    }

    pub(super) fn add_ssh_key(&mut self, id: AccountId, key: KeyHash) {
        if let Some(Account { ssh_keys, .. }) = self.by_id.get_mut(&id) {
            ssh_keys.retain(|&kept| kept != key);
            ssh_keys.push(key);
            ssh_keys.drain(..ssh_keys.len().saturating_sub(MAX_SSH_KEYS));
        }
    }

    /// `change` must not touch what is indexed: the name, key, rating, or whether there are marks.
    pub(super) fn change(&mut self, id: AccountId, change: impl FnOnce(&mut Account)) {
        self.by_id.entry(id).and_modify(change);
    }

    pub(super) fn rename(&mut self, id: AccountId, name: Name) {
        if let Some(account) = self.by_id.get_mut(&id) {
            self.by_name.remove(&account.name);
            self.by_name.insert(&name, id);
            account.name = name;
        }
    }

    /// Returns the accounts that had any of the names in their history.
    pub(super) fn rename_in_histories(&mut self, renames: &Renames) -> Vec<AccountId> {
        let changed = self.by_id.iter_mut().filter_map(|(&id, account)| {
            renames.apply(account.history.iter_mut().flat_map(PastGame::names_mut)).then_some(id)
        });
        changed.collect()
    }

    pub(super) fn add_to_history(&mut self, id: AccountId, game: PastGame) {
        if let Some(Account { history, .. }) = self.by_id.get_mut(&id) {
            history.truncate(GAMES_IN_HISTORY - 1);
            history.reserve_exact(1);
            history.insert(0, game);
        }
    }

    pub(super) fn rate(
        &mut self,
        pair: ByMark<AccountId>,
        outcome: Outcome,
    ) -> ByMark<RatingChange> {
        let gain =
            elo_change(self[pair.x].rating, self[pair.o].rating, outcome.verdict_for(Mark::X));
        ByMark::from_fn(|mark| {
            let (id, change) = (pair[mark], ByMark { x: gain, o: -gain }[mark]);
            self.by_id.entry(id).and_modify(|account| {
                self.ranking.remove(account.rating, id);
                account.rating = account.rating.saturating_add(change);
                account.score.record(outcome.verdict_for(mark));
                self.ranking.insert(account.rating, id);
            });
            RatingChange { now: self[id].rating, change }
        })
    }

    pub fn rated(&self) -> usize {
        self.ranking.len()
    }

    /// How many are rated, and the best `count`, followed by `own` if they are rated but not among
    /// those. Whoever is `banned` is neither shown nor counted.
    pub fn top<'a>(
        &self,
        count: usize,
        own: Option<AccountId>,
        banned: impl Iterator<Item = &'a Name>,
    ) -> (usize, Vec<Ranked>) {
        let hidden: HashSet<_> =
            banned.filter_map(|name| self.named(name)).filter(|&id| self[id].is_rated()).collect();
        let hidden_ratings: Vec<_> = hidden.iter().map(|&id| self[id].rating).collect();
        let mut best: Vec<_> =
            self.ranking.best().filter(|id| !hidden.contains(id)).take(count).collect();
        best.extend(
            own.filter(|id| self[*id].is_rated() && !best.contains(id) && !hidden.contains(id)),
        );
        let row = |id| {
            let Account { name, rating, score, .. } = &self[id];
            let hidden_above: u32 =
                hidden_ratings.iter().map(|other| u32::from(other > rating)).sum();
            let (rank, points) = (self.ranking.rank(*rating) - hidden_above, i32::from(*rating));
            Ranked { rank, name: name.clone(), points, score: *score }
        };
        (self.rated() - hidden.len(), best.into_iter().map(row).collect())
    }

    #[cfg(test)]
    pub fn iter(&self) -> impl Iterator<Item = (AccountId, &Account)> {
        assert_eq!([self.by_key.len(), self.by_name.len()], [self.by_id.len(); 2]);
        self.by_id.iter().map(|(&id, account)| (id, account))
    }
}

impl Index<AccountId> for Accounts {
    type Output = Account;

    fn index(&self, id: AccountId) -> &Account {
        &self.by_id[&id]
    }
}
