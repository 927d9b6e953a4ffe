//! Owning a name: registering it, logging in, and what its owner can look up.

use std::time::Duration;

use tracing::{info, warn};

use super::Handled;
use crate::hub::records::{Account, AccountId, StoreState};
use crate::hub::{Hub, PlayerId, Session, SshClient};
use crate::protocol::{Event, LoginKey, Name, Notice, Refusal};
use crate::rate::Rate;

const REGISTRATION_RATE: Rate = Rate { interval: Duration::from_secs(60), burst: 64 };
const TOP_PLAYERS: usize = 15;

impl Hub {
    pub(super) fn register(&mut self, id: PlayerId, name: Option<Name>) -> Handled {
        self.require_no_opponent(id)?;
        if self.players[id].account.is_some() {
            return Err(Refusal::AlreadyRegistered);
        }
        let own_name = Some(self.players.name(id)).filter(|name| name.guest_number().is_none());
        let name = name.or(own_name).ok_or(Refusal::NoNameToRegister)?;
        self.require_name_is_free(id, &name)?;
        let key = self.make_key()?;
        let account = self.take_account_id(id)?;

        self.set_name(id, name.clone());
        let settings = self.players[id].settings;
        self.records.accounts.insert(account, Account::new(name, key.into(), settings));
        self.players[id].account = Some(account);
        self.codes.revoke_earlier(id);
        info!(player = %self.players[id].name, "registered");
        self.hand_over_key(id, key);
        self.keep_ssh_key(id);
        Ok(())
    }

    /// Comes last of the checks, because it counts against the player's address.
    fn take_account_id(&mut self, id: PlayerId) -> Result<AccountId, Refusal> {
        let (accounts, most) = (&self.records.accounts, self.config.limits.max_registered);
        let account =
            accounts.next_id().filter(|_| most.is_none_or(|most| accounts.len() < most.get()));
        let account = account.ok_or(Refusal::TooManyRegistered)?;
        if let Some(address) = self.players.address(id)
            && let Some(bucket) = self.records.registrations.of(address, self.deadlines.now())
            && !bucket.try_take(REGISTRATION_RATE, self.deadlines.now())
        {
            return Err(Refusal::RegisteringTooFast);
        }
        Ok(account)
    }

    pub(super) fn login(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        self.require_no_opponent(id)?;
        let account = self.records.accounts.with_key(key).ok_or(Refusal::WrongKey)?;
        self.log_in_as(id, account);
        if let Some(owner) = self.players.named(&self.records.accounts[account].name) {
            self.keep_ssh_key(owner);
        }
        Ok(())
    }

    /// The account that an SSH client's user name and key log in to, if any.
    pub(super) fn account_for(&self, ssh: &SshClient) -> Option<AccountId> {
        let account = self.records.accounts.by_name.get(&Name::parse(&ssh.user).ok()?)?;
        self.records.accounts[account].ssh_keys.contains(&ssh.proved_key?).then_some(account)
    }

    /// Makes the key that a player's SSH client has proved a login of theirs.
    fn keep_ssh_key(&mut self, id: PlayerId) {
        if let Some(key) = self.players.session(id).and_then(Session::proved_key)
            && let Some(account) = self.players[id].account
            && self.records.journal.is_kept()
        {
            self.records.accounts.add_ssh_key(account, key);
            self.records.journal.account_changed(account);
            self.players.tell(id, Notice::SshKeyKept(self.players.name(id)));
        }
    }

    pub(super) fn log_in_as(&mut self, id: PlayerId, account: AccountId) {
        let Account { name, settings, .. } = &self.records.accounts[account];
        let (name, settings) = (name.clone(), *settings);
        info!(player = %name, arrived_as = %self.players[id].name, "logged in");
        if let Some(owner) = self.players.named(&name).filter(|&owner| owner != id) {
            return self.take_over(id, owner, Notice::LoggedInElsewhere);
        }

        // Nobody is using the account, so this player takes its name and stays where they are.
        match self.players[id].account.replace(account) {
            Some(other) if other != account => self.codes.revoke(id, &mut self.players[id].code),
            _ => self.codes.revoke_earlier(id),
        }
        self.set_name(id, name.clone());
        self.players[id].settings = settings;
        self.players.tell(id, Event::Settings(settings));
        self.players.tell(id, Notice::WelcomeBack(name));
    }

    pub(super) fn renew_key(&mut self, id: PlayerId, old: LoginKey) -> Handled {
        let account = self.require_own_key(id, old)?;
        let key = self.make_key()?;
        self.records.accounts.set_key(account, key.into());
        self.codes.revoke(id, &mut self.players[id].code);
        info!(player = %self.players[id].name, "new key");
        self.hand_over_key(id, key);
        Ok(())
    }

    pub(super) fn unregister(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        let account = self.require_own_key(id, key)?;
        self.require_saving()?;
        self.records.unregister(account);
        self.players[id].account = None;
        info!(player = %self.players[id].name, "unregistered");
        self.players.tell(id, Notice::Unregistered(self.players.name(id)));
        Ok(())
    }

    pub(super) fn show_top(&mut self, id: PlayerId) {
        let accounts = &self.records.accounts;
        let rows = accounts.top(TOP_PLAYERS, self.players[id].account);
        self.players.tell(id, Event::Top { rated: accounts.rated(), rows });
    }

    pub(super) fn show_history(&mut self, id: PlayerId) -> Handled {
        let account = self.players[id].account.ok_or(Refusal::NotRegistered)?;
        self.players.tell(id, Event::History(self.records.accounts[account].history.clone()));
        Ok(())
    }

    fn hand_over_key(&mut self, id: PlayerId, key: LoginKey) {
        self.player_changed(id);
        let is_kept = self.records.journal.is_kept();
        self.players.tell(id, Event::Key { name: self.players.name(id), key, is_kept });
    }

    /// A key is made only if it can be kept.
    pub(super) fn make_key(&self) -> Result<LoginKey, Refusal> {
        self.require_saving()?;
        let key = LoginKey::generate().inspect_err(|error| warn!(%error, "cannot make a key"));
        key.map_err(|_| Refusal::NotSaving)
    }

    pub(super) fn require_saving(&self) -> Handled {
        match self.records.journal.store {
            StoreState::Absent | StoreState::Saving => Ok(()),
            StoreState::Failing | StoreState::Closed => Err(Refusal::NotSaving),
        }
    }

    fn require_own_key(&self, id: PlayerId, key: LoginKey) -> Result<AccountId, Refusal> {
        self.require_no_opponent(id)?;
        let account = self.records.accounts.with_key(key).ok_or(Refusal::WrongKey)?;
        (self.players[id].account == Some(account)).then_some(account).ok_or(Refusal::NotLoggedIn)
    }
}
