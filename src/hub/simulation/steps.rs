//! What happens next, and how likely each thing is.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Simulation;
use crate::hub::{ClientInfo, Disconnect, KeyHash, SessionId, SshClient};
use crate::protocol::Input;

impl Simulation {
    pub fn step(&mut self) {
        let roll = self.rng.u8(..100);
        let someone = self.rng.choice(self.clients.keys()).copied();
        match (roll, someone) {
            (0..3, _) | (_, None) => drop(self.connect(ClientInfo::Tcp)),
            (3 | 22, _) => self.connect_by_web(),
            (23, Some(id)) if self.rng.bool() => self.leave_the_browser(id),
            (24..28, _) => self.reload_a_page(),
            (28, _) => self.return_to_a_page(),
            (4..6, _) => self.connect_by_ssh(),
            (12..20, _) if !self.hub.is_draining => self.store.save(&mut self.hub, self.now),
            (6..10, _) => {
                let longest = if self.rng.u8(..8) == 0 { 400 } else { 15 };
                let time = Duration::from_secs(self.rng.u64(..longest));
                self.wait(time);
            }
            (20, _) if self.rng.u8(..4) == 0 && !self.hub.is_draining => self.give_order(),
            (21, Some(id)) if self.rng.u8(..40) == 0 => self.sit_exam(id),
            (10, Some(id)) => self.hub.handle_disconnect(id, Disconnect::Lost, self.now),
            (11, Some(id)) => match self.rng.u8(..4) {
                0 => self.clients[&id].hung_up.store(true, Ordering::Relaxed),
                1 => self.enter(id, &Input::Interrupt),
                2 => self.hub.handle_disconnect(id, Disconnect::EndOfInput, self.now),
                _ => self.enter(id, &Input::TooLong(String::new())),
            },
            (_, Some(id)) => {
                let line = self.line_for(id);
                self.enter(id, &Input::Line(line));
            }
        }
    }

    /// There are few SSH keys, so that one often comes again, with its owner's name or another.
    fn connect_by_ssh(&mut self) {
        let names = self.hub.records.accounts().iter().map(|(_, account)| account.name.to_string());
        let user = self.rng.choice(names.collect::<BTreeSet<_>>()).unwrap_or_default();
        let proved_key = Some(KeyHash([self.rng.u8(..2); 32]));
        if let Some(id) =
            self.connect(ClientInfo::Ssh(SshClient { user, proved_key, has_terminal: false }))
        {
            let player = self.hub.sessions.player(id).unwrap();
            self.reached.ssh_logins += usize::from(self.hub.logins.of(player).is_some());
        }
    }

    /// An exam is far too long to be finished by chance.
    fn sit_exam(&mut self, id: SessionId) {
        let mut line = "exam".to_owned();
        while self.hub.is_open(id) {
            self.enter(id, &Input::Line(line));
            self.deliver();
            let solo = self.hub.sessions.player(id).and_then(|id| self.hub.players[id].solo_game());
            let Some(solo) = solo.filter(|solo| solo.is_exam()) else { break };
            line = solo.game().board().free().iter().next().unwrap().to_string();
        }
    }
}
