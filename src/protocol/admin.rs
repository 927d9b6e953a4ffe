//! What an operator can ask for, and is told.

use std::fmt;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use humantime::format_rfc3339_seconds as date;
use ipnet::IpNet;

use super::class_list::{self, Entry, Faults};
use super::commands::first_word;
use super::roster::Roster;
use super::text::{Spelled, counted};
use super::{Door, Input, LineEditor, LoginKey, Name, Refusal, SecretUse, has_secret_shape};
use crate::{duration, network, spreadsheet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Who,
    Announce(String),
    Kick(Name),
    Ban(Target, Option<Duration>),
    Bans,
    Unban(Target),
    NewKey(Name),
    Unregister(Name),
    Erase(Name),
    /// With the faults that its text has.
    Register(Vec<Entry>, Faults),
    Roster(Roster),
    Stop(Name),
}

/// What can be banned.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub enum Target {
    #[strum(to_string = "{0}")]
    Network(IpNet),
    #[strum(to_string = "{0}")]
    Name(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub target: Target,
    pub until: SystemTime,
}

/// How long a ban that was just ordered lasts.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub until: SystemTime,
    /// The end of the earlier ban, if the order's own time has taken its place.
    pub replaced: Option<SystemTime>,
}

/// What a ban by name did about the address that the player came from.
#[derive(Clone, Copy, Debug)]
pub enum AddressBan {
    /// With how many others it kicked, who were cut off from there.
    Made(Term, usize),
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
pub enum Report {
    Who(Vec<Presence>),
    Announced {
        players: usize,
    },
    Kicked(Name),
    Banned {
        network: IpNet,
        term: Term,
        kicked: usize,
    },
    BannedPlayer {
        name: Name,
        was_on: bool,
        /// Of the ban on the name, if it could be banned.
        term: Option<Term>,
        address: Option<(IpNet, AddressBan)>,
        /// As it was ordered.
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
    /// For each row, unless it was skipped.
    Roster(Vec<Option<(Name, LoginKey)>>),
    Stopped(Name),
}

/// One player, as `who` lists them.
#[derive(Clone, Debug)]
pub struct Presence {
    pub name: Name,
    /// Their address and their door, unless they are cut off.
    pub connection: Option<(IpAddr, Door)>,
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

/// Why an order was not carried out, or not wholly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    #[error(
        "expected who, announce WORDS, kick NAME, ban ADDRESS|NAME [TIME], bans, unban ADDRESS|NAME, roster FILE, register NAME..., newkey NAME, unregister NAME, erase NAME or stop TOURNAMENT"
    )]
    Usage,
    #[error("a command is one line of UTF-8, of at most {} bytes", LineEditor::MAX_LINE)]
    NotALine,
    #[error("expected an address or a network, such as 192.0.2.7 or 2001:db8::/64, or a name")]
    BadTarget,
    #[error("a ban needs a time above 0 and up to 365 days, such as 30m, 2h or 365d")]
    BadTime,
    #[error("nobody who is on has that name")]
    NoSuchPlayer,
    #[error("nobody has registered that name")]
    NoSuchAccount,
    #[error("{0} is not banned; bans lists what is")]
    NoSuchBan(Target),
    #[error("{0} has no ban of its own, but is under the ban on {1}")]
    OnlyWiderBan(Target, Ban),
    #[error("there are too many bans; lift some, or ban a network in their place")]
    TooManyBans,
    #[error("nobody who is on or registered has that name")]
    NobodyToBan,
    #[error("nothing was banned. {}", .report.trim_end_matches(['.', '\n']).replace('\n', " "))]
    NothingBanned { report: String },
    #[error("the name is not wholly erased, because {0}; mend that, and erase it again")]
    NotErased(String),
    #[error("{} That holds until the server stops, but is not saved yet: {why}", .report.trim_end().replace('\n', " "))]
    NotSaved { report: String, why: String },
    #[error("nobody was registered.\n{0}")]
    BadList(Faults),
    #[error("there are no names; give them after register, or on standard input, one a line")]
    NoNames,
    #[error("that is too long for a list of {} names", class_list::MAX_NAMES)]
    ListTooLong,
    #[error("{}", .0.to_string().trim_end_matches('.'))]
    Refused(#[from] Refusal),
}

impl Order {
    /// Enough for the largest roster. An order of this length may have been cut short.
    pub const MAX_BYTES: usize = 20 * 1024 * 1024;
    pub const MAX_LIST_BYTES: usize = 1024 * 1024;
    /// What comes before a [`Roster`] in JSON.
    pub const ROSTER: &str = "roster\n";
    /// What comes before a list of names, one a line.
    pub const REGISTER: &str = "register\n";

    pub fn parse(bytes: &[u8]) -> Result<Self, Objection> {
        let text = String::from_utf8_lossy(bytes);
        if let Some(json) = text.strip_prefix(Self::ROSTER) {
            return serde_json::from_str(json).map(Self::Roster).map_err(|_| Objection::Usage);
        } else if let Some(list) = text.strip_prefix(Self::REGISTER) {
            return match class_list::parse(list) {
                _ if bytes.len() >= Self::MAX_LIST_BYTES => Err(Objection::ListTooLong),
                (names, faults) if names.is_empty() && faults.0.is_empty() => {
                    Err(Objection::NoNames)
                }
                (names, faults) => Ok(Self::Register(names, faults)),
            };
        }
        Ok(match first_word(&plain_line(&text)?) {
            ("who", "") => Self::Who,
            ("bans", "") => Self::Bans,
            (_, "") => return Err(Objection::Usage),
            ("announce", words) if has_secret_shape(words) => {
                return Err(Refusal::IsASecret(SecretUse::InChat).into());
            }
            ("announce", words) => Self::Announce(words.into()),
            ("kick", name) => Self::Kick(Name::parse(name)?),
            ("ban", rest) => {
                let (target, time) = first_word(rest);
                let target = Target::parse(target)?;
                Self::Ban(target, (!time.is_empty()).then(|| ban_time(time)).transpose()?)
            }
            ("unban", target) => Self::Unban(Target::parse(target)?),
            ("newkey", name) => Self::NewKey(Name::parse(name)?),
            ("unregister", name) => Self::Unregister(Name::parse(name)?),
            ("erase", name) => Self::Erase(Name::parse(name)?),
            ("stop", name) => Self::Stop(Name::parse(name)?),
            _ => return Err(Objection::Usage),
        })
    }
}

impl Target {
    pub fn parse(text: &str) -> Result<Self, Objection> {
        match network::parse(text) {
            Some(network) => Ok(Self::Network(network)),
            None => Name::parse(text).map(Self::Name).map_err(|_| Objection::BadTarget),
        }
    }
}

/// Reads `text` as a player's line is read, so that it is plain text on anyone's screen.
pub fn plain_line(text: &str) -> Result<String, Objection> {
    let mut editor = LineEditor::default();
    let mut inputs: Vec<_> = text.bytes().filter_map(|byte| editor.push(byte)).collect();
    inputs.extend(editor.finish());
    match &inputs[..] {
        [] => Ok(String::new()),
        [Input::Line(line)] => Ok(line.trim().into()),
        _ => Err(Objection::NotALine),
    }
}

fn ban_time(text: &str) -> Result<Duration, Objection> {
    duration::parse(text).ok().filter(|time| !time.is_zero()).ok_or(Objection::BadTime)
}

impl fmt::Display for Report {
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
                        let order = format!("ban {network}{}", time.unwrap_or_default());
                        writeln!(f, "Did not ban {network}, {why}.")?;
                        writeln!(f, "Use {order} to keep out everyone from there.")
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
            // The `admin` command puts these beside the rows.
            Self::Roster(keys) => keys.iter().try_for_each(|row| match row {
                Some((name, key)) => writeln!(f, "{name} {key}"),
                None => writeln!(f),
            }),
            Self::Stopped(name) => writeln!(f, "Stopped {name}."),
        }
    }
}

impl Term {
    fn write_replaced(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.replaced.map_or(Ok(()), |old| writeln!(f, "That replaces a ban until {}.", date(old)))
    }
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} until {}", self.target, date(self.until))
    }
}

impl fmt::Display for Presence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, connection, activity } = self;
        let (address, way, remark) = match connection {
            Some((address, door)) => (address.to_string(), door.into(), ""),
            None => ("-".into(), "-", " (cut off)"),
        };
        write!(f, "{:16} {address:15} {way:3} {activity}{remark}", name.as_str())
    }
}
