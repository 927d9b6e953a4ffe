//! The rules for who may register, log in, log out, change a key or unregister.

use tracing::info;

use super::{Access, Claim, Proof};
use crate::hub::records::NewKey;
use crate::hub::{Account, AccountId, Handled, PlayerId, SshClient};
use crate::protocol::{Event, LoginKey, Name, Notice, Refusal};

impl Access<'_> {
    pub fn register(&mut self, id: PlayerId, name: Option<Name>) -> Handled {
        if self.logins.of(id).is_some() {
            return Err(Refusal::AlreadyRegistered);
        }
        let own_name = Some(self.players.name(id)).filter(|name| name.guest_number().is_none());
        let name = name.or(own_name).ok_or(Refusal::NoNameToRegister)?;
        self.require_name_is_free(id, &name)?;
        self.records.require_room_for(1, self.limits)?;
        // This is the last of the checks, because it counts against the address.
        if let Some(address) = self.sessions.address(id) {
            self.records.count_registration(address, self.deadlines.now())?;
        }
        let (settings, asker) = (self.players[id].settings(), self.sessions.id_of(id));
        self.records.add_account(name.clone(), settings, None, asker)?;
        self.take_name_from_absentees(&name);
        Ok(())
    }

    /// Answers `register` or `newkey`, once it is known whether the key is saved. If it is not,
    /// or nobody is left to see it, nothing has changed.
    pub fn settle_key(&mut self, new: NewKey, is_saved: bool) {
        let id = match new.asker.map(|session| self.sessions.player(session)) {
            None if is_saved => return,
            Some(Some(id)) if is_saved => id,
            Some(Some(id)) => {
                self.sessions.tell(id, Event::Refused(Refusal::NotSaving));
                return self.records.take_back(new);
            }
            None | Some(None) => return self.records.take_back(new),
        };
        let (name, is_new) =
            (self.records.accounts()[new.account].name.clone(), new.replaced.is_none());
        if is_new {
            self.set_name(id, name.clone());
            self.logins.0.insert(id, new.account);
            self.codes.end_if_typed(id);
            info!(player = %name, "registered");
        } else {
            self.codes.end(id);
            info!(player = %name, "new key");
        }
        self.sessions.tell(id, Event::Key { name, key: new.key, is_kept: self.records.are_kept() });
        if is_new {
            self.keep_ssh_key(id);
        }
    }

    /// The account that a key logs in to.
    pub fn unlock(&self, key: LoginKey) -> Result<AccountId, Refusal> {
        self.records.accounts().unlock(key, self.bans, self.deadlines.wall_time())
    }

    /// The account that an SSH client has named, if any, or else why its key does not open that.
    pub fn unlock_by_ssh(&self, ssh: &SshClient) -> Option<Result<AccountId, Event>> {
        let accounts = self.records.accounts();
        Some(match accounts.asked_for_by(ssh)? {
            (account, true) => accounts
                .unless_banned(account, self.bans, self.deadlines.wall_time())
                .map_err(Event::Refused),
            (account, false) => Err(Notice::NotTheirSshKey(accounts[account].name.clone()).into()),
        })
    }

    /// If another player has the account, the result is a claim on them. Otherwise this one takes
    /// its name and settings, and stays where they are.
    pub fn log_in(&mut self, id: PlayerId, account: AccountId) -> Option<Claim> {
        let Account { name, settings, .. } = &self.records.accounts()[account];
        let (name, settings) = (name.clone(), *settings);
        info!(player = %name, arrived_as = %self.players.name(id), "logged in");
        if let Some(session) = self.sessions.of_mut(id) {
            session.set_proved_account(Some(account));
        }
        if let Some(owner) = self.players.named(&name).filter(|&owner| owner != id) {
            // Whoever is thrown out has the code, and must not get back in by it.
            self.codes.end(owner);
            return Some(Claim { owner, proof: Proof::Key });
        }

        match self.logins.0.insert(id, account) {
            Some(other) if other != account => self.codes.end(id),
            _ => self.codes.end_if_typed(id),
        }
        self.set_name(id, name.clone());
        self.players.get_mut(id).set_settings(settings);
        self.sessions.send_settings(id, settings);
        self.sessions.tell(id, Notice::WelcomeBack(name));
        None
    }

    /// Makes the key that a player's SSH client has proved a login of theirs, if they asked for that
    /// by connecting under their name. Otherwise it may be the key of a shared machine.
    pub fn keep_ssh_key(&mut self, id: PlayerId) {
        if let Some(session) = self.sessions.of(id)
            && let Some(key) = session.proved_key()
            && let Some(account) = self.logins.of(id)
            && self.records.are_kept()
        {
            let name = self.players.name(id);
            if session.has_ssh_user(&name) {
                self.records.add_ssh_key(account, key);
                self.sessions.tell(id, Notice::SshKeyKept(name));
            } else {
                self.sessions.tell(id, Notice::CouldKeepSshKey(name));
            }
        }
    }

    /// The player's account, if this session opened it with a key and not with a resume code.
    pub fn proved_account(&self, id: PlayerId) -> Option<AccountId> {
        self.sessions.of(id)?.proved_account().filter(|&proved| self.logins.of(id) == Some(proved))
    }

    /// Leaves whoever sits at this keyboard next no way back: not by the connection's SSH key, and
    /// not by a code that may still be on the screen.
    pub fn log_out(&mut self, id: PlayerId) {
        self.codes.end(id);
        let Some(session) = self.sessions.of_mut(id) else { return };
        if let Some(key) = session.proved_key() {
            // After a `resume`, the account that the key opened is not the present player's.
            for account in [session.proved_account(), self.logins.of(id)].into_iter().flatten() {
                self.records.remove_ssh_key(account, key);
            }
        }
        session.set_proved_account(None);
    }

    pub fn renew_key(&mut self, id: PlayerId, old: LoginKey) -> Handled {
        let account = self.require_own_key(id, old)?;
        self.records.renew_key(account, self.sessions.id_of(id)).map(drop)
    }

    pub fn unregister(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        let account = self.require_own_key(id, key)?;
        self.records.unregister(account)?;
        self.logins.0.remove(id);
        info!(player = %self.players.name(id), "unregistered");
        self.sessions.tell(id, Notice::Unregistered(self.players.name(id)));
        Ok(())
    }

    fn require_own_key(&self, id: PlayerId, key: LoginKey) -> Result<AccountId, Refusal> {
        let account = self.unlock(key)?;
        if self.records.accounts()[account].marks.is_some() {
            return Err(Refusal::OperatorOnly);
        }
        (self.logins.of(id) == Some(account)).then_some(account).ok_or(Refusal::NotLoggedIn)
    }
}
