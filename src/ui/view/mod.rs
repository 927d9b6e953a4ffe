//! What one player should see, and what they can do, with no terminal in it.
//!
//! ```text
//! Event -> View -> a painter: the full screen, or the page
//! a choice that was picked -> its lines -> the hub, as from any client
//! ```
//!
//! A painter draws the latest view, and needs no rule of the game. All that it keeps for itself
//! is where the player's attention is, such as which [`Dialog`] they have open.

mod banners;
mod browser;
mod captions;
mod choices;
mod events;
mod input;
mod links;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::game::computer::{Level, ReviewedMove};
use crate::game::{Board, ByMark, Ending, Move, Square};
use crate::protocol::{
    Ability, Name, Notice, Program, ResumeCode, Role, Settings, Situation, Standings, Status,
    Tally, Turn,
};
pub use banners::Banner;
pub use captions::{Headline, Remark, result};
pub use choices::{Choice, Dialog, Offer};
pub use links::Permalink;

/// All that one player should see. It changes only by following the events that they are sent.
#[derive(Clone, Debug)]
pub struct View {
    program: Program,
    surface: Surface,
    settings: Settings,
    situation: Arc<Situation>,
    status: Status,
    scene: u64,
    /// A game stays after its end, until the player moves on.
    game: Option<GameView>,
    /// The move that is due, if the session is sent turns.
    turn: Option<Turn>,
    /// When the move that is due will be too late.
    deadline: Option<Instant>,
    /// The number of the exam game that is about to begin.
    next_exam_game: Option<u64>,
    /// Standings stay until the status changes, unless they came just before that status.
    standings: Option<Arc<Standings>>,
    are_standings_new: bool,
    /// The latest notice that is true only for a while, such as a hint. It goes when it is not.
    caption: Option<Box<Notice>>,
    /// The operator's latest words, and how many announcements that makes.
    announcement: Option<(Arc<str>, u32)>,
    /// The moves of the finished game, once they have been asked for.
    review: Vec<ReviewedMove>,
}

/// What the view is painted on. In a browser nobody is expected to type a command, so more is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Terminal,
    Browser,
}

#[derive(Clone, Debug)]
pub struct GameView {
    pub role: Role,
    pub names: ByMark<Name>,
    pub board: Board,
    pub last_move: Option<Move>,
    pub hint: Option<Square>,
    /// A game that counts for nobody has [`Ending::Stopped`].
    pub ending: Option<Ending>,
    /// How it really ended, whether or not it counts.
    pub cause: Option<Ending>,
    pub exam_number: Option<u64>,
    /// That of the computer, if it is the opponent.
    pub level: Option<Level>,
    /// The games so far in its room. A tournament's room has only one, and so has no tally.
    pub tally: Option<Tally>,
}

/// What takes most of the room.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    Game(&'a GameView),
    Standings(&'a Standings),
    /// Only the choices.
    Menu,
}

impl View {
    pub fn new(program: Program, surface: Surface) -> Self {
        Self {
            program,
            surface,
            settings: Settings::default(),
            situation: Arc::default(),
            status: Status::Menu,
            scene: 0,
            game: None,
            turn: None,
            deadline: None,
            next_exam_game: None,
            standings: None,
            are_standings_new: false,
            caption: None,
            announcement: None,
            review: Vec::new(),
        }
    }

    /// Goes up when the player has come somewhere new. A painter then returns to [`Dialog::Now`].
    pub fn scene(&self) -> u64 {
        self.scene
    }

    pub fn picture(&self, dialog: Dialog) -> Picture<'_> {
        match (self.standings.as_deref(), &self.game) {
            _ if !self.keeps_picture(dialog) => Picture::Menu,
            (Some(standings), _) => Picture::Standings(standings),
            (None, Some(game)) => Picture::Game(game),
            (None, None) => Picture::Menu,
        }
    }

    /// Whether `dialog` goes with the picture, and does not take its place.
    pub fn keeps_picture(&self, dialog: Dialog) -> bool {
        matches!(dialog, Dialog::Now | Dialog::Review | Dialog::Block) || self.is_playing()
    }

    pub fn review(&self) -> &[ReviewedMove] {
        &self.review
    }

    pub fn is_registered(&self) -> bool {
        self.situation.is_registered
    }

    pub fn program(&self) -> Program {
        self.program
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn own_name(&self) -> Option<&Name> {
        self.situation.name.as_ref()
    }

    pub fn code(&self) -> Option<ResumeCode> {
        self.situation.code
    }

    pub fn can(&self, ability: Ability) -> bool {
        self.situation.abilities.contains(&ability)
    }

    pub fn game(&self) -> Option<&GameView> {
        self.game.as_ref()
    }

    pub fn standings(&self) -> Option<&Arc<Standings>> {
        self.standings.as_ref()
    }

    pub fn running_board(&self) -> Option<Board> {
        self.game().filter(|game| game.ending.is_none()).map(|game| game.board)
    }

    pub fn is_playing(&self) -> bool {
        self.status.is_playing()
    }

    /// The id of the move that is due. A `move` that gives it is never made twice.
    pub fn turn_id(&self) -> Option<u64> {
        self.turn.map(|turn| turn.id)
    }

    pub fn is_in_room(&self) -> bool {
        self.situation.room.is_some()
    }

    /// Whether the next game may take the place of this one as soon as it ends.
    pub fn is_in_a_series(&self) -> bool {
        self.game().is_some_and(|game| game.exam_number.is_some())
            || self.situation.room.as_ref().is_some_and(|room| room.tournament.is_some())
    }

    #[cfg(test)]
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    /// All of it but the id of its turn, which is new on each socket.
    #[cfg(test)]
    pub fn describe(&self) -> String {
        let mut view = self.clone();
        view.turn = view.turn.map(|turn| Turn { id: 0, time_left: None, ..turn });
        // Whoever comes back is told of any wait again, even one that began before her view did.
        view.caption.take_if(|notice| {
            matches!(**notice, Notice::TournamentWaits { .. } | Notice::WaitingAtMost(_))
        });
        // The deadline says the same, and does not change with time.
        Arc::make_mut(&mut view.situation).room.iter_mut().for_each(|room| room.time_left = None);
        format!("{view:#?}")
    }

    /// Rounded up, so that a clock shows 0:00 only when time is out.
    pub fn seconds_left(&self, now: Instant) -> Option<u64> {
        let left = self.deadline?.saturating_duration_since(now);
        Some(left.as_secs() + u64::from(left.subsec_nanos() > 0))
    }

    /// When [`View::seconds_left`] next changes.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let next = self.seconds_left(now)?.checked_sub(1)?;
        self.deadline?.checked_sub(Duration::from_secs(next))
    }
}
