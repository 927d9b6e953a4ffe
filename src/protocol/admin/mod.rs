//! What an operator can ask for, and why that may be refused.

mod report;

use std::time::{Duration, SystemTime};

use ipnet::IpNet;

use super::class_list::{self, Entry, Faults};
use super::commands::first_word;
use super::{Input, LineEditor, Name, Refusal, SecretUse, has_secret_shape};
use crate::util::{duration, ip};
pub use report::{Activity, AddressBan, AdminReport, BanTerm, Spared, WhoRow};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AdminCommand {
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

/// Why a command was not carried out, or not wholly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AdminError {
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
    #[error("{}", .0.with_advice().trim_end_matches('.'))]
    Refused(#[from] Refusal),
}

impl AdminCommand {
    /// A command of this length may have been cut short.
    pub const MAX_BYTES: usize = 20 * 1024 * 1024;
    pub const MAX_LIST_BYTES: usize = 1024 * 1024;
    /// What comes before a list of names, one a line.
    pub const REGISTER: &str = "register\n";

    pub fn parse(bytes: &[u8]) -> Result<Self, AdminError> {
        let text = String::from_utf8_lossy(bytes);
        if let Some(list) = text.strip_prefix(Self::REGISTER) {
            return match class_list::parse(list) {
                _ if bytes.len() >= Self::MAX_LIST_BYTES => Err(AdminError::ListTooLong),
                (names, faults) if names.is_empty() && faults.0.is_empty() => {
                    Err(AdminError::NoNames)
                }
                (names, faults) => Ok(Self::Register(names, faults)),
            };
        }
        Ok(match first_word(&plain_line(&text)?) {
            ("who", "") => Self::Who,
            ("bans", "") => Self::Bans,
            (_, "") => return Err(AdminError::Usage),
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
            _ => return Err(AdminError::Usage),
        })
    }
}

impl Target {
    pub fn parse(text: &str) -> Result<Self, AdminError> {
        match ip::parse(text) {
            Some(network) => Ok(Self::Network(network)),
            None => Name::parse(text).map(Self::Name).map_err(|_| AdminError::BadTarget),
        }
    }
}

/// Reads `text` as a player's line is read, so that it is plain text on anyone's screen.
pub fn plain_line(text: &str) -> Result<String, AdminError> {
    let mut editor = LineEditor::default();
    let mut inputs: Vec<_> = text.bytes().filter_map(|byte| editor.push(byte)).collect();
    inputs.extend(editor.finish());
    match &inputs[..] {
        [] => Ok(String::new()),
        [Input::Line(line)] => Ok(line.trim().into()),
        _ => Err(AdminError::NotALine),
    }
}

fn ban_time(text: &str) -> Result<Duration, AdminError> {
    duration::parse(text).ok().filter(|time| !time.is_zero()).ok_or(AdminError::BadTime)
}
