//! What an operator is told of a command that was carried out.

use std::fmt;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use humantime::format_rfc3339_seconds as date;
use ipnet::IpNet;

use super::{Ban, Target};
use crate::protocol::text::{Spelled, counted};
use crate::protocol::{LoginKey, Name, TransportKind};
use crate::util::spreadsheet;

/// How long a ban that was just made lasts.
#[derive(Clone, Copy, Debug)]
pub struct BanTerm {
    pub until: SystemTime,
    /// The end of the earlier ban, if the command's own time has taken its place.
    pub replaced: Option<SystemTime>,
}

/// What a ban by name did about the address that the player came from.
#[derive(Clone, Copy, Debug)]
pub enum AddressBan {
    /// With how many others it kicked, who were cut off from there.
    Made(BanTerm, usize),
    Spared(Spared),
}

/// Why a ban by name left the player's address alone.
#[derive(Clone, Copy, Debug, strum::Display)]
pub enum Spared {
    #[strum(to_string = "which is exempt")]
    Exempt,
    #[strum(to_string = "which everyone behind a proxy or a tunnel may share")]
    Proxy,
    #[strum(to_string = "from which another player is connected")]
    Shared,
}

/// Displays as whole lines.
#[derive(Clone, Debug)]
pub enum AdminReport {
    Who(Vec<WhoRow>),
    Announced {
        players: usize,
    },
    Kicked(Name),
    Banned {
        network: IpNet,
        term: BanTerm,
        kicked: usize,
    },
    BannedPlayer {
        name: Name,
        was_on: bool,
        /// Of the ban on the name, if it could be banned.
        term: Option<BanTerm>,
        address: Option<(IpNet, AddressBan)>,
        /// The time that the command gave, if any.
        time: Option<Duration>,
    },
    Bans(Vec<Ban>),
    Unbanned {
        target: Target,
        /// A ban that still covers it.
        wider: Option<Ban>,
        /// The ban on the address that came with the ban on a name.
        address: Option<Ban>,
    },
    NewKey(Name, LoginKey),
    Unregistered {
        name: Name,
        /// How many of their exams went with them.
        exams: u32,
    },
    Erased {
        name: Name,
        was_found: bool,
        /// The copies of the store in an older format that had the name.
        deleted_copies: Vec<PathBuf>,
    },
    Registered(Vec<(Name, LoginKey)>),
    Stopped(Name),
}

/// One player, as `who` lists them.
#[derive(Clone, Debug)]
pub struct WhoRow {
    pub name: Name,
    /// Their address and their transport, unless they are cut off.
    pub connection: Option<(IpAddr, TransportKind)>,
    pub activity: Activity,
}

#[derive(Clone, Debug, strum::Display)]
pub enum Activity {
    #[strum(to_string = "at the menu")]
    Menu,
    #[strum(to_string = "playing alone")]
    Solo,
    #[strum(to_string = "playing {0}")]
    Playing(Name),
    #[strum(to_string = "waiting for an opponent")]
    Waiting,
    #[strum(to_string = "watching")]
    Watching,
    #[strum(to_string = "in tournament {0}")]
    Tournament(Name),
}

impl fmt::Display for AdminReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Who(players) => players.iter().try_for_each(|player| writeln!(f, "{player}")),
            Self::Announced { players } => writeln!(f, "Announced to {players}."),
            Self::Kicked(name) => writeln!(f, "Kicked {name}."),
            Self::Banned { network, term, kicked } => {
                writeln!(f, "Banned {network} until {}, and kicked {kicked}.", date(term.until))?;
                term.write_replaced(f)
            }
            Self::BannedPlayer { name, was_on, term, address, time } => {
                if *was_on {
                    Self::Kicked(name.clone()).fmt(f)?;
                }
                if let Some(term) = term {
                    writeln!(f, "Banned the name {name} until {}.", date(term.until))?;
                    term.write_replaced(f)?;
                } else {
                    writeln!(f, "Did not ban the name, which is not registered.")?;
                }
                if *was_on && address.is_none() {
                    writeln!(f, "Did not ban the address, which a restart has forgotten.")?;
                }
                address.map_or(Ok(()), |(network, ban)| match ban {
                    AddressBan::Made(term, others) => {
                        writeln!(f, "Banned {network} until {}.", date(term.until))?;
                        if others > 0 {
                            writeln!(f, "That kicked {others} more, who had been cut off.")?;
                        }
                        term.write_replaced(f)
                    }
                    AddressBan::Spared(why) => {
                        let time = time.map(|time| format!(" {}", Spelled(time)));
                        let command = format!("ban {network}{}", time.unwrap_or_default());
                        writeln!(f, "Did not ban {network}, {why}.")?;
                        writeln!(f, "Use {command} to keep out everyone from there.")
                    }
                })
            }
            Self::Bans(bans) => bans.iter().try_for_each(|ban| writeln!(f, "{ban}")),
            Self::Unbanned { target, wider, address } => {
                writeln!(f, "Lifted the ban on {target}.")?;
                if let Some(Ban { target, .. }) = address {
                    writeln!(f, "Its address is still banned. Use unban {target} to lift that.")?;
                }
                wider.iter().try_for_each(|ban| writeln!(f, "It is still under the ban on {ban}."))
            }
            Self::NewKey(name, key) => writeln!(f, "{name} now types: login {key}"),
            Self::Unregistered { name, exams } => {
                writeln!(f, "Unregistered {name}.")?;
                let exams = (*exams > 0).then(|| counted(exams, "exam"));
                exams.map_or(Ok(()), |exams| writeln!(f, "That deleted {exams} from the marks."))
            }
            Self::Erased { name, was_found, deleted_copies } => {
                if *was_found {
                    writeln!(f, "Erased {name}.")?;
                } else {
                    writeln!(f, "Nothing had the name {name}.")?;
                }
                deleted_copies.iter().try_for_each(|copy| {
                    writeln!(f, "Deleted the older copy {} to erase it there too.", copy.display())
                })
            }
            Self::Registered(keys) => {
                writeln!(f, "name,key")?;
                keys.iter().try_for_each(|(name, key)| {
                    writeln!(f, "{},{key}", spreadsheet::as_text(name.as_str()))
                })
            }
            Self::Stopped(name) => writeln!(f, "Stopped {name}."),
        }
    }
}

impl BanTerm {
    fn write_replaced(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.replaced.map_or(Ok(()), |old| writeln!(f, "That replaces a ban until {}.", date(old)))
    }
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} until {}", self.target, date(self.until))
    }
}

impl fmt::Display for WhoRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, connection, activity } = self;
        let (address, way, remark) = match connection {
            Some((address, transport)) => (address.to_string(), transport.into(), ""),
            None => ("-".into(), "-", " (cut off)"),
        };
        write!(f, "{:16} {address:15} {way:3} {activity}{remark}", name.as_str())
    }
}
