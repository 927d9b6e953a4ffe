//! Every game ends here, whatever its kind and however it ended.
//!
//! The players are told first. [`Hub::end_game`] then passes the result to the scores, the metrics,
//! the log, the records and any tournament.

use tracing::field::display;
use tracing::info;

use super::{Context, GameKind, Hub, OutcomeLabel, PlayerId, Players, Room, RoomId, Sessions};
use crate::game::computer::Level;
use crate::game::{ByMark, Ending, Game, Mark};
use crate::protocol::{Event, Name, Notice, Role};

/// Who plays a game.
#[derive(Clone, Copy, Debug)]
pub enum Lineup {
    Solo { kind: GameKind, player: PlayerId, role: Role, computer_level: Option<Level> },
    People(GameKind, ByMark<PlayerId>),
}

/// Who played, the moves, and who won and why.
#[must_use = "it is for `Hub::end_game`"]
pub struct GameEnd {
    pub lineup: Lineup,
    pub names: ByMark<Name>,
    pub game: Game,
    pub ending: Ending,
    /// Whether it was cut short in a way that makes nobody the loser.
    pub is_void: bool,
    watchers: Vec<PlayerId>,
}

impl Lineup {
    pub fn kind(self) -> GameKind {
        match self {
            Self::Solo { kind, .. } | Self::People(kind, _) => kind,
        }
    }

    pub fn names(self, players: &Players) -> ByMark<Name> {
        self.names_from(|id| players.name(id))
    }

    pub fn names_from(self, name_of: impl Fn(PlayerId) -> Name) -> ByMark<Name> {
        ByMark::from_fn(|mark| match self {
            Self::Solo { player, role, .. } if role.plays(mark) => name_of(player),
            Self::Solo { .. } => Name::computer(),
            Self::People(_, seats) => name_of(seats[mark]),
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

impl GameEnd {
    /// Tells everyone that a game is over. If it `is_forfeit`, cutting it short loses it.
    pub fn announce(
        lineup: Lineup,
        names: ByMark<Name>,
        game: Game,
        ending: Ending,
        is_forfeit: bool,
        watchers: Vec<PlayerId>,
        sessions: &mut Sessions,
    ) -> Self {
        let board = game.board();
        let is_void = ending.outcome().is_none() && !is_forfeit;
        for (id, role) in lineup.audience(&watchers) {
            let names = names.clone();
            sessions.tell(id, Event::GameOver { role, names, ending, is_void, board });
        }
        Self { lineup, names, game, ending, is_void, watchers }
    }

    fn log(&self) {
        let Self { lineup, names, ending, is_void, .. } = self;
        let (kind, outcome) = (lineup.kind(), OutcomeLabel::from(*ending));
        let counted = ending.unless_void(*is_void);
        let (winner, reason) = (counted.winner().map(display), display(counted.reason()));
        match *lineup {
            // An exam is logged once, at its end.
            Lineup::Solo { kind: GameKind::Exam, .. } => {}
            Lineup::Solo { role, computer_level, .. } => {
                let player = &names[role.mark().unwrap_or(Mark::X)];
                let computer_level = computer_level.map(display);
                let computer_mark = role.mark().map(Mark::other).map(display);
                info!(%kind, %player, %outcome, winner, reason, computer_level, computer_mark, "game over");
            }
            Lineup::People(..) => {
                info!(%kind, x = %names.x, o = %names.o, %outcome, winner, reason, "game over");
            }
        }
    }
}

impl Hub {
    /// Applies a rule of a room that may end its game, and takes note if it did.
    pub(super) fn end_game_by(
        &mut self,
        room: RoomId,
        rule: impl FnOnce(&mut Room, &mut Context) -> Option<GameEnd>,
    ) {
        if let Some(end) = self.update_room(room, rule) {
            self.end_game(&end);
        }
    }

    /// Every game ends here, played out or not.
    pub(super) fn end_game(&mut self, end: &GameEnd) {
        self.stats.count_game(end);
        end.log();
        let outcome = end.ending.outcome();
        if let Some(outcome) = outcome.filter(|_| end.lineup.kind() != GameKind::Exam) {
            for (id, role) in end.lineup.audience(&[]) {
                self.players.get_mut(id).record(end.game, outcome, role.mark());
            }
        }

        let Lineup::People(_, seats) = end.lineup else { return };
        let tournament = self.tournament_of(seats.x);
        let name = tournament.map(|id| self.tournaments[id].name().clone());
        let accounts = seats.map(|id| self.logins.of(id));
        let all_time = self.records.add_game(end, name, accounts, self.deadlines.wall_time());
        if let Some(id) = tournament {
            if !end.is_void {
                self.update_tournament(id, |own, cx| own.record(seats, end.ending, cx));
            }
            return;
        }
        for (id, role) in end.lineup.audience(&end.watchers) {
            if let Some(all_time) = &all_time {
                self.sessions.tell(id, Notice::AllTime(all_time.clone()));
            }
            if outcome.is_some()
                && role != Role::Watcher
                && self.players.get_mut(id).finish_room_game()
                && self.logins.of(id).is_none()
                && self.records.are_kept()
            {
                self.sessions.tell(id, Notice::CouldRegister);
            }
        }
    }
}
