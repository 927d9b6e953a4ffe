//! Every change to an account is made here, so that the journal hears of it. Whether a player may
//! make that change is for `hub/access` to say.

use std::time::{Duration, Instant};

use tracing::warn;

use super::{Account, AccountId, KeyHash, Marks, Records, StoreState};
use crate::config::{Address, Limits};
use crate::hub::SessionId;
use crate::protocol::{LoginKey, Name, Refusal, Renames, Settings};
use crate::util::rate::Rate;

const REGISTRATION_RATE: Rate = Rate { interval: Duration::from_secs(60), burst: 64 };

/// A key that nobody is shown until a store has it, and that is taken back if it cannot.
pub struct NewKey {
    pub key: LoginKey,
    pub account: AccountId,
    /// `None` for the operator.
    pub asker: Option<SessionId>,
    /// The key and the SSH keys that it replaces, unless the account is new.
    pub replaced: Option<(KeyHash, Vec<KeyHash>)>,
}

impl Records {
    /// Counts a registration against an address.
    pub fn count_registration(&mut self, from: Address, now: Instant) -> Result<(), Refusal> {
        let bucket = self.registrations.of(from, now);
        let is_allowed = bucket.is_none_or(|bucket| bucket.try_take(REGISTRATION_RATE, now));
        is_allowed.then_some(()).ok_or(Refusal::RegisteringTooFast)
    }

    pub fn require_room_for(&self, accounts: usize, limits: &Limits) -> Result<(), Refusal> {
        self.require_saving()?;
        let most = limits.max_registered.map_or(usize::MAX, usize::from);
        (self.accounts.len() + accounts <= most).then_some(()).ok_or(Refusal::TooManyRegistered)
    }

    /// Makes an account for a name that is free.
    pub fn add_account(
        &mut self,
        name: Name,
        settings: Settings,
        marks: Option<Box<Marks>>,
        asker: Option<SessionId>,
    ) -> Result<LoginKey, Refusal> {
        let key = self.make_key()?;
        let account = self.accounts.next_id().ok_or(Refusal::TooManyRegistered)?;
        self.accounts
            .insert(account, Account { marks, ..Account::new(name, key.into(), settings) });
        self.journal.add_key(NewKey { key, account, asker, replaced: None });
        Ok(key)
    }

    /// Whoever had the old key may have added an SSH key, so those go too.
    pub fn renew_key(
        &mut self,
        account: AccountId,
        asker: Option<SessionId>,
    ) -> Result<LoginKey, Refusal> {
        let key = self.make_key()?;
        let replaced = self.accounts.set_keys(account, (key.into(), Vec::new()));
        self.journal.add_key(NewKey { key, account, asker, replaced });
        Ok(key)
    }

    pub fn is_making_key_for(&self, session: SessionId) -> bool {
        self.journal.new_keys().any(|new| new.asker == Some(session))
    }

    /// The next key that is safe to show, or that will never be, now that saving has failed.
    pub fn next_settled_key(&mut self) -> Option<(NewKey, bool)> {
        let (new, is_saved) = self.journal.next_settled_key()?;
        let is_current = self.accounts.with_key(new.key) == Some(new.account);
        Some((new, is_saved && is_current))
    }

    /// Leaves things as they were before a key that nobody has seen was made.
    pub fn take_back(&mut self, new: NewKey) {
        if self.accounts.with_key(new.key) == Some(new.account) {
            match new.replaced {
                Some(old) => _ = self.accounts.set_keys(new.account, old),
                None => self.accounts.remove(new.account),
            }
            self.journal.account_changed(new.account);
        }
    }

    pub fn add_ssh_key(&mut self, id: AccountId, key: KeyHash) {
        self.accounts.add_ssh_key(id, key);
        self.journal.account_changed(id);
    }

    pub fn remove_ssh_key(&mut self, id: AccountId, key: KeyHash) {
        self.accounts.change(id, |account| account.ssh_keys.retain(|&kept| kept != key));
        self.journal.account_changed(id);
    }

    pub fn set_settings(&mut self, id: AccountId, settings: Settings) {
        self.accounts.change(id, |account| account.settings = settings);
        self.journal.account_changed(id);
    }

    pub fn unregister(&mut self, id: AccountId) -> Result<(), Refusal> {
        self.require_saving()?;
        self.accounts.remove(id);
        self.tallies.remove_all(id, &mut self.journal);
        self.journal.account_changed(id);
        Ok(())
    }

    pub fn rename_account(&mut self, id: AccountId, name: Name) {
        self.accounts.rename(id, name);
        self.journal.account_changed(id);
    }

    /// Replaces names in all that has finished, whether or not a store has it yet.
    pub fn rename_in_games(&mut self, renames: Renames) {
        self.rename_in_histories(&renames);
        self.journal.rename(renames);
    }

    /// Says whether anyone's history had any of the names.
    pub fn rename_in_histories(&mut self, renames: &Renames) -> bool {
        let changed = self.accounts.rename_in_histories(renames);
        for &id in &changed {
            self.journal.account_changed(id);
        }
        !changed.is_empty()
    }

    fn make_key(&self) -> Result<LoginKey, Refusal> {
        self.require_saving()?;
        let key = LoginKey::generate().inspect_err(|error| warn!(%error, "cannot make a key"));
        key.map_err(|_| Refusal::NotSaving)
    }

    pub fn require_saving(&self) -> Result<(), Refusal> {
        match self.journal.store {
            StoreState::Absent | StoreState::Saving => Ok(()),
            StoreState::Failing | StoreState::Closed => Err(Refusal::NotSaving),
        }
    }
}
