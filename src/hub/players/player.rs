//! One person: everything that follows them from one connection to the next.

use std::mem;
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::{Place, PlayerId};
use crate::config::{Address, Config};
use crate::game::computer::Computer;
use crate::game::{Game, Mark, Outcome, Score};
use crate::hub::solo::SoloGame;
use crate::hub::{CodeHash, HoldKind, RoomId, RoomKind, SavedSeat};
use crate::protocol::{Name, Notice, Program, Settings};
use crate::util::rate::{Bucket, Rate};

const CHAT_RATE: Rate = Rate { interval: Duration::from_secs(1), burst: 5 };

#[expect(clippy::struct_excessive_bools, reason = "none of them depends on another")]
pub struct Player {
    /// Changed only through [`Players`](super::Players), which indexes it.
    pub(super) name: Name,
    /// The one that they arrived with, unless a restart has forgotten it.
    pub(super) guest_number: Option<NonZeroU64>,
    place: Place,
    settings: Settings,
    rng: Rng,
    /// Every finished game, as X sees it.
    score_by_mark: Score,
    /// Finished games in which the player had one side.
    own_score: Score,
    last_game: Option<Game>,
    /// Their present or last opponent, the computer aside.
    last_person: Option<LastOpponent>,
    rematch: Option<Rematch>,
    /// Whether they have been told, since their last game, that the other wants a rematch.
    knows_of_rematch_offer: bool,
    /// Whether they have asked for a stranger, and have neither met one nor asked for anything else.
    pub is_looking: bool,
    has_finished_computer_game: bool,
    has_finished_room_game: bool,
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
pub struct LastOpponent {
    pub id: PlayerId,
    pub name: Name,
    pub address: Option<Address>,
}

impl Player {
    pub fn new(name: Name, config: &Config, now: Instant) -> Self {
        Self {
            guest_number: name.guest_number().and_then(NonZeroU64::new),
            name,
            place: Place::Menu,
            settings: config.settings,
            rng: config.seed.map_or_else(Rng::new, Rng::with_seed),
            score_by_mark: Score::default(),
            own_score: Score::default(),
            last_game: None,
            last_person: None,
            rematch: None,
            knows_of_rematch_offer: false,
            is_looking: false,
            has_finished_computer_game: false,
            has_finished_room_game: false,
            chat: Bucket::full(now),
        }
    }

    pub fn restore(seat: &SavedSeat, config: &Config, now: Instant) -> Self {
        let SavedSeat { settings, score_by_mark, own_score, .. } = *seat;
        Self { settings, score_by_mark, own_score, ..Self::new(seat.name.clone(), config, now) }
    }

    pub fn save(&self, codes: Vec<CodeHash>, hold_kind: HoldKind) -> SavedSeat {
        let Self { settings, score_by_mark, own_score, .. } = *self;
        SavedSeat { name: self.name.clone(), settings, codes, score_by_mark, own_score, hold_kind }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// An opponent at the player's level, with random numbers of its own.
    pub fn new_computer(&mut self) -> Computer {
        Computer { level: self.settings.level, rng: self.rng.fork() }
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Only `movement.rs` calls this. What `rematch` asks for follows from where the player has been.
    pub(super) fn swap_place(&mut self, place: Place) -> Place {
        self.rematch = match &place {
            Place::Menu | Place::Pause => self.rematch,
            Place::Solo(solo) => Some(solo.rematch()),
            Place::Seat(_) => None,
            _ => self.rematch.filter(|&rematch| rematch != Rematch::Person),
        };
        self.knows_of_rematch_offer &= matches!(place, Place::Menu | Place::Pause);
        self.is_looking = match (&self.place, &place) {
            (_, Place::Queue(RoomKind::Strangers)) => true,
            (Place::Queue(_), _) => false,
            (_, Place::Menu | Place::Pause | Place::Solo(_)) => self.is_looking,
            _ => false,
        };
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

    pub fn last_person(&self) -> Option<&LastOpponent> {
        self.last_person.as_ref()
    }

    /// Notes a new opponent, and says whether the player never had one before.
    pub fn meet(&mut self, opponent: LastOpponent) -> bool {
        self.knows_of_rematch_offer = false;
        self.last_person.replace(opponent).is_none()
    }

    /// Notes what the opponent was called when they parted.
    pub fn part_from(&mut self, name: Name) {
        if let Some(last) = &mut self.last_person {
            last.name = name;
        }
    }

    /// Makes `rematch` ask for their last opponent, with whom they share no room.
    pub fn remember_person(&mut self) {
        self.rematch = Some(Rematch::Person);
    }

    /// Notes that the other wants a rematch, and says whether that is news.
    pub fn note_rematch_offer(&mut self) -> bool {
        !mem::replace(&mut self.knows_of_rematch_offer, true)
    }

    pub fn knows_of_rematch_offer(&self) -> bool {
        self.knows_of_rematch_offer
    }

    /// Counts something that the player puts on another's screen, unless it comes too fast.
    pub fn may_chat(&mut self, now: Instant) -> bool {
        self.chat.try_take(CHAT_RATE, now)
    }

    pub fn score(&self, program: Program) -> Notice {
        let own = (program == Program::Server).then_some(self.own_score);
        Notice::Score { by_mark: self.score_by_mark, own }
    }

    /// The last finished game, if any move was made in it.
    pub fn game_to_review(&self) -> Option<Game> {
        self.last_game.filter(|game| game.moves().next().is_some())
    }

    pub fn keep_for_review(&mut self, game: Game) {
        self.last_game = Some(game);
    }

    /// Says whether it was their first, which is followed by a tip.
    pub fn finish_computer_game(&mut self) -> bool {
        !mem::replace(&mut self.has_finished_computer_game, true)
    }

    /// Says whether it was their first game against a person.
    pub fn finish_room_game(&mut self) -> bool {
        !mem::replace(&mut self.has_finished_room_game, true)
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
