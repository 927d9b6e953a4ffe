//! What must be true of the hub between any two events.

use std::collections::{BTreeMap, BTreeSet};

use super::Client;
use crate::hub::{Hub, Place, PlayerId, Presence, RoomId, Timer};
use crate::protocol::{Drawing, Message, Settings};

pub fn assert_consistent(hub: &Hub, clients: &BTreeMap<PlayerId, Client>) {
    assert!(clients.keys().all(|&id| hub.players.get(id).is_some()));
    for id in hub.players.ids() {
        assert_eq!(hub.players[id].is_connected(), clients.contains_key(&id));
        match clients.get(&id) {
            Some(client) => assert_screen_is_current(hub, id, client),
            None => {
                assert!(
                    hub.running_room(id).is_some() && !hub.draining,
                    "only a game holds a seat"
                );
            }
        }
    }
    assert_names_and_codes(hub);
    assert_lobby(hub);
    assert_rooms(hub);
    assert_timers(hub);
}

pub fn assert_empty(hub: &Hub) {
    assert_eq!(hub.players.len(), 0);
    assert_eq!(hub.players.index_sizes(), (0, 0));
    assert_eq!((hub.lobby.len(), hub.lobby.standby().count()), (0, 0));
    assert_eq!((hub.rooms.len(), hub.rooms.names(), hub.rooms.listed().count()), (0, 0, 0));
    assert_eq!((hub.deadlines.keys().count(), hub.next_deadline()), (0, None));
}

/// Everyone in a room is compared with the room's one board, so they all see the same.
fn assert_screen_is_current(hub: &Hub, id: PlayerId, client: &Client) {
    let (status, screen) = (hub.status(id), &client.screen);
    assert!(client.was_answered);
    assert_eq!(hub.players[id].screen.status(), Some(&status));
    assert_eq!(screen.ends_with("> "), status.is_prompt(), "{screen}");
    assert!(!status.is_prompt() || screen.ends_with(&status.to_string()), "{screen}");
    if let Some(board) = hub.board(id) {
        let drawing = Message::Board(Drawing::new(board, Settings::default()));
        assert!(screen.starts_with(&format!("\n{drawing}\n")), "{screen}");
    }
}

fn assert_names_and_codes(hub: &Hub) {
    let mut codes = 0;
    for id in hub.players.ids() {
        assert_eq!(hub.players.named(&hub.players.name(id)), Some(id));
        if let Some(code) = hub.players[id].profile.code {
            assert_eq!(hub.players.with_code(code), Some(id));
            codes += 1;
        }
    }
    assert_eq!(hub.players.index_sizes(), (hub.players.len(), codes));
}

fn assert_lobby(hub: &Hub) {
    let mut waiting = 0;
    for id in hub.players.ids() {
        let player = &hub.players[id];
        if let (Place::Queue(room), Presence::Connected) = (&player.place, player.presence) {
            assert_eq!(hub.lobby.waiting_in(room.as_ref()), Some(id));
            assert_eq!(room.as_ref().and_then(|name| hub.rooms.named(name)), None);
            waiting += 1;
        }
    }
    assert_eq!(hub.lobby.len(), waiting);
    assert!(hub.lobby.standby().all(|id| matches!(hub.players[id].place, Place::Table(_))));
}

/// Rooms and players agree on who is where, so nobody is in two places.
fn assert_rooms(hub: &Hub) {
    let mut members = BTreeMap::<RoomId, Vec<PlayerId>>::new();
    for id in hub.players.ids() {
        if let Place::Seat(room) | Place::Watching(room) = hub.players[id].place {
            members.entry(room).or_default().push(id);
        }
    }
    for (&id, members) in &members {
        let room = &hub.rooms[id];
        assert_eq!(room.everyone().count(), members.len());
        assert!(room.everyone().all(|member| members.contains(&member)));
        assert!(room.seats().iter().all(|&seat| hub.players[seat].place.seat() == Some(id)));
        assert!(room.seats().iter().any(|&seat| hub.players[seat].is_connected()));
        assert_eq!(hub.rooms.is_listed(id), room.is_playing() && room.name().is_none());
        assert!(room.name().is_none_or(|name| hub.rooms.named(name) == Some(id)));
    }
    assert_eq!(hub.rooms.len(), members.len());
}

/// Every state that must end by itself has its timer, and no timer outlives its state.
fn assert_timers(hub: &Hub) {
    let timing = hub.options.timing;
    let mut timers: BTreeSet<Timer> = hub.deadlines.keys().collect();
    for id in hub.players.ids() {
        let player = &hub.players[id];
        assert_eq!(timers.remove(&Timer::Wait(id)), matches!(player.place, Place::Queue(None)));
        assert_eq!(timers.remove(&Timer::Hold(id)), !player.is_connected());
        if player.is_connected() && !timing.idle_time.is_zero() {
            assert!(timers.remove(&Timer::Idle(id)) || !hub.status(id).can_idle());
        }
        if let Some(room) = hub.running_room(id).filter(|&room| hub.rooms[room].mover() == id) {
            assert_eq!(timers.remove(&Timer::Clock(room)), hub.rooms[room].has_clock(timing));
        }
    }
    assert_eq!(timers.remove(&Timer::Drain), hub.draining && hub.players.len() > 0);
    assert_eq!(timers, BTreeSet::new());
}
