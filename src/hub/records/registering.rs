//! Owning a name: making, changing and ending an account.

use std::time::{Duration, Instant};

use tracing::warn;

use super::{Account, AccountId, KeyHash, Records, StoreState};
use crate::config::{Address, Limits};
use crate::protocol::{LoginKey, Name, Refusal, Settings};
use crate::rate::Rate;

const REGISTRATION_RATE: Rate = Rate { interval: Duration::from_secs(60), burst: 64 };

impl Records {
    /// Makes an account for a name that is free.
    pub fn register(
        &mut self,
        name: Name,
        settings: Settings,
        from: Option<Address>,
        limits: &Limits,
        now: Instant,
    ) -> Result<(AccountId, LoginKey), Refusal> {
        let key = self.make_key()?;
        let has_room = limits.max_registered.is_none_or(|most| self.accounts.len() < most.get());
        let id = self.accounts.next_id().filter(|_| has_room).ok_or(Refusal::TooManyRegistered)?;
        // This is the last of the checks, because it counts against the address.
        if let Some(bucket) = from.and_then(|address| self.registrations.of(address, now))
            && !bucket.try_take(REGISTRATION_RATE, now)
        {
            return Err(Refusal::RegisteringTooFast);
        }
        self.accounts.insert(id, Account::new(name, key.into(), settings));
        self.journal.account_changed(id);
        Ok((id, key))
    }

    pub fn renew_key(&mut self, id: AccountId) -> Result<LoginKey, Refusal> {
        let key = self.make_key()?;
        self.accounts.set_key(id, key.into());
        self.journal.account_changed(id);
        Ok(key)
    }

    pub fn add_ssh_key(&mut self, id: AccountId, key: KeyHash) {
        self.accounts.add_ssh_key(id, key);
        self.journal.account_changed(id);
    }

    pub fn set_settings(&mut self, id: AccountId, settings: Settings) {
        self.accounts.set_settings(id, settings);
        self.journal.account_changed(id);
    }

    pub fn unregister(&mut self, id: AccountId) -> Result<(), Refusal> {
        self.require_saving()?;
        self.accounts.remove(id);
        self.tallies.remove_all(id, &mut self.journal);
        self.journal.account_changed(id);
        Ok(())
    }

    /// A key is made only if it can be kept.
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
