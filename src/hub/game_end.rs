//! The end of a game of any kind, and everything that takes note of it.

use tracing::field::display;
use tracing::info;

use super::records::StoreState;
use super::{GameKind, Hub, OutcomeLabel, PlayerId, Players};
use crate::computer::Level;
use crate::game::{ByMark, Ending, Game, Mark};
use crate::protocol::{AllTime, Event, Name, Role};

/// Who plays a game.
#[derive(Clone, Copy, Debug)]
pub enum Lineup {
    /// With the computer's level, if it plays.
    Solo {
        kind: GameKind,
        player: PlayerId,
        role: Role,
        level: Option<Level>,
    },
    People(GameKind, ByMark<PlayerId>),
}

/// Who played, the moves, and who won and why.
#[derive(Clone, Debug)]
pub struct GameEnd {
    pub lineup: Lineup,
    pub names: ByMark<Name>,
    pub game: Game,
    pub ending: Ending,
    /// It was cut short, and nobody is held to have lost.
    pub is_void: bool,
}

impl Lineup {
    pub fn kind(self) -> GameKind {
        match self {
            Self::Solo { kind, .. } | Self::People(kind, _) => kind,
        }
    }

    pub fn names(self, players: &Players) -> ByMark<Name> {
        ByMark::from_fn(|mark| match self {
            Self::Solo { player, role, .. } if role.plays(mark) => players.name(player),
            Self::Solo { .. } => Name::computer(),
            Self::People(_, seats) => players.name(seats[mark]),
        })
    }

    /// The one or two people who play, and then `watchers`.
    pub fn audience(self, watchers: &[PlayerId]) -> impl Iterator<Item = (PlayerId, Role)> {
        let players = match self {
            Self::Solo { player, role, .. } => [Some((player, role)), None],
            Self::People(_, seats) => {
                ByMark::from_fn(|mark| Some((seats[mark], Role::AgainstPerson(mark)))).both()
            }
        };
        players.into_iter().flatten().chain(watchers.iter().map(|&id| (id, Role::Watcher)))
    }
}

impl Hub {
    /// Every game ends here, played out or not. If it `is_forfeit`, cutting it short loses it.
    ///
    /// What it returns is left for the caller to tell, after any tally.
    pub(super) fn end_game(
        &mut self,
        lineup: Lineup,
        game: Game,
        ending: Ending,
        is_forfeit: bool,
        watchers: &[PlayerId],
    ) -> Option<AllTime> {
        let is_void = ending.outcome().is_none() && !is_forfeit;
        let end = GameEnd { lineup, names: lineup.names(&self.players), game, ending, is_void };
        for (id, role) in lineup.audience(watchers) {
            self.players.tell(
                id,
                Event::GameOver {
                    role,
                    names: end.names.clone(),
                    ending,
                    is_void,
                    board: game.board(),
                },
            );
        }
        self.add_to_scores(&end);
        self.stats.count_game(&end);
        self.log_game(&end);
        let tournament = self.add_to_tournament(&end);
        self.add_to_records(&end, tournament)
    }

    fn add_to_scores(&mut self, end: &GameEnd) {
        if let Some(outcome) = end.ending.outcome().filter(|_| end.lineup.kind() != GameKind::Exam)
        {
            for (id, role) in end.lineup.audience(&[]) {
                self.players[id].record(end.game, outcome, role.mark());
            }
        }
    }

    fn add_to_records(&mut self, end: &GameEnd, tournament: Option<Name>) -> Option<AllTime> {
        let Lineup::People(_, seats) = end.lineup else { return None };
        if end.is_void || self.records.journal.store == StoreState::Closed {
            return None;
        }
        self.records.add_game(
            end,
            tournament,
            seats.map(|id| self.players[id].account),
            self.deadlines.now(),
        )
    }

    fn log_game(&self, GameEnd { lineup, names, ending, is_void, .. }: &GameEnd) {
        let (kind, outcome) = (lineup.kind(), OutcomeLabel::from(*ending));
        let counted = ending.unless_void(*is_void);
        let (winner, reason) = (counted.winner().map(display), display(counted.reason()));
        match *lineup {
            // An exam is logged once, at its end.
            Lineup::Solo { kind: GameKind::Exam, .. } => {}
            Lineup::Solo { player, role, level, .. } => {
                let (player, computer_level) = (&self.players[player].name, level.map(display));
                let computer_mark = role.mark().map(Mark::other).map(display);
                info!(%kind, %player, %outcome, winner, reason, computer_level, computer_mark, "game over");
            }
            Lineup::People(..) => {
                info!(%kind, x = %names.x, o = %names.o, %outcome, winner, reason, "game over");
            }
        }
    }
}
