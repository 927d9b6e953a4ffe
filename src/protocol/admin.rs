//! What an operator can ask for, and is told.

use std::fmt;
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use ipnet::IpNet;

use super::commands::first_word;
use super::{Input, LineEditor, LoginKey, Name, Refusal};
use crate::{duration, network};

const USUAL_BAN: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Who,
    Announce(String),
    Kick(Name),
    Ban(IpNet, Duration),
    Bans,
    Unban(IpNet),
    NewKey(Name),
    Unregister(Name),
    Stop(Name),
}

/// Displays as whole lines.
#[derive(Clone, Debug)]
pub enum Report {
    Who(Vec<Presence>),
    Announced { players: usize },
    Kicked(Name),
    Banned { network: IpNet, until: SystemTime, kicked: usize },
    Bans(Vec<(IpNet, SystemTime)>),
    Unbanned(IpNet),
    NewKey(Name, LoginKey),
    Unregistered(Name),
    Stopped(Name),
}

/// One player, as `who` lists them.
#[derive(Clone, Debug)]
pub struct Presence {
    pub name: Name,
    /// Their address and whether they came by SSH, unless they are cut off.
    pub connection: Option<(IpAddr, bool)>,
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

/// Why an order was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    #[error(
        "expected who, announce WORDS, kick NAME, ban ADDRESS [TIME], bans, unban ADDRESS, newkey NAME, unregister NAME or stop TOURNAMENT"
    )]
    Usage,
    #[error("a command is one line of UTF-8, of at most {} bytes", LineEditor::MAX_LINE)]
    NotALine,
    #[error("expected an address or a network, such as 192.0.2.7 or 2001:db8::/64")]
    BadNetwork,
    #[error("{0}")]
    BadTime(&'static str),
    #[error("nobody who is on has that name")]
    NoSuchPlayer,
    #[error("nobody has registered that name")]
    NoSuchAccount,
    #[error("{0} is not banned; bans lists what is")]
    NoSuchBan(IpNet),
    #[error("there are too many bans; lift some, or ban a network in their place")]
    TooManyBans,
    #[error("{}", .0.to_string().trim_end_matches('.'))]
    Refused(#[from] Refusal),
}

impl Order {
    /// Reads `bytes` as a player's line is read, so an announcement is plain text.
    pub fn parse(bytes: &[u8]) -> Result<Self, Objection> {
        let mut editor = LineEditor::default();
        let mut inputs: Vec<_> = bytes.iter().filter_map(|&byte| editor.push(byte)).collect();
        inputs.extend(editor.finish());
        let [Input::Line(line)] = &inputs[..] else { return Err(Objection::NotALine) };

        let network = |text| network::parse(text).ok_or(Objection::BadNetwork);
        Ok(match first_word(line.trim()) {
            ("who", "") => Self::Who,
            ("bans", "") => Self::Bans,
            (_, "") => return Err(Objection::Usage),
            ("announce", words) => Self::Announce(words.into()),
            ("kick", name) => Self::Kick(Name::parse(name)?),
            ("ban", rest) => {
                let (address, time) = first_word(rest);
                Self::Ban(network(address)?, ban_time(time).map_err(Objection::BadTime)?)
            }
            ("unban", address) => Self::Unban(network(address)?),
            ("newkey", name) => Self::NewKey(Name::parse(name)?),
            ("unregister", name) => Self::Unregister(Name::parse(name)?),
            ("stop", name) => Self::Stop(Name::parse(name)?),
            _ => return Err(Objection::Usage),
        })
    }
}

fn ban_time(text: &str) -> Result<Duration, &'static str> {
    let time = if text.is_empty() { USUAL_BAN } else { duration::parse(text)? };
    if time.is_zero() { Err("a ban needs a time above 0, such as 2h or 365d") } else { Ok(time) }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = humantime::format_rfc3339_seconds;
        match self {
            Self::Who(players) => players.iter().try_for_each(|player| writeln!(f, "{player}")),
            Self::Announced { players } => writeln!(f, "Announced to {players}."),
            Self::Kicked(name) => writeln!(f, "Kicked {name}."),
            Self::Banned { network, until, kicked } => {
                writeln!(f, "Banned {network} until {}, and kicked {kicked}.", date(*until))
            }
            Self::Bans(bans) => bans
                .iter()
                .try_for_each(|(network, until)| writeln!(f, "{network} until {}", date(*until))),
            Self::Unbanned(network) => writeln!(f, "Lifted the ban on {network}."),
            Self::NewKey(name, key) => writeln!(f, "{name} now types: login {key}"),
            Self::Unregistered(name) => writeln!(f, "Unregistered {name}."),
            Self::Stopped(name) => writeln!(f, "Stopped {name}."),
        }
    }
}

impl fmt::Display for Presence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, connection, activity } = self;
        let (address, way, remark) = match connection {
            Some((address, is_ssh)) => {
                (address.to_string(), if *is_ssh { "ssh" } else { "tcp" }, "")
            }
            None => ("-".into(), "-", " (cut off)"),
        };
        write!(f, "{:16} {address:15} {way:3} {activity}{remark}", name.as_str())
    }
}
