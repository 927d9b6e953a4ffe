//! Moving a session to another player: by a code or a key, or by logging out.
//!
//! `access` decides who may. What is here needs rooms and tournaments too.

use tracing::info;

use crate::hub::access::{Claim, Proof};
use crate::hub::sessions::SuspendedPage;
use crate::hub::tournament::show_standings;
use crate::hub::{Disconnect, Handled, Hub, Place, PlayerId};
use crate::protocol::{LoginKey, Notice, Refusal, ResumeCode};

/// A player who has a session again, and has yet to hear what they missed.
#[must_use = "it is for `Hub::catch_up`"]
pub struct Resumed {
    pub player: PlayerId,
    was_away: bool,
    /// What her page had, if her code has brought it back.
    kept: Option<SuspendedPage>,
}

impl Hub {
    pub(in crate::hub) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let owner = self.codes.owner(code);
        let owner = owner.filter(|&owner| owner != id && self.can_be_resumed(owner));
        let claim = self.access().redeem(owner.ok_or(Refusal::WrongCode)?, code);
        self.come_back(id, claim);
        Ok(())
    }

    pub(in crate::hub) fn login(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        self.require_no_opponent(id)?;
        let account = self.access().unlock(key)?;
        let id = self.access().log_in(id, account).map_or(id, |claim| self.come_back(id, claim));
        self.access().keep_ssh_key(id);
        self.save_seat_again(id);
        Ok(())
    }

    /// Like `login`, but never throws out another connection, so a program may send it.
    pub(in crate::hub) fn relogin(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        let account = self.access().unlock(key)?;
        match self.players.named(&self.records.accounts()[account].name) {
            Some(other) if other != id && !self.sessions.is_away(other) => Err(Refusal::NameInUse),
            _ => self.login(id, key),
        }
    }

    /// Hands the session to a new guest, who gets nothing of the last player's but the settings
    /// and a game at this keyboard. As after a drop, a tournament waits for its host's login.
    pub(in crate::hub) fn logout(&mut self, id: PlayerId) -> Handled {
        self.require_no_opponent(id)?;
        let hosted = self.tournaments.hosted_by(id);
        if let (None, Some(hosted)) = (self.logins.of(id), hosted) {
            // A guest has no login to come back by.
            return Err(Refusal::AlreadyHosting(self.tournaments[hosted].name().clone()));
        }
        self.access().log_out(id);
        let guest = self.players.add_guest(&self.config, self.deadlines.now());
        info!(player = %self.players.name(id), now = %self.players.name(guest), "logged out");
        let settings = self.players[id].settings();
        self.players.get_mut(guest).set_settings(settings);
        self.hand_over_solo_game(id, guest);
        self.leave(id);
        if let Some(hosted) = hosted {
            self.tournaments.update(hosted).set_stand_in(None, &mut self.sessions);
        }
        self.sessions.hand_over(id, guest, settings);
        self.sessions.tell(guest, Notice::LoggedOut(self.players.name(guest)));
        Ok(())
    }

    /// Returns the player that the session is then bound to.
    fn come_back(&mut self, guest: PlayerId, claim: Claim) -> PlayerId {
        let resumed = self.take_over(guest, claim);
        let player = resumed.player;
        self.catch_up(resumed);
        player
    }

    /// Binds the session of `guest` to the player that it has claimed, and closes any that they
    /// have. The guest is forgotten at the end of the step, unless they own a hosting.
    pub(in crate::hub) fn take_over(
        &mut self,
        guest: PlayerId,
        Claim { owner, proof }: Claim,
    ) -> Resumed {
        let name = self.players.name(owner);
        let why = match proof {
            Proof::Key => Notice::LoggedInElsewhere,
            Proof::Code => {
                info!(player = %name, arrived_as = %self.players.name(guest), "resumed");
                Notice::Replaced
            }
        };
        self.leave(guest);
        // A login brings back only a seat or a tournament, so that a bot finds itself at the menu.
        let has_everything = proof == Proof::Code && self.sessions.is_page(owner);
        let is_kept = match self.players[owner].place() {
            Place::Menu | Place::Seat(_) | Place::Tournament(_) | Place::Standings(_) => true,
            Place::Solo(_) | Place::Watching(_) | Place::PendingWatch(_) | Place::Queue(_) => {
                has_everything
            }
            Place::Pause => false,
        };
        if !is_kept {
            self.leave(owner);
        }

        let was_away = self.sessions.is_away(owner);
        self.stop_holding(owner);
        self.sessions.tell(owner, why);
        self.close_session(owner, Disconnect::Replaced);
        let kept = self.sessions.hand_over(guest, owner, self.players[owner].settings());
        self.tournaments.follow_host(guest, owner, &mut self.sessions);
        self.sessions.tell(owner, Notice::WelcomeBack(name));
        Resumed { player: owner, was_away, kept: kept.filter(|_| has_everything) }
    }

    /// Tells a player who is back how things stand, and the others that they are.
    pub(in crate::hub) fn catch_up(&mut self, Resumed { player, was_away, mut kept }: Resumed) {
        for event in kept.iter_mut().flat_map(SuspendedPage::take_missed) {
            self.sessions.tell(player, event);
        }
        // A login has ended the old code.
        if self.has_shared_place(player) {
            self.codes.issue(player, &mut self.sessions);
        }
        self.show_game(player);
        if let Some(room) = self.players[player].seat() {
            self.update_room(room, |room, cx| room.welcome_back(player, was_away, cx));
        } else if let Place::Standings(id) = *self.players[player].place() {
            self.update_tournaments(|all, cx| {
                show_standings(player, &all[id].standings(false), cx);
            });
        }
        // Her own view has followed everything meanwhile, so it takes the place of the new one.
        if let Some((session, kept)) = self.sessions.of_mut(player).zip(kept) {
            session.inherit(kept);
        }
        self.wait_again(player);
    }

    /// Puts a player who was waiting back in the lobby, unless she kept her room there.
    fn wait_again(&mut self, id: PlayerId) {
        let Place::Queue(kind) = self.players[id].place() else { return };
        let kind = kind.clone();
        if kind.name().is_none() {
            // A block may not cover her new address, so she looks for a stranger afresh.
            self.lobby.withdraw(id, &kind);
        }
        if self.join(id, kind).is_err() {
            self.leave(id);
        }
    }
}
