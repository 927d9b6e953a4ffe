//! What passes between the hub and a store.

use std::sync::Arc;
use std::time::SystemTime;

use super::{Account, AccountId, Sitting};
use crate::game::{ByMark, Ending, Game, Mark, Score};
use crate::hub::{CodeHash, GameKind, HoldKind};
use crate::protocol::admin::Ban;
use crate::protocol::{ExamReport, Name, PastGame, Renames, Settings, Standings};

/// What a store gives back at the start. The finished games stay on disk.
#[derive(Debug, Default)]
pub struct Saved {
    pub accounts: Vec<(AccountId, Account)>,
    /// The older account first, and the score as it sees it.
    pub tallies: Vec<([AccountId; 2], Score)>,
    pub rooms: Vec<SavedRoom>,
    pub bans: Vec<Ban>,
    /// The highest id of any row of standings.
    pub last_standing: u64,
}

/// What has changed from one moment between the hub's steps to another. Saved all or not
/// at all, and in order, these keep a store consistent. `None` is a deletion.
#[derive(Debug, Default)]
pub struct Changes {
    /// For the rows that were saved before. The rest of these changes have the new names.
    pub renames: Vec<Renames>,
    pub accounts: Vec<(AccountId, Option<Account>)>,
    pub tallies: Vec<([AccountId; 2], Option<Score>)>,
    /// By student and slot. Each of these students is in `accounts` too.
    pub sittings: Vec<((AccountId, u32), Option<Sitting>)>,
    /// `rooms` takes the place of all the saved ones, whose keys were an earlier run's.
    pub replaces_rooms: bool,
    pub rooms: Vec<(u64, Option<SavedRoom>)>,
    pub games: Vec<FinishedGame>,
    pub exams: Vec<FinishedExam>,
    /// Running tournaments too, so that a crash stops them as they stood.
    pub standings: Vec<KeyedStandings>,
    /// All of them, if any has changed.
    pub bans: Option<Vec<Ban>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        let rows = self.accounts.len() + self.tallies.len() + self.rooms.len() + self.games.len();
        rows + self.exams.len() + self.standings.len() == 0
            && !self.replaces_rooms
            && self.bans.is_none()
    }
}

/// A game between people that counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedGame {
    pub ended: SystemTime,
    pub kind: GameKind,
    pub tournament: Option<Name>,
    pub past: PastGame,
}

#[derive(Clone, Debug)]
pub struct FinishedExam {
    pub ended: SystemTime,
    pub name: Name,
    pub report: ExamReport,
}

/// Where one tournament's rows go. Saving them again replaces them.
#[derive(Clone, Copy, Debug)]
pub struct StandingsKey {
    pub first_id: u64,
    pub started: SystemTime,
}

pub type KeyedStandings = (StandingsKey, Arc<Standings>);

/// A running game between strangers or friends, or a named room between two games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedRoom {
    /// Strangers' rooms have none.
    pub name: Option<Name>,
    pub game: Game,
    /// How that game ended, if it has.
    pub ending: Option<Ending>,
    /// Who is waiting for a rematch.
    pub offer: Option<Mark>,
    /// The present mark of whoever was X in the room's first game.
    pub first: Mark,
    /// As that player sees it.
    pub tally: Score,
    pub seats: ByMark<SavedSeat>,
}

/// The seat is a registered player's if an account has its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedSeat {
    pub name: Name,
    pub settings: Settings,
    pub codes: Vec<CodeHash>,
    pub score_by_mark: Score,
    pub own_score: Score,
    pub hold_kind: HoldKind,
}
