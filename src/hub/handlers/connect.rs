//! Opening a session, and greeting whoever is on it.

use tracing::info;

use crate::hub::{Disconnect, Hub, Origin, PlayerId, Session, SessionId, SshClient};
use crate::protocol::{Notice, Program, Settings, Switch};

impl Hub {
    pub(in crate::hub) fn admit_guest(&mut self, origin: Option<&Origin>) -> SessionId {
        let id = self.players.add_guest(&self.config, self.deadlines.now());
        let ssh = origin.and_then(|origin| origin.client.ssh());
        if ssh.is_some_and(|ssh| ssh.has_terminal) {
            self.players
                .get_mut(id)
                .set_settings(Settings { color: Switch::On, ..self.config.settings });
        }
        let session =
            self.sessions.open(Session::new(id, origin, &self.config), self.players[id].settings());
        if let Some(Origin { peer, .. }) = origin {
            let (ssh, web) = (ssh.map(|_| true), self.sessions.is_on_web(id).then_some(true));
            info!(player = %self.players.name(id), %peer, ssh, web, "connected");
            // The ban came while this one was waiting for its greeting.
            if self.is_banned(peer.ip) {
                self.disconnect(id, Disconnect::Kicked);
                return session;
            }
        }

        let id = if self.config.program == Program::Terminal {
            self.offer_screen(id);
            self.give_message_of_the_day(id);
            id
        } else {
            self.greet(id, ssh)
        };
        if self.config.program == Program::Classic {
            self.start_computer_game(id);
        }
        if self.is_draining {
            self.sessions.tell(id, Notice::ShuttingDown);
        }
        session
    }

    /// Logs a newcomer in if their SSH key allows it, and otherwise welcomes a guest. Returns the
    /// player that they are afterwards.
    fn greet(&mut self, guest: PlayerId, ssh: Option<&SshClient>) -> PlayerId {
        let login = ssh.and_then(|ssh| self.access().unlock_by_ssh(ssh));
        let resumed = if let Some(Ok(account)) = login {
            self.access().log_in(guest, account).map(|claim| self.take_over(guest, claim))
        } else {
            self.sessions.tell(guest, Notice::Welcome(self.players.name(guest)));
            None
        };
        let id = resumed.as_ref().map_or(guest, |resumed| resumed.player);
        self.give_message_of_the_day(id);
        self.offer_screen(id);
        if let Some(Err(why_not)) = login {
            self.sessions.tell(id, why_not);
        }
        if let Some(resumed) = resumed {
            self.catch_up(resumed);
        }
        id
    }

    fn give_message_of_the_day(&mut self, id: PlayerId) {
        if let Some(words) = &self.config.motd {
            self.sessions.tell(id, Notice::Announcement(words.as_str().into()));
        }
    }

    fn offer_screen(&mut self, id: PlayerId) {
        let screen = self.players[id].settings().screen.or(self.config.settings.screen);
        if self.sessions.has_terminal(id) && screen != Some(Switch::On) {
            self.sessions.tell(id, Notice::CouldUseScreen);
        }
    }
}
