//! Moving a session to another player: by a code or a key, or by logging out.
//!
//! `access` decides who may. What is here needs rooms and tournaments too. A drop and a resume go
//! like this:
//!
//! 1. The connection's task fails to read or write, and `net/connection/closing.rs` tells the hub.
//! 2. `Hub::disconnect` closes the session but keeps the player, and `Room::hold_seat` tells the
//!    others and starts a timer.
//! 3. A new connection is a new guest, who types `resume CODE`. `Hub::resume` finds whose code that
//!    is, and `Access::redeem` gives it a `Claim`.
//! 4. `Hub::take_over` moves the session from the guest to the seat's player, and
//!    `Room::welcome_back` tells everyone. At the end of the step the guest is forgotten.

use tracing::info;

use crate::hub::access::{Claim, Proof};
use crate::hub::tournament::show_standings;
use crate::hub::{Disconnect, Handled, Hub, Place, PlayerId, Timer};
use crate::protocol::{LoginKey, Notice, Refusal, ResumeCode};

/// A player who has a session again, and has yet to hear what they missed.
#[must_use = "it is for `Hub::catch_up`"]
#[derive(Clone, Copy)]
pub struct Comeback {
    pub player: PlayerId,
    was_away: bool,
}

impl Hub {
    pub(super) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let owner = self.codes.owner(code);
        let owner = owner.filter(|&owner| owner != id && self.can_be_resumed(owner));
        let claim = self.access().redeem(owner.ok_or(Refusal::WrongCode)?, code);
        self.come_back(id, claim);
        Ok(())
    }

    pub(super) fn login(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        self.require_no_opponent(id)?;
        let account = self.access().unlock(key)?;
        let id = self.access().log_in(id, account).map_or(id, |claim| self.come_back(id, claim));
        self.access().keep_ssh_key(id);
        Ok(())
    }

    /// Like `login`, but never takes the account from another player, so a program may send it.
    pub(super) fn relogin(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        let account = self.access().unlock(key)?;
        match self.players.named(&self.records.accounts()[account].name) {
            Some(other) if other != id => Err(Refusal::NameInUse),
            _ => self.login(id, key),
        }
    }

    /// Hands the session to a new guest, who gets nothing of the last player's but the settings
    /// and a game at this keyboard. As after a drop, a tournament waits for its host's login.
    pub(super) fn logout(&mut self, id: PlayerId) -> Handled {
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
        let comeback = self.take_over(guest, claim);
        self.catch_up(comeback);
        comeback.player
    }

    /// Binds the session of `guest` to the player that it has claimed, and closes any that they
    /// have. The guest is forgotten at the end of the step, unless they own a hosting.
    pub(super) fn take_over(&mut self, guest: PlayerId, Claim { owner, proof }: Claim) -> Comeback {
        let name = self.players.name(owner);
        let why = match proof {
            Proof::Key => Notice::LoggedInElsewhere,
            Proof::Code => {
                info!(player = %name, arrived_as = %self.players.name(guest), "resumed");
                Notice::Replaced
            }
        };
        self.leave(guest);
        // A seat or a tournament is kept for any new connection, and the rest only for a page's.
        let is_page = proof == Proof::Code && self.sessions.has_page(owner);
        let is_kept = match self.players[owner].place() {
            Place::Menu | Place::Seat(_) | Place::Tournament(_) | Place::Standings(_) => true,
            Place::Solo(_) | Place::Watching(_) => is_page,
            // Someone whose socket was seen to be closed has lost their place in the lobby.
            Place::Queue(kind) => is_page && self.lobby.waiting_for(kind).contains(&owner),
            Place::Pause => false,
        };
        if !is_kept {
            self.leave(owner);
        }

        let was_away = self.sessions.is_away(owner);
        self.deadlines.cancel(Timer::Hold(owner));
        self.sessions.tell(owner, why);
        self.close_session(owner, Disconnect::Replaced);
        self.sessions.hand_over(guest, owner, self.players[owner].settings());
        self.tournaments.follow_host(guest, owner, &mut self.sessions);
        // A block ends with its connection, so there may be an opponent now. The page joins anew.
        if let Place::Queue(kind) = self.players[owner].place()
            && self.lobby.match_for(owner, kind, &self.sessions).is_some()
        {
            self.leave(owner);
        }
        self.sessions.tell(owner, Notice::WelcomeBack(name));
        Comeback { player: owner, was_away }
    }

    pub(super) fn catch_up(&mut self, Comeback { player, was_away }: Comeback) {
        // A login has ended the old code.
        if self.players[player].seat().is_some() || self.has_tournament_place(player) {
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
    }
}
