//! One person: everything that follows them from one connection to the next.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::{Place, PlayerId, SessionId};
use crate::config::{Address, Config};
use crate::game::{Game, Mark, Outcome, Score};
use crate::hub::AccountId;
use crate::protocol::{Name, ResumeCode, Settings};
use crate::rate::{Bucket, Rate};

const CHAT_RATE: Rate = Rate { interval: Duration::from_secs(1), burst: 5 };

pub struct Player {
    /// Changed only through [`Players`](super::Players), which indexes it.
    pub name: Name,
    /// The one that they are shown. Changed only through [`Codes`](crate::hub::Codes).
    pub code: Option<ResumeCode>,
    /// `None` while they are away and their seat is held.
    pub(super) session: Option<SessionId>,
    pub(super) place: Place,
    pub account: Option<AccountId>,
    pub settings: Settings,
    pub dice: Rng,
    /// Every finished game, as X sees it.
    pub score_by_mark: Score,
    /// Finished games in which the player had one side.
    pub own_score: Score,
    pub last_game: Option<Game>,
    /// Their present or last opponent, the computer aside.
    pub last_person: Option<Acquaintance>,
    pub rematch: Option<Rematch>,
    /// Has been told, since their last game, that the other wants a rematch.
    pub is_invited: bool,
    pub has_finished_computer_game: bool,
    pub has_finished_room_game: bool,
    chat: Bucket,
}

/// Whom `rematch` asks for, when the player is not in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rematch {
    HotSeat,
    Computer,
    Exam,
    Person,
}

/// What is remembered of an opponent, who may have gone since.
#[derive(Clone, Debug)]
pub struct Acquaintance {
    pub id: PlayerId,
    pub name: Name,
    pub address: Option<Address>,
}

impl Player {
    pub fn new(name: Name, config: &Config, now: Instant) -> Self {
        Self {
            name,
            code: None,
            session: None,
            place: Place::Menu,
            account: None,
            settings: config.settings,
            dice: config.seed.map_or_else(Rng::new, Rng::with_seed),
            score_by_mark: Score::default(),
            own_score: Score::default(),
            last_game: None,
            last_person: None,
            rematch: None,
            is_invited: false,
            has_finished_computer_game: false,
            has_finished_room_game: false,
            chat: Bucket::full(now),
        }
    }

    pub fn is_away(&self) -> bool {
        self.session.is_none()
    }

    /// Counts something that the player puts on another's screen, unless it comes too fast.
    pub fn may_chat(&mut self, now: Instant) -> bool {
        self.chat.try_take(CHAT_RATE, now)
    }

    /// Counts a finished game. In a hot-seat game the player has no `side`.
    pub fn record(&mut self, game: Game, outcome: Outcome, side: Option<Mark>) {
        self.score_by_mark.record(outcome.verdict_for(Mark::X));
        if let Some(side) = side {
            self.own_score.record(outcome.verdict_for(side));
        }
        self.last_game = Some(game);
    }
}
