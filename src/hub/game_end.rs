//! The end of a game of any kind, and everything that takes note of it.

use tracing::info;

use super::{GameKind, Hub, OutcomeLabel, PlayerId};
use crate::game::{ByMark, Ending, Game};
use crate::protocol::{Event, Name, Role};

/// Who plays a game.
#[derive(Clone, Copy, Debug)]
pub enum Lineup {
    Solo(PlayerId, Role),
    People(GameKind, ByMark<PlayerId>),
}

/// Who played, the moves, and who won and why.
#[derive(Clone, Debug)]
pub struct GameEnd {
    pub lineup: Lineup,
    pub names: ByMark<Name>,
    pub game: Game,
    pub ending: Ending,
}

impl Lineup {
    pub fn kind(self) -> GameKind {
        match self {
            Self::Solo(_, Role::HotSeat) => GameKind::HotSeat,
            Self::Solo(..) => GameKind::Computer,
            Self::People(kind, _) => kind,
        }
    }

    /// The one or two people who play, and then `watchers`.
    pub fn audience(self, watchers: &[PlayerId]) -> impl Iterator<Item = (PlayerId, Role)> {
        let players = match self {
            Self::Solo(id, role) => [Some((id, role)), None],
            Self::People(_, seats) => {
                ByMark::from_fn(|mark| Some((seats[mark], Role::AgainstPerson(mark)))).both()
            }
        };
        players.into_iter().flatten().chain(watchers.iter().map(|&id| (id, Role::Watcher)))
    }
}

impl Hub {
    /// Every game ends here, played out or not.
    pub(super) fn end_game(
        &mut self,
        lineup: Lineup,
        game: Game,
        ending: Ending,
        watchers: &[PlayerId],
    ) {
        let end = GameEnd { lineup, names: self.names(lineup), game, ending };
        for (id, role) in lineup.audience(watchers) {
            self.tell(id, Event::GameOver { role, names: end.names.clone(), ending });
        }
        self.add_to_scores(&end);
        self.stats.count_game(&end);
        self.log_game(&end);
    }

    pub(super) fn names(&self, lineup: Lineup) -> ByMark<Name> {
        ByMark::from_fn(|mark| match lineup {
            Lineup::Solo(id, role) if role.plays(mark) => self.players.name(id),
            Lineup::Solo(..) => Name::computer(),
            Lineup::People(_, seats) => self.players.name(seats[mark]),
        })
    }

    fn add_to_scores(&mut self, end: &GameEnd) {
        if let Some(outcome) = end.ending.outcome() {
            for (id, role) in end.lineup.audience(&[]) {
                self.players[id].record(end.game, outcome, role.mark());
            }
        }
    }

    fn log_game(&self, GameEnd { lineup, names, ending, .. }: &GameEnd) {
        let (kind, outcome) = (lineup.kind(), OutcomeLabel::from(*ending));
        match *lineup {
            Lineup::Solo(id, _) => {
                info!(%kind, player = %self.players[id].name, %outcome, "game over");
            }
            Lineup::People(..) => info!(%kind, x = %names.x, o = %names.o, %outcome, "game over"),
        }
    }
}
