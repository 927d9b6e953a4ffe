//! Owning a name: registering it, logging in and out, and giving it up.

use tracing::info;

use crate::hub::handlers::Handled;
use crate::hub::records::NewKey;
use crate::hub::{Account, AccountId, Hub, Place, PlayerId, Session};
use crate::protocol::{Event, LoginKey, Name, Notice, Refusal};

impl Hub {
    pub(in crate::hub) fn register(&mut self, id: PlayerId, name: Option<Name>) -> Handled {
        self.require_no_opponent(id)?;
        if self.players[id].account.is_some() {
            return Err(Refusal::AlreadyRegistered);
        }
        let own_name = Some(self.players.name(id)).filter(|name| name.guest_number().is_none());
        let name = name.or(own_name).ok_or(Refusal::NoNameToRegister)?;
        self.require_name_is_free(id, &name)?;
        self.records.require_room_for(1, &self.config.limits)?;
        // This is the last of the checks, because it counts against the address.
        if let Some(address) = self.players.address(id) {
            self.records.count_registration(address, self.deadlines.now())?;
        }
        let player = &self.players[id];
        self.records.add_account(name, player.settings, None, player.session()).map(drop)
    }

    /// Answers `register` or `newkey`, once it is known whether the key is saved. If it is not,
    /// or nobody is left to see it, nothing has changed.
    pub(in crate::hub) fn settle_key(&mut self, new: NewKey, is_saved: bool) {
        let id = match new.asker.map(|session| self.players.of_session(session)) {
            None if is_saved => return,
            Some(Some(id)) if is_saved => id,
            Some(Some(id)) => {
                self.players.tell(id, Event::Refused(Refusal::NotSaving));
                return self.records.take_back(new);
            }
            None | Some(None) => return self.records.take_back(new),
        };
        let (name, is_new) =
            (self.records.accounts()[new.account].name.clone(), new.replaced.is_none());
        if is_new {
            self.set_name(id, name.clone());
            self.players[id].account = Some(new.account);
            self.codes.end_shared(id);
            info!(player = %name, "registered");
        } else {
            self.codes.end_all(id);
            info!(player = %name, "new key");
        }
        self.players.tell(id, Event::Key { name, key: new.key, is_kept: self.records.are_kept() });
        if is_new {
            self.keep_ssh_key(id);
        }
    }

    pub(in crate::hub) fn login(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        self.require_no_opponent(id)?;
        let account = self.records.accounts().unlock(key, &self.bans, self.deadlines.today())?;
        let owner = self.log_in_as(id, account);
        self.keep_ssh_key(owner);
        Ok(())
    }

    /// Makes the key that a player's SSH client has proved a login of theirs.
    fn keep_ssh_key(&mut self, id: PlayerId) {
        if let Some(key) = self.players.session(id).and_then(Session::proved_key)
            && let Some(account) = self.players[id].account
            && self.records.are_kept()
        {
            self.records.add_ssh_key(account, key);
            self.players.tell(id, Notice::SshKeyKept(self.players.name(id)));
        }
    }

    /// Returns the player that the session is bound to afterwards.
    pub(in crate::hub) fn log_in_as(&mut self, id: PlayerId, account: AccountId) -> PlayerId {
        let Account { name, settings, .. } = &self.records.accounts()[account];
        let (name, settings) = (name.clone(), *settings);
        info!(player = %name, arrived_as = %self.players.name(id), "logged in");
        if let Some(session) = self.players.session_mut(id) {
            session.set_proved_account(Some(account));
        }
        if let Some(owner) = self.players.named(&name).filter(|&owner| owner != id) {
            self.take_over(id, owner, Notice::LoggedInElsewhere);
            return owner;
        }

        // Nobody is using the account, so this player takes its name and stays where they are.
        match self.players[id].account.replace(account) {
            Some(own) if own == account => {}
            Some(_) => self.codes.end_all(id),
            None => self.codes.end_shared(id),
        }
        self.set_name(id, name.clone());
        self.players[id].settings = settings;
        self.players.send_settings(id);
        self.players.tell(id, Notice::WelcomeBack(name));
        id
    }

    /// Hands the session to a new guest, who gets nothing of the last player's but the settings
    /// and a game at this keyboard. As after a drop, a tournament waits for its host's login.
    pub(in crate::hub) fn logout(&mut self, id: PlayerId) -> Handled {
        self.require_no_opponent(id)?;
        let (account, hosted) = (self.players[id].account, self.tournaments.hosted_by(id));
        if let (None, Some(hosted)) = (account, hosted) {
            // A guest has no login to come back by.
            return Err(Refusal::AlreadyHosting(self.tournaments[hosted].name().clone()));
        }
        if let Some(session) = self.players.session_mut(id) {
            // After a `resume`, the account that the key opened is not the present player's.
            let accounts = [session.proved_account(), account].into_iter().flatten();
            for (account, key) in
                accounts.filter_map(|account| Some((account, session.proved_key()?)))
            {
                self.records.remove_ssh_key(account, key);
            }
            session.set_proved_account(None);
        }
        let guest = self.players.add_guest(&self.config, self.deadlines.now());
        info!(player = %self.players.name(id), now = %self.players.name(guest), "logged out");
        self.players[guest].settings = self.players[id].settings;
        if self.players[id].solo_game().is_some() {
            let game = self.players.set_place(id, Place::Menu);
            self.players.set_place(guest, game);
            self.lobby.standby.remove(&id);
        }
        self.leave(id);
        if let Some(hosted) = hosted {
            self.tournaments.update(hosted).set_stand_in(None, &mut self.players);
        }
        // The codes may still be on the screen.
        self.codes.end_all(id);
        self.players.move_session(id, guest);
        self.players.tell(guest, Notice::LoggedOut(self.players.name(guest)));
        Ok(())
    }

    pub(in crate::hub) fn renew_key(&mut self, id: PlayerId, old: LoginKey) -> Handled {
        let account = self.require_own_key(id, old)?;
        self.records.renew_key(account, self.players[id].session()).map(drop)
    }

    pub(in crate::hub) fn unregister(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        let account = self.require_own_key(id, key)?;
        self.records.unregister(account)?;
        self.players[id].account = None;
        info!(player = %self.players.name(id), "unregistered");
        self.players.tell(id, Notice::Unregistered(self.players.name(id)));
        Ok(())
    }

    fn require_own_key(&self, id: PlayerId, key: LoginKey) -> Result<AccountId, Refusal> {
        self.require_no_opponent(id)?;
        let account = self.records.accounts().unlock(key, &self.bans, self.deadlines.today())?;
        if self.records.accounts()[account].marks.is_some() {
            return Err(Refusal::OperatorOnly);
        }
        (self.players[id].account == Some(account)).then_some(account).ok_or(Refusal::NotLoggedIn)
    }
}
