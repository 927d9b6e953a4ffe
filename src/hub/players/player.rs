//! One person: everything that follows them from one connection to the next.

use std::mem;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::{PlayerId, SessionId};
use crate::config::{Address, Config};
use crate::game::{Game, Mark, Outcome, Score};
use crate::hub::solo_game::SoloGame;
use crate::hub::{AccountId, RoomId, RoomKind, SavedSeat, TournamentId};
use crate::protocol::{Name, Notice, Program, ResumeCode, Settings};
use crate::rate::{Bucket, Rate};

const CHAT_RATE: Rate = Rate { interval: Duration::from_secs(1), burst: 5 };

pub struct Player {
    /// Changed only through [`Players`](super::Players), which indexes it.
    pub(super) name: Name,
    /// `None` while they are away and their seat is held.
    pub(super) session: Option<SessionId>,
    place: Place,
    pub account: Option<AccountId>,
    pub settings: Settings,
    pub dice: Rng,
    /// Every finished game, as X sees it.
    score_by_mark: Score,
    /// Finished games in which the player had one side.
    own_score: Score,
    pub last_game: Option<Game>,
    /// Their present or last opponent, the computer aside.
    pub last_person: Option<Acquaintance>,
    rematch: Option<Rematch>,
    /// Has been told, since their last game, that the other wants a rematch.
    pub(super) is_invited: bool,
    pub has_finished_computer_game: bool,
    pub has_finished_room_game: bool,
    chat: Bucket,
}

/// The one place a player is in.
pub enum Place {
    Menu,
    /// On the way to the menu from a game that was cut short.
    Pause,
    /// Boxed, so that players elsewhere do not carry its size.
    Solo(Box<SoloGame>),
    /// Waiting for someone to share this kind of room.
    Queue(RoomKind),
    /// In a room, during a game or after it.
    Seat(RoomId),
    Watching(RoomId),
    /// Hosting it before its start, or waiting for a game in it.
    Tournament(TournamentId),
    /// Watching a tournament.
    Standings(TournamentId),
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

    pub fn restore(seat: &SavedSeat, config: &Config, now: Instant) -> Self {
        let SavedSeat { settings, score_by_mark, own_score, .. } = *seat;
        Self { settings, score_by_mark, own_score, ..Self::new(seat.name.clone(), config, now) }
    }

    pub fn save(&self, codes: Vec<ResumeCode>) -> SavedSeat {
        let Self { settings, score_by_mark, own_score, .. } = *self;
        SavedSeat { name: self.name.clone(), settings, codes, score_by_mark, own_score }
    }

    pub fn session(&self) -> Option<SessionId> {
        self.session
    }

    pub fn is_away(&self) -> bool {
        self.session.is_none()
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// What `rematch` asks for follows from where the player has been.
    pub(super) fn set_place(&mut self, place: Place) -> Place {
        self.rematch = match &place {
            Place::Menu | Place::Pause => self.rematch,
            Place::Solo(solo) => Some(solo.rematch()),
            Place::Seat(_) => None,
            _ => self.rematch.filter(|&rematch| rematch != Rematch::Person),
        };
        self.is_invited &= matches!(place, Place::Menu | Place::Pause);
        mem::replace(&mut self.place, place)
    }

    pub fn seat(&self) -> Option<RoomId> {
        if let Place::Seat(room) = self.place { Some(room) } else { None }
    }

    pub fn solo_game(&self) -> Option<&SoloGame> {
        if let Place::Solo(solo) = &self.place { Some(solo) } else { None }
    }

    pub fn solo_game_mut(&mut self) -> Option<&mut SoloGame> {
        if let Place::Solo(solo) = &mut self.place { Some(solo) } else { None }
    }

    pub fn rematch(&self) -> Option<Rematch> {
        self.rematch
    }

    /// Makes `rematch` ask for their last opponent, with whom they share no room.
    pub fn remember_person(&mut self) {
        self.rematch = Some(Rematch::Person);
    }

    /// Notes that the other wants a rematch, and says whether that is news.
    pub fn invite(&mut self) -> bool {
        !mem::replace(&mut self.is_invited, true)
    }

    pub fn is_invited(&self) -> bool {
        self.is_invited
    }

    /// Counts something that the player puts on another's screen, unless it comes too fast.
    pub fn may_chat(&mut self, now: Instant) -> bool {
        self.chat.try_take(CHAT_RATE, now)
    }

    pub fn score(&self, program: Program) -> Notice {
        let own = (program == Program::Server).then_some(self.own_score);
        Notice::Score { by_mark: self.score_by_mark, own }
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
