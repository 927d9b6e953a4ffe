//! The operator's orders.

use std::net::IpAddr;
use std::time::Duration;

use ipnet::IpNet;
use tracing::info;

use crate::hub::{AccountId, Disconnect, Hub, Place, PlayerId};
use crate::protocol::admin::{Activity, Objection, Order, Presence, Report};
use crate::protocol::{Name, Notice, Refusal};

impl Hub {
    pub(in crate::hub) fn obey(&mut self, order: Order) -> Result<Report, Objection> {
        Ok(match order {
            Order::Who => {
                Report::Who(self.players.ids().into_iter().map(|id| self.presence(id)).collect())
            }
            Order::Bans => Report::Bans(self.bans.in_force(self.deadlines.today())),
            Order::Announce(text) => {
                info!(text, "announced");
                for id in self.players.ids() {
                    self.players.tell(id, Notice::Announcement(text.clone()));
                }
                Report::Announced { players: self.players.connected() }
            }
            Order::Kick(name) => {
                self.kick(self.players.named(&name).ok_or(Objection::NoSuchPlayer)?);
                Report::Kicked(name)
            }
            Order::Ban(network, time) => self.ban(network, time)?,
            Order::Unban(network) => {
                self.bans.lift(network).then_some(()).ok_or(Objection::NoSuchBan(network))?;
                info!(%network, "unbanned");
                Report::Unbanned(network)
            }
            Order::NewKey(name) => {
                let account = self.take_account(&name)?;
                let key = self.records.renew_key(account)?;
                info!(player = %name, by = %"operator", "new key");
                Report::NewKey(name, key)
            }
            Order::Unregister(name) => {
                let account = self.take_account(&name)?;
                self.records.unregister(account)?;
                info!(player = %name, by = %"operator", "unregistered");
                Report::Unregistered(name)
            }
            Order::Stop(name) => {
                let tournament = self.tournaments.named(&name).ok_or(Refusal::NoSuchTournament)?;
                info!(tournament = %name, "stopped by the operator");
                self.end_tournament(tournament);
                Report::Stopped(name)
            }
        })
    }

    pub fn is_banned(&self, peer: IpAddr) -> bool {
        self.bans.covers(peer, self.deadlines.today())
    }

    fn ban(&mut self, network: IpNet, time: Duration) -> Result<Report, Objection> {
        let (today, mut kicked) = (self.deadlines.today(), 0);
        let until = today + time;
        if !self.bans.add(network, until, today) {
            return Err(Objection::TooManyBans);
        }
        info!(%network, until = %humantime::format_rfc3339_seconds(until), "banned");
        for id in self.players.ids() {
            if self.players.peer(id).is_some_and(|peer| network.contains(&peer)) {
                self.kick(id);
                kicked += 1;
            }
        }
        Ok(Report::Banned { network, until, kicked })
    }

    fn kick(&mut self, id: PlayerId) {
        info!(player = %self.players.name(id), "kicked");
        self.disconnect(id, Disconnect::Kicked);
    }

    /// Finds a registered name, and kicks whoever is using it.
    fn take_account(&mut self, name: &Name) -> Result<AccountId, Objection> {
        self.records.require_saving()?;
        let account = self.records.accounts().named(name).ok_or(Objection::NoSuchAccount)?;
        if let Some(id) = self.players.named(name) {
            self.kick(id);
        }
        Ok(account)
    }

    fn presence(&self, id: PlayerId) -> Presence {
        let opponent = self.running_room(id).and_then(|room| self.rooms[room].opponent(id));
        let activity = match (self.players[id].place(), opponent) {
            (_, Some(opponent)) => Activity::Playing(self.players.name(opponent)),
            (Place::Menu | Place::Pause | Place::Seat(_), _) => Activity::Menu,
            (Place::Solo(_), _) => Activity::Solo,
            (Place::Queue(_), _) => Activity::Waiting,
            (Place::Watching(_) | Place::Standings(_), _) => Activity::Watching,
            (&Place::Tournament(own), _) => {
                Activity::Tournament(self.tournaments[own].name().clone())
            }
        };
        let connection =
            self.players.session(id).and_then(|session| Some((session.peer?, session.is_ssh)));
        Presence { name: self.players.name(id), connection, activity }
    }
}
