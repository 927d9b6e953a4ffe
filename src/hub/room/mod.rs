//! Two people who have met: their game, their tally and their watchers.

mod news;

use std::mem;

use super::player::Encore;
use super::{GameKind, Place, PlayerId, Players, Timing, moves};
use crate::game::{Board, Game, Mark, Outcome, Score};
use crate::protocol::{Answer, Message, Name, Refusal, Status};

const MAX_WATCHERS: usize = 100;

pub struct Room {
    /// Strangers' rooms have none.
    name: Option<Name>,
    /// The first is whoever was X in the first game.
    seats: [PlayerId; 2],
    /// The first seat's mark in this game.
    first_mark: Mark,
    /// As the first seat sees it.
    tally: Score,
    phase: Phase,
    watchers: Vec<PlayerId>,
}

enum Phase {
    Playing {
        game: Game,
        /// The mover has been told that time is short.
        warned: bool,
    },
    Over {
        board: Board,
        /// The mark of whoever is waiting for a rematch.
        offer: Option<Mark>,
    },
}

impl Phase {
    fn at(game: Game) -> Self {
        Self::Playing { game, warned: false }
    }
}

/// Why a room ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakup {
    Left(PlayerId),
    OutOfTime,
}

impl Room {
    pub fn new(name: Option<Name>, x: PlayerId, o: PlayerId) -> Self {
        Self {
            name,
            seats: [x, o],
            first_mark: Mark::X,
            tally: Score::default(),
            phase: Phase::at(Game::default()),
            watchers: Vec::new(),
        }
    }

    pub fn name(&self) -> Option<&Name> {
        self.name.as_ref()
    }

    pub fn kind(&self) -> GameKind {
        match self.name {
            Some(_) => GameKind::Friends,
            None => GameKind::Strangers,
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
    }

    pub fn board(&self) -> Board {
        match self.phase {
            Phase::Playing { game, .. } => game.board(),
            Phase::Over { board, .. } => board,
        }
    }

    pub fn seats(&self) -> [PlayerId; 2] {
        self.seats
    }

    pub fn mover(&self) -> PlayerId {
        self.player(self.board().turn())
    }

    pub fn opponent(&self, id: PlayerId) -> PlayerId {
        self.player(self.mark(id).other())
    }

    /// The player whose seat is being held, if any.
    pub fn absentee(&self, players: &Players) -> Option<PlayerId> {
        self.seats.into_iter().find(|&id| !players[id].is_connected())
    }

    pub fn has_offer_from(&self, id: PlayerId) -> bool {
        matches!(self.phase, Phase::Over { offer, .. } if offer == Some(self.mark(id)))
    }

    /// The status of a seated player.
    pub fn status(&self, id: PlayerId, players: &Players) -> Status {
        let mark = self.mark(id);
        let opponent = || players.name(self.opponent(id));
        match self.phase {
            Phase::Playing { game, .. } if game.board().turn() == mark => Status::YourMove(mark),
            Phase::Playing { .. } => Status::AwaitingMove(opponent(), mark.other()),
            Phase::Over { .. } if self.has_offer_from(id) => Status::AwaitingRematch(opponent()),
            Phase::Over { .. } => Status::Menu,
        }
    }

    /// Friends take their time; only strangers play against the clock.
    pub fn has_clock(&self, timing: Timing) -> bool {
        self.name.is_none() && !timing.turn_time.is_zero()
    }

    /// Whether the mover is still owed the clock's warning, which is then spent.
    pub fn give_warning(&mut self) -> bool {
        match &mut self.phase {
            Phase::Playing { warned, .. } => !mem::replace(warned, true),
            Phase::Over { .. } => false,
        }
    }

    /// Plays what `id` typed, and returns the outcome if that ends the game.
    pub fn play(
        &mut self,
        id: PlayerId,
        answer: Answer,
        players: &mut Players,
    ) -> Result<Option<Outcome>, Refusal> {
        let mark = self.mark(id);
        let mut game = match self.phase {
            Phase::Playing { game, .. } if game.board().turn() == mark => game,
            _ => return Err(Refusal::NotYourTurn),
        };
        let square = moves::play(&mut game, answer)?;
        self.phase = Phase::at(game);

        for viewer in self.everyone() {
            if viewer != id {
                players.tell(viewer, &Message::Plays(mark, square));
            }
            players.show(viewer, game.board());
        }
        let outcome = game.board().outcome();
        Ok(outcome.inspect(|&outcome| self.finish(game, outcome, players)))
    }

    /// Offers a rematch, or accepts the other's offer by setting up the next game.
    pub fn ask_rematch(&mut self, id: PlayerId, players: &mut Players) {
        let opponent = self.opponent(id);
        if self.has_offer_from(opponent) {
            self.first_mark = self.first_mark.other();
            self.phase = Phase::at(Game::default());
            return;
        }
        self.set_offer(Some(self.mark(id)));
        if !mem::replace(&mut players[opponent].profile.invited, true) {
            players.tell(opponent, &Message::WantsRematch(players.name(id)));
        }
    }

    pub fn withdraw_offer(&mut self) {
        self.set_offer(None);
    }

    pub fn has_space_for(&self, watcher: PlayerId) -> bool {
        self.watchers.len() < MAX_WATCHERS || self.watchers.contains(&watcher)
    }

    pub fn add_watcher(&mut self, id: PlayerId, players: &mut Players) {
        self.watchers.push(id);
        self.introduce(id, players);
    }

    pub fn remove_watcher(&mut self, id: PlayerId) {
        self.watchers.retain(|&watcher| watcher != id);
    }

    /// Hands a seat over to the same person on a new connection.
    pub fn reseat(&mut self, old: PlayerId, new: PlayerId) {
        self.seats = self.seats.map(|id| if id == old { new } else { id });
    }

    /// Sends everyone who is still here toward the menu, and tells those who need to know.
    pub fn dissolve(&self, breakup: Breakup, players: &mut Players) {
        let (leaver, news) = match breakup {
            Breakup::OutOfTime => (None, Message::OutOfTime(players.name(self.mover()))),
            Breakup::Left(id) if self.is_playing() => (Some(id), Message::Left(players.name(id))),
            Breakup::Left(id) => (Some(id), Message::MovedOn(players.name(id))),
        };
        for id in self.everyone().filter(|&id| Some(id) != leaver) {
            let is_seated = self.seats.contains(&id);
            if is_seated {
                let opponent = players.name(self.opponent(id));
                players[id].profile.encore = Some(Encore::Person(opponent));
            }
            if self.is_playing() || !is_seated || self.has_offer_from(id) {
                players.tell(id, &news);
            }
            players[id].place = if self.is_playing() { Place::Interlude } else { Place::Menu };
        }
    }

    /// The two players, then the watchers.
    pub fn everyone(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.into_iter().chain(self.watchers.iter().copied())
    }

    fn finish(&mut self, game: Game, outcome: Outcome, players: &mut Players) {
        self.phase = Phase::Over { board: game.board(), offer: None };
        self.tally.record(outcome.verdict_for(self.first_mark));
        for id in self.seats {
            players[id].profile.record(game, outcome, Some(self.mark(id)));
        }
        for id in self.everyone() {
            players.tell(id, &Message::GameOver { outcome, computer: None });
        }
    }

    fn set_offer(&mut self, from: Option<Mark>) {
        if let Phase::Over { offer, .. } = &mut self.phase {
            *offer = from;
        }
    }

    fn mark(&self, id: PlayerId) -> Mark {
        if id == self.seats[0] { self.first_mark } else { self.first_mark.other() }
    }

    fn player(&self, mark: Mark) -> PlayerId {
        self.seats[usize::from(mark != self.first_mark)]
    }
}
