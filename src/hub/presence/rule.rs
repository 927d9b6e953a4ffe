//! The one rule that says how long a player's place is held while they are away.

use std::time::Duration;

use strum::{Display, EnumString};

use crate::hub::room::MAX_HOLDS;
use crate::hub::{Hub, Place, PlayerId, Room, RoomKind};
use crate::protocol::Program;

/// Long enough to leave a browser, send a link and come back, or to restart a server.
pub const TEN_MINUTES: Duration = Duration::from_secs(10 * 60);

/// What a session wants held when it ends. The names are the store's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum HoldKind {
    /// A game against a person, or a place in a tournament. This is for TCP and SSH.
    #[default]
    Game,
    /// A seat among friends too, between games as well. This is for a WebSocket.
    Room,
    /// All that the player has. This is for the page, whose socket may end at any moment.
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// For `--resume-time`.
    Usual,
    /// For ten minutes, in a room that a restart brought back.
    Restored,
    /// For ten minutes, or for `--resume-time` if that is longer. Only these holds are counted.
    Long,
}

/// A player's place, with all that the rule needs to know of it.
#[derive(Clone, Copy)]
enum Position {
    Seat(Seat),
    /// Waiting for a tournament's game, or hosting one that has not begun.
    Tournament,
    /// At the menu or at one keyboard, waiting for an opponent, or watching. Nobody waits for her.
    Elsewhere,
}

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "the columns of a table")]
struct Seat {
    is_among_friends: bool,
    is_in_game: bool,
    /// The room was saved, and its players have not both been back since.
    is_restored: bool,
    has_dropped_too_often: bool,
    /// The other player is away too, and nothing else needs the game.
    is_deserted: bool,
    /// The kind of the other player, if they are waiting for a rematch.
    awaited_by: Option<HoldKind>,
}

/// The first row that fits applies. With `None`, the player gives up the place.
#[expect(clippy::match_same_arms, reason = "a table, in which the order of the rows matters")]
fn hold(kind: HoldKind, position: Position) -> Option<Hold> {
    use HoldKind::{Everything, Game, Room};

    let seat = match (kind, position) {
        (_, Position::Tournament) => return Some(Hold::Usual),
        (Everything, Position::Elsewhere) => return Some(Hold::Long),
        (Game | Room, Position::Elsewhere) => return None,
        (_, Position::Seat(seat)) => seat,
    };
    match (kind, seat) {
        // A friend waits.
        (Everything, Seat { is_among_friends: true, .. }) => Some(Hold::Long),
        // A bot often leaves by closing its socket. So its hold ends when a client with no page,
        // which may be another bot, asks it for a rematch.
        (Room, Seat { is_among_friends: true, awaited_by: None | Some(Everything), .. }) => {
            Some(Hold::Long)
        }
        // A stranger is not kept waiting for a rematch.
        (Everything, Seat { is_in_game: false, awaited_by: None, .. }) => Some(Hold::Long),
        (_, Seat { has_dropped_too_often: true, .. }) => None,
        (_, Seat { is_restored: true, .. }) => Some(Hold::Restored),
        (_, Seat { is_in_game: false, .. }) => None,
        (Game | Room, Seat { is_deserted: true, .. }) => None,
        _ => Some(Hold::Usual),
    }
}

impl Hub {
    /// How a player's place would be held if they were cut off now.
    pub(super) fn hold_for(&self, id: PlayerId) -> Option<Hold> {
        let position = match *self.players[id].place() {
            Place::Seat(room) => Position::Seat(self.seat_in(&self.rooms[room], id)?),
            Place::Tournament(_) => Position::Tournament,
            _ => Position::Elsewhere,
        };
        hold(self.sessions.hold_kind(id), position).filter(|&hold| self.time_of(hold).is_some())
    }

    /// `None` if nothing is ever held.
    pub(super) fn time_of(&self, hold: Hold) -> Option<Duration> {
        let usual = self.config.timing.resume.filter(|_| self.config.program == Program::Server);
        match hold {
            Hold::Usual => usual,
            Hold::Restored => Some(TEN_MINUTES),
            Hold::Long => usual.map(|usual| usual.max(TEN_MINUTES)),
        }
    }

    fn seat_in(&self, room: &Room, id: PlayerId) -> Option<Seat> {
        let other = room.opponent(id)?;
        let is_needed = room.kind().tournament().is_some() || self.long_holds.contains(other);
        Some(Seat {
            is_among_friends: room.kind().name().is_some(),
            is_in_game: room.is_playing(),
            is_restored: room.is_restored(),
            has_dropped_too_often: room.times_held(id) >= MAX_HOLDS,
            is_deserted: self.sessions.is_away(other) && !is_needed,
            awaited_by: room.has_offer_from(other).then(|| self.sessions.hold_kind(other)),
        })
    }

    /// Whether it is too late to pair a player, because their connection has ended or is about
    /// to. A named room stays hers if everything is held for her.
    pub(in crate::hub) fn is_gone_from(&self, id: PlayerId, kind: &RoomKind) -> bool {
        let is_held = kind.name().is_some()
            && self.sessions.is_page(id)
            && self.time_of(Hold::Long).is_some();
        !is_held && self.sessions.has_hung_up(id)
    }

    /// Whether a player has a seat, a room or a tournament, which other people can see.
    pub(super) fn has_shared_place(&self, id: PlayerId) -> bool {
        matches!(self.players[id].place(), Place::Seat(_) | Place::Queue(RoomKind::Friends(_)))
            || self.has_tournament_place(id)
    }

    /// Whether a player's code would give them something back. It then takes over from a live
    /// connection too, because that may have died unnoticed.
    pub(in crate::hub) fn can_be_resumed(&self, id: PlayerId) -> bool {
        self.sessions.is_away(id)
            || self.sessions.is_page(id)
            || self.running_room(id).is_some()
            || self.has_tournament_place(id)
            || self.hold_for(id).is_some()
    }
}
