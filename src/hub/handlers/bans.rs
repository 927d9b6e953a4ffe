//! Keeping out a network, or a player.

use std::net::IpAddr;
use std::time::Duration;

use humantime::format_rfc3339_seconds;
use ipnet::IpNet;
use tracing::info;

use crate::hub::{Hub, PlayerId};
use crate::protocol::Name;
use crate::protocol::admin::{AddressBan, AdminError, AdminReport, Ban, BanTerm, Spared, Target};
use crate::util::ip;

const USUAL_BAN: Duration = Duration::from_secs(24 * 60 * 60);

impl Hub {
    pub fn is_banned(&self, peer: IpAddr) -> bool {
        self.bans.covers(peer, self.deadlines.wall_time())
    }

    pub(in crate::hub) fn is_player_banned(&self, id: PlayerId) -> bool {
        self.sessions.peer(id).is_some_and(|peer| self.is_banned(peer))
            || self
                .bans
                .require_allowed(&self.players.name(id), self.deadlines.wall_time())
                .is_err()
    }

    pub(super) fn ban_network(
        &mut self,
        network: IpNet,
        time: Option<Duration>,
    ) -> Result<AdminReport, AdminError> {
        let term = self.term_for(&Target::Network(network), time)?;
        Ok(AdminReport::Banned { network, term, kicked: self.shut_out(network, term) })
    }

    /// Bans a player's registered name, and their address unless it may be other people's too.
    pub(super) fn ban_player(
        &mut self,
        name: Name,
        time: Option<Duration>,
    ) -> Result<AdminReport, AdminError> {
        let (player, target) = (self.players.named(&name), self.bannable_name(&name));
        if player.is_none() && target.is_none() {
            return Err(AdminError::NobodyToBan);
        }
        let term = target.as_ref().map(|target| self.term_for(target, time)).transpose()?;
        let peer = player.and_then(|id| Some((id, self.sessions.peer(id)?)));
        let address = peer.map(|(id, peer)| self.address_ban(id, peer, time)).transpose()?;

        if let Some((target, BanTerm { until, .. })) = target.zip(term) {
            self.bans.add(Ban { target, until }, self.deadlines.wall_time());
            info!(player = %name, until = %format_rfc3339_seconds(until), "banned");
        }
        match (address, player) {
            (Some((network, AddressBan::Made(term, _))), _) => _ = self.shut_out(network, term),
            (_, Some(id)) => self.kick(id),
            (_, None) => {}
        }
        let has_banned = term.is_some() || matches!(address, Some((_, AddressBan::Made(..))));
        let report =
            AdminReport::BannedPlayer { name, was_on: player.is_some(), term, address, time };
        if has_banned {
            Ok(report)
        } else {
            Err(AdminError::NothingBanned { report: report.to_string() })
        }
    }

    pub(super) fn unban(&mut self, target: Target) -> Result<AdminReport, AdminError> {
        let wall_time = self.deadlines.wall_time();
        let until = self.bans.end_of(&target, wall_time);
        let was_banned = until.is_some();
        if was_banned {
            self.bans.lift(&target);
            match &target {
                Target::Network(network) => info!(%network, "unbanned"),
                Target::Name(name) => info!(player = %name, "unbanned"),
            }
        }
        let (wider, address) = match target {
            Target::Network(network) => (self.bans.covering(network, wall_time), None),
            // One command made both bans, so they end at the same moment.
            Target::Name(_) => (None, until.and_then(|until| self.bans.on_a_network_until(until))),
        };
        match (was_banned, wider) {
            (true, wider) => Ok(AdminReport::Unbanned { target, wider, address }),
            (false, Some(wider)) => Err(AdminError::OnlyWiderBan(target, wider)),
            (false, None) => Err(AdminError::NoSuchBan(target)),
        }
    }

    /// A name can be banned if it is registered, or is still banned from when it was.
    fn bannable_name(&self, name: &Name) -> Option<Target> {
        let accounts = self.records.accounts();
        let registered = accounts.named(name).map(|id| &accounts[id].name);
        let key = name.key();
        let banned = || self.bans.names(self.deadlines.wall_time()).find(|own| own.key() == key);
        registered.or_else(banned).cloned().map(Target::Name)
    }

    /// What a ban on a player is to do about the address that they are connected from.
    fn address_ban(
        &self,
        player: PlayerId,
        peer: IpAddr,
        time: Option<Duration>,
    ) -> Result<(IpNet, AddressBan), AdminError> {
        let network = ip::of_one_customer(peer);
        let mut others = self.players_in(network);
        others.retain(|&id| id != player);
        let ban = if self.config.may_have_proxy_in(network) {
            AddressBan::Spared(Spared::Proxy)
        } else if self.config.limits.is_exempt(peer) {
            AddressBan::Spared(Spared::Exempt)
        } else if others.iter().any(|&id| !self.sessions.is_away(id)) {
            AddressBan::Spared(Spared::Shared)
        } else {
            AddressBan::Made(self.term_for(&Target::Network(network), time)?, others.len())
        };
        Ok((network, ban))
    }

    /// How long a new ban is to last. Only a time that the operator gave can shorten an old one.
    fn term_for(&self, target: &Target, time: Option<Duration>) -> Result<BanTerm, AdminError> {
        let wall_time = self.deadlines.wall_time();
        if !self.bans.has_room_for(target, wall_time) {
            return Err(AdminError::TooManyBans);
        }
        let old = self.bans.end_of(target, wall_time);
        Ok(match time {
            Some(time) => BanTerm { until: wall_time + time, replaced: old },
            None => BanTerm {
                until: old.unwrap_or(wall_time).max(wall_time + USUAL_BAN),
                replaced: None,
            },
        })
    }

    /// Everyone who is connected from a network, or was before they were cut off.
    fn players_in(&self, network: IpNet) -> Vec<PlayerId> {
        let is_inside =
            |&id: &PlayerId| self.sessions.peer(id).is_some_and(|peer| network.contains(&peer));
        self.players.ids().into_iter().filter(is_inside).collect()
    }

    /// Bans a network, and returns how many players that kicked.
    fn shut_out(&mut self, network: IpNet, BanTerm { until, .. }: BanTerm) -> usize {
        self.bans.add(Ban { target: Target::Network(network), until }, self.deadlines.wall_time());
        info!(%network, until = %format_rfc3339_seconds(until), "banned");
        let players = self.players_in(network);
        for &id in &players {
            self.kick(id);
        }
        players.len()
    }
}
