//! These handlers carry out the commands of `tictactoe admin`.

use tracing::info;

use crate::hub::{AccountId, Hub, Place, PlayerId, Session};
use crate::protocol::admin::{Activity, AdminCommand, AdminError, AdminReport, Target, WhoRow};
use crate::protocol::{LoginKey, Name, Notice, Refusal, Renames};

impl Hub {
    pub(in crate::hub) fn run_admin_command(
        &mut self,
        command: AdminCommand,
    ) -> Result<AdminReport, AdminError> {
        Ok(match command {
            AdminCommand::Who => {
                let online =
                    self.players.ids().into_iter().filter(|&id| !self.long_holds.is_evictable(id));
                AdminReport::Who(online.map(|id| self.who_row(id)).collect())
            }
            AdminCommand::Bans => AdminReport::Bans(self.bans.in_force(self.deadlines.wall_time())),
            AdminCommand::Announce(text) => {
                info!(text, "announced");
                let notice = Notice::Announcement(text.into());
                for id in self.players.ids() {
                    self.sessions.tell(id, notice.clone());
                }
                AdminReport::Announced { players: self.sessions.len() }
            }
            AdminCommand::Kick(name) => {
                self.kick(self.players.named(&name).ok_or(AdminError::NoSuchPlayer)?);
                AdminReport::Kicked(name)
            }
            AdminCommand::Ban(Target::Network(network), time) => self.ban_network(network, time)?,
            AdminCommand::Ban(Target::Name(name), time) => self.ban_player(name, time)?,
            AdminCommand::Unban(target) => self.unban(target)?,
            AdminCommand::NewKey(name) => {
                AdminReport::NewKey(name.clone(), self.give_new_key(&name)?)
            }
            AdminCommand::Unregister(name) => {
                let account = self.take_account(&name)?;
                let exams =
                    self.records.accounts()[account].marks.as_ref().map_or(0, |it| it.finished);
                self.records.unregister(account)?;
                info!(player = %name, by = %"operator", "unregistered");
                AdminReport::Unregistered { name, exams }
            }
            AdminCommand::Register(names, faults) => self.enrol(names, faults)?,
            AdminCommand::Erase(name) => self.erase(name)?,
            AdminCommand::Stop(name) => {
                let tournament = self.tournaments.named(&name).ok_or(Refusal::NoSuchTournament)?;
                info!(tournament = %name, "stopped by the operator");
                self.end_tournament(tournament);
                AdminReport::Stopped(name)
            }
        })
    }

    /// The hub's half of erasing a name. The store does the rest, after its next save.
    fn erase(&mut self, name: Name) -> Result<AdminReport, AdminError> {
        self.records.require_saving()?;
        let (player, account) = (self.players.named(&name), self.records.accounts().named(&name));
        if let Some(id) = player {
            // The game that the kick ends is then logged and recorded without the name.
            self.players.rename(id, Name::erased());
            self.kick(id);
        }
        if let Some(account) = account {
            self.records.unregister(account)?;
        }
        let target = Target::Name(name.clone());
        let mut was_found = player.is_some() || account.is_some();
        was_found |= self.bans.end_of(&target, self.deadlines.wall_time()).is_some();
        self.bans.lift(&target);
        let erasing = Renames::erasing(&name.key());
        was_found |= self.records.rename_in_histories(&erasing);
        was_found |= self.tournaments.rename(&erasing);
        info!(by = %"operator", "erasing a name");
        Ok(AdminReport::Erased { name, was_found, deleted_copies: Vec::new() })
    }

    pub(in crate::hub) fn give_new_key(&mut self, name: &Name) -> Result<LoginKey, AdminError> {
        let account = self.take_account(name)?;
        let key = self.records.renew_key(account, None)?;
        info!(player = %name, by = %"operator", "new key");
        Ok(key)
    }

    /// Finds a registered name, and kicks whoever is using it.
    fn take_account(&mut self, name: &Name) -> Result<AccountId, AdminError> {
        self.records.require_saving()?;
        let account = self.records.accounts().named(name).ok_or(AdminError::NoSuchAccount)?;
        if let Some(id) = self.players.named(name) {
            self.kick(id);
        }
        Ok(account)
    }

    fn who_row(&self, id: PlayerId) -> WhoRow {
        let opponent = self.running_room(id).and_then(|room| self.rooms[room].opponent(id));
        let activity = match (self.players[id].place(), opponent) {
            (_, Some(opponent)) => Activity::Playing(self.players.name(opponent)),
            (Place::Menu | Place::Pause | Place::Seat(_), _) => Activity::Menu,
            (Place::Solo(_), _) => Activity::Solo,
            (Place::Queue(_), _) => Activity::Waiting,
            (Place::Watching(_) | Place::Standings(_) | Place::PendingWatch(_), _) => {
                Activity::Watching
            }
            (&Place::Tournament(own), _) => {
                Activity::Tournament(self.tournaments[own].name().clone())
            }
        };
        let connection = self.sessions.of(id).and_then(Session::origin);
        WhoRow { name: self.players.name(id), connection, activity }
    }
}
