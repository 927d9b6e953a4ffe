//! The bound on rooms that are held with nobody connected, which no limit on connections covers.

use std::num::NonZeroUsize;

use super::{PlayerId, RoomId, Rooms, Sessions};
use crate::config::Address;

const MAX_DESERTED: usize = 2_000;

pub struct Deserted {
    /// Each with the address of whoever left it last. Some may have closed, or be in use again.
    rooms: Vec<(RoomId, Option<Address>)>,
    per_address: usize,
}

impl Deserted {
    /// One address may leave as many rooms as its connections could fill.
    pub fn new(connections_per_address: Option<NonZeroUsize>) -> Self {
        let per_address = connections_per_address.map_or(usize::MAX, |most| most.get().div_ceil(2));
        Self { rooms: Vec::new(), per_address }
    }

    /// Whether the seat of a player who is about to be cut off may be held. If nobody would be left
    /// in a room with a long hold, it counts against the bound.
    pub fn allows_holding(
        &mut self,
        id: PlayerId,
        room: RoomId,
        rooms: &Rooms,
        sessions: &Sessions,
    ) -> bool {
        let has_long_hold = rooms[room].seats().both().iter().any(|&id| rooms[room].holds_long(id));
        if !has_long_hold || rooms[room].absentee(sessions).is_none() {
            return true;
        }
        self.rooms
            .retain(|&(room, _)| rooms.get(room).is_some_and(|room| room.is_deserted(sessions)));
        let address = sessions.address(id);
        let from_there =
            self.rooms.iter().filter(|&&(_, at)| at.is_some() && at == address).count();
        let has_space = self.rooms.len() < MAX_DESERTED && from_there < self.per_address;
        self.rooms.extend(has_space.then_some((room, address)));
        has_space
    }
}
