//! Keeping out a network, or a player.

use std::net::IpAddr;
use std::time::SystemTime;

use humantime::format_rfc3339_seconds;
use ipnet::IpNet;
use tracing::info;

use crate::hub::Hub;
use crate::network;
use crate::protocol::Name;
use crate::protocol::admin::{AddressBan, Objection, Report, Target};

impl Hub {
    pub fn is_banned(&self, peer: IpAddr) -> bool {
        self.bans.covers(peer, self.deadlines.today())
    }

    pub(super) fn ban(&mut self, network: IpNet, until: SystemTime) -> Result<Report, Objection> {
        if !self.bans.add(network, until, self.deadlines.today()) {
            return Err(Objection::TooManyBans);
        }
        info!(%network, until = %format_rfc3339_seconds(until), "banned");
        let players = self.players.in_network(network);
        for &id in &players {
            self.kick(id);
        }
        Ok(Report::Banned { network, until, kicked: players.len() })
    }

    /// Bans what can be banned of one player without shutting out anyone else.
    pub(super) fn ban_player(
        &mut self,
        name: Name,
        until: SystemTime,
    ) -> Result<Report, Objection> {
        let (player, account) = (self.players.named(&name), self.records.accounts().named(&name));
        if player.is_none() && account.is_none() {
            return Err(Objection::NobodyToBan);
        }
        let address = player.and_then(|id| self.players.peer(id)).map(|peer| {
            let network = network::of_one_customer(peer);
            let mut neighbours = self.players.in_network(network).into_iter();
            if self.config.limits.is_exempt(peer) {
                (network, AddressBan::Exempt)
            } else if neighbours.any(|id| Some(id) != player && !self.players[id].is_away()) {
                (network, AddressBan::Shared)
            } else {
                (network, AddressBan::Made)
            }
        });
        match (address, player) {
            (Some((network, AddressBan::Made)), _) => _ = self.ban(network, until)?,
            (_, Some(id)) => self.kick(id),
            (_, None) => {}
        }
        if let Some(account) = account {
            self.records.ban(account, Some(until));
            info!(player = %name, until = %format_rfc3339_seconds(until), "banned");
        }
        let (was_on, is_registered) = (player.is_some(), account.is_some());
        Ok(Report::BannedPlayer { name, until, was_on, is_registered, address })
    }

    pub(super) fn unban(&mut self, target: Target) -> Result<Report, Objection> {
        let (accounts, today) = (self.records.accounts(), self.deadlines.today());
        let banned = |name| accounts.named(name).filter(|&id| accounts[id].ban(today).is_some());
        match &target {
            &Target::Network(network) if self.bans.lift(network) => info!(%network, "unbanned"),
            Target::Network(_) => return Err(Objection::NoSuchBan(target)),
            Target::Name(name) => {
                let account = banned(name).ok_or_else(|| Objection::NoSuchBan(target.clone()))?;
                self.records.ban(account, None);
                info!(player = %name, "unbanned");
            }
        }
        Ok(Report::Unbanned(target))
    }
}
