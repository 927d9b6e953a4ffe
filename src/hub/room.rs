//! Two people who have met: their game, their tally and their watchers.

use std::mem;
use std::time::Duration;

use super::game_end::Lineup;
use super::{GameKind, PlayerId, SavedRoom, SavedSeat};
use crate::game::{Board, ByMark, Ending, Game, Mark, Move, Score, Square};
use crate::protocol::{Name, Refusal, Role};

pub const MAX_WATCHERS: usize = 100;
/// Dropping and resuming without end would flood the other player.
const MAX_HOLDS: u8 = 10;

/// How a room's players found each other, which decides its clock and who can see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomKind {
    Strangers,
    Friends(Name),
    /// With its time for each move.
    Tournament(Duration),
}

impl RoomKind {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Friends(name) => Some(name),
            Self::Strangers | Self::Tournament(_) => None,
        }
    }

    pub fn is_listed(&self) -> bool {
        !matches!(self, Self::Friends(_))
    }

    pub fn is_tournament(&self) -> bool {
        matches!(self, Self::Tournament(_))
    }
}

pub struct Room {
    pub kind: RoomKind,
    /// The game is from before a restart, and its players have not both been back since.
    pub is_restored: bool,
    seats: ByMark<PlayerId>,
    /// The present mark of whoever was X in the first game.
    first: Mark,
    /// As that player sees it.
    tally: Score,
    game: Game,
    phase: Phase,
    /// How often each seat has been held in this game.
    holds: ByMark<u8>,
    watchers: Vec<PlayerId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Playing,
    /// Still playing, and the mover has been told that time is short.
    Warned,
    /// With the mark of whoever is waiting for a rematch.
    Over {
        offer: Option<Mark>,
    },
}

impl Room {
    pub fn new(kind: RoomKind, seats: ByMark<PlayerId>) -> Self {
        Self {
            kind,
            is_restored: false,
            seats,
            first: Mark::X,
            tally: Score::default(),
            game: Game::default(),
            phase: Phase::Playing,
            holds: ByMark::default(),
            watchers: Vec::new(),
        }
    }

    pub fn restore(saved: SavedRoom, seat: impl FnMut(SavedSeat) -> PlayerId) -> Self {
        let SavedRoom { name, game, first, tally, seats } = saved;
        let kind = name.map_or(RoomKind::Strangers, RoomKind::Friends);
        Self { is_restored: true, game, first, tally, ..Self::new(kind, seats.map(seat)) }
    }

    pub fn save(&self, seat: impl FnMut(PlayerId) -> SavedSeat) -> SavedRoom {
        let Self { game, first, tally, seats, .. } = *self;
        SavedRoom { name: self.kind.name().cloned(), game, first, tally, seats: seats.map(seat) }
    }

    /// Makes a move for `id`. If it ends the game, [`Room::finish`] comes next.
    pub fn play(&mut self, id: PlayerId, square: Result<Square, Refusal>) -> Result<Move, Refusal> {
        if !self.is_playing() || id != self.mover() {
            return Err(Refusal::NotYourTurn);
        }
        let made = self.game.play(square?)?;
        self.phase = Phase::Playing;
        Ok(made)
    }

    pub fn finish(&mut self, ending: Ending) {
        self.phase = Phase::Over { offer: None };
        if let Some(outcome) = ending.outcome() {
            self.tally.record(outcome.verdict_for(self.first));
        }
    }

    /// Offers a rematch, or accepts the other's offer. Says whether a game has begun.
    pub fn ask_rematch(&mut self, id: PlayerId) -> bool {
        if self.has_offer_from(self.opponent(id)) {
            (self.seats, self.first) = (self.seats.swapped(), self.first.other());
            (self.game, self.phase) = (Game::default(), Phase::Playing);
            self.holds = ByMark::default();
        } else {
            self.phase = Phase::Over { offer: Some(self.mark(id)) };
        }
        self.is_playing()
    }

    pub fn withdraw_offer(&mut self) {
        self.phase = Phase::Over { offer: None };
    }

    pub fn has_offer_from(&self, id: PlayerId) -> bool {
        matches!(self.phase, Phase::Over { offer: Some(mark) } if self.seats[mark] == id)
    }

    /// Whether the mover is still owed the clock's warning, which is then spent.
    pub fn take_warning(&mut self) -> bool {
        mem::replace(&mut self.phase, Phase::Warned) == Phase::Playing
    }

    pub fn is_warned(&self) -> bool {
        self.phase == Phase::Warned
    }

    pub fn may_hold(&self, id: PlayerId) -> bool {
        self.holds[self.mark(id)] < MAX_HOLDS
    }

    pub fn count_hold(&mut self, id: PlayerId) {
        let mark = self.mark(id);
        self.holds[mark] += 1;
    }

    pub fn has_space_for(&self, watcher: PlayerId) -> bool {
        self.watchers.len() < MAX_WATCHERS || self.watchers.contains(&watcher)
    }

    pub fn add_watcher(&mut self, id: PlayerId) {
        self.watchers.push(id);
    }

    pub fn remove_watcher(&mut self, id: PlayerId) {
        self.watchers.retain(|&watcher| watcher != id);
    }

    pub fn is_playing(&self) -> bool {
        !matches!(self.phase, Phase::Over { .. })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn board(&self) -> Board {
        self.game.board()
    }

    /// The room's first X and the other, and their games as the first sees them.
    pub fn tally(&self) -> ([PlayerId; 2], Score) {
        ([self.seats[self.first], self.seats[self.first.other()]], self.tally)
    }

    pub fn lineup(&self) -> Lineup {
        let kind = match self.kind {
            RoomKind::Strangers => GameKind::Strangers,
            RoomKind::Friends(_) => GameKind::Friends,
            RoomKind::Tournament(_) => GameKind::Tournament,
        };
        Lineup::People(kind, self.seats)
    }

    pub fn seats(&self) -> ByMark<PlayerId> {
        self.seats
    }

    pub fn watchers(&self) -> &[PlayerId] {
        &self.watchers
    }

    /// The two players, then the watchers.
    pub fn everyone(&self) -> impl Iterator<Item = (PlayerId, Role)> {
        self.lineup().audience(&self.watchers)
    }

    /// The mark of a player who is seated here.
    pub fn mark(&self, id: PlayerId) -> Mark {
        if id == self.seats.x { Mark::X } else { Mark::O }
    }

    pub fn opponent(&self, id: PlayerId) -> PlayerId {
        self.seats[self.mark(id).other()]
    }

    pub fn mover(&self) -> PlayerId {
        self.seats[self.board().turn()]
    }
}

#[test]
fn a_rematch_swaps_the_marks_and_the_tally_follows_the_people() {
    let mut ids = slotmap::SlotMap::<PlayerId, ()>::with_key();
    let (ada, grace) = (ids.insert(()), ids.insert(()));
    let mut room = Room::new(RoomKind::Strangers, ByMark { x: ada, o: grace });
    let square = |number| Ok(Square::new(number).unwrap());

    for [x, o] in [[ada, grace], [grace, ada], [ada, grace]] {
        assert_eq!(room.play(o, square(1)), Err(Refusal::NotYourTurn));
        for (id, number) in [(x, 1), (o, 4), (x, 2), (o, 5), (x, 3)] {
            room.play(id, square(number)).unwrap();
        }
        room.finish(Ending::PlayedOut(room.board().outcome().unwrap()));
        assert_eq!([x, x, o].map(|id| room.ask_rematch(id)), [false, false, true]);
    }
    assert_eq!(room.tally(), ([ada, grace], Score { won: 2, lost: 1, drawn: 0 }));
}
