//! A room or a tournament cannot borrow the whole hub, because it is a part of it. It is given a
//! [`Context`] instead, which borrows only the other parts that it needs.
//!
//! This file makes those contexts. They also show, in a function's signature, all that it is able
//! to change.

use super::access::Access;
use super::solo::{SoloContext, SoloGame};
use super::{
    Codes, Deadlines, Hub, PlayerId, Players, Room, RoomId, Sessions, Tournament, TournamentId,
    Tournaments,
};

/// For a room or a tournament, which tells its people what happens, sends them on, keeps its own
/// timers, and shows resume codes.
pub struct Context<'a> {
    pub players: &'a mut Players,
    pub sessions: &'a mut Sessions,
    pub deadlines: &'a mut Deadlines,
    pub codes: &'a mut Codes,
}

impl Hub {
    /// Calls `rule` on a room, with the context that a room needs.
    pub(super) fn update_room<T>(
        &mut self,
        id: RoomId,
        rule: impl FnOnce(&mut Room, &mut Context) -> T,
    ) -> T {
        let Self { players, sessions, deadlines, codes, rooms, .. } = self;
        rooms.update(id, |room| rule(room, &mut Context { players, sessions, deadlines, codes }))
    }

    pub(super) fn update_tournament<T>(
        &mut self,
        id: TournamentId,
        rule: impl FnOnce(&mut Tournament, &mut Context) -> T,
    ) -> T {
        self.update_tournaments(|tournaments, cx| rule(tournaments.update(id), cx))
    }

    pub(super) fn update_tournaments<T>(
        &mut self,
        rule: impl FnOnce(&mut Tournaments, &mut Context) -> T,
    ) -> T {
        let Self { players, sessions, deadlines, codes, tournaments, .. } = self;
        rule(tournaments, &mut Context { players, sessions, deadlines, codes })
    }

    /// Returns `None` if the player has no game at their keyboard.
    pub(super) fn update_solo_game<T>(
        &mut self,
        id: PlayerId,
        rule: impl FnOnce(&mut SoloGame, &mut SoloContext) -> T,
    ) -> Option<T> {
        let Self { players, sessions, stats, .. } = self;
        let mut cx = SoloContext { player: id, name: players.name(id), sessions, stats };
        players.get_mut(id).solo_game_mut().map(|solo| rule(solo, &mut cx))
    }

    pub(super) fn solo_context(&mut self, id: PlayerId) -> SoloContext<'_> {
        let Self { players, sessions, stats, .. } = self;
        SoloContext { player: id, name: players.name(id), sessions, stats }
    }

    pub(super) fn access(&mut self) -> Access<'_> {
        let Self { players, sessions, codes, logins, records, rooms, bans, deadlines, .. } = self;
        let (long_holds, limits) = (&self.long_holds, &self.config.limits);
        Access {
            players,
            sessions,
            codes,
            logins,
            records,
            rooms,
            long_holds,
            bans,
            deadlines,
            limits,
        }
    }
}
