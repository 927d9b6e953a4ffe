//! These handlers are for a registered name and its record. `login` and `logout` move a session to
//! another player, so they are in `hub/presence/resume.rs`.

use crate::hub::{Handled, Hub, PlayerId};
use crate::protocol::{Event, LoginKey, Name, Refusal};

const TOP_PLAYERS: usize = 15;

impl Hub {
    pub(super) fn register(&mut self, id: PlayerId, name: Option<Name>) -> Handled {
        self.require_no_opponent(id)?;
        self.access().register(id, name)
    }

    pub(super) fn renew_key(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        self.require_no_opponent(id)?;
        self.access().renew_key(id, key)
    }

    pub(super) fn unregister(&mut self, id: PlayerId, key: LoginKey) -> Handled {
        self.require_no_opponent(id)?;
        self.access().unregister(id, key)
    }

    /// A banned name may be offensive, so it is shown to nobody.
    pub(super) fn show_top(&mut self, id: PlayerId) {
        let banned = self.bans.names(self.deadlines.wall_time());
        let (rated, rows) = self.records.accounts().top(TOP_PLAYERS, self.logins.of(id), banned);
        self.sessions.tell(id, Event::Top { rated, rows });
    }

    pub(super) fn show_history(&mut self, id: PlayerId) -> Handled {
        let account = self.logins.of(id).ok_or(Refusal::NotRegistered)?;
        self.sessions.tell(id, Event::History(self.records.accounts()[account].history.clone()));
        Ok(())
    }
}
