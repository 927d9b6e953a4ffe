//! What must be true of the hub between any two events.

use std::collections::{BTreeMap, BTreeSet};

use super::Client;
use crate::hub::{HoldKind, Hub, Place, PlayerId, RoomId, RoomKind, Session, SessionId, Timer};
use crate::protocol::Watched;

pub fn assert_consistent(hub: &Hub, clients: &BTreeMap<SessionId, Client>) {
    assert_eq!(hub.sessions.len(), clients.len());
    for (&session, client) in clients {
        let id = hub.sessions.player(session).unwrap();
        client.assert_is_current(&hub.status(id), hub.board(id));
        assert_view_is_current(hub, id);
    }
    for id in hub.players.ids() {
        let is_connected = clients.keys().any(|&own| hub.sessions.player(own) == Some(id));
        assert_eq!(hub.sessions.is_away(id), !is_connected);
        let has_reason = hub.players[id].seat().is_some()
            || hub.has_tournament_place(id)
            || (hub.long_holds.contains(id) && hub.sessions.hold_kind(id) == HoldKind::Everything);
        assert!(is_connected || (has_reason && !hub.is_draining));
    }
    assert_names_and_codes(hub);
    assert_accounts(hub);
    assert_lobby(hub);
    assert_expecting(hub);
    assert_rooms(hub);
    assert_timers(hub, clients);
}

pub fn assert_empty(hub: &Hub) {
    assert_eq!((hub.players.len(), hub.players.indexed_names()), (0, 0));
    assert!(hub.codes.is_empty() && hub.lobby.is_empty() && hub.tournaments.ids().is_empty());
    assert_eq!(hub.long_holds.len(), 0);
    assert_eq!((hub.rooms.len(), hub.rooms.names(), hub.rooms.listed().count()), (0, 0, 0));
    assert_eq!((hub.deadlines.keys().count(), hub.poll_timeout()), (0, None));
}

/// Whatever changes a player's situation must mark them dirty, or their page says what is no longer so.
fn assert_view_is_current(hub: &Hub, id: PlayerId) {
    let Some(view) = hub.sessions.of(id).and_then(Session::view) else { return };
    let (seen, mut now) = (view.situation(), hub.situation(id, &hub.status(id)));
    // The clock runs by itself, and a listed game is checked when it is picked.
    now.listed.clone_from(&seen.listed);
    // The other player's new name counts as chat, so it may be kept back.
    now.challenger = now.challenger.map(|name| seen.challenger.clone().unwrap_or(name));
    if let Some((room, seen_room)) = now.room.as_mut().zip(seen.room.as_ref()) {
        room.time_left = seen_room.time_left;
        if hub.players[id].seat().is_some() {
            (room.players, room.tally) = (seen_room.players.clone(), seen_room.tally.clone());
        }
    }
    similar_asserts::assert_eq!(format!("{seen:#?}"), format!("{now:#?}"));
}

fn assert_names_and_codes(hub: &Hub) {
    for id in hub.players.ids() {
        assert_eq!(hub.players.named(&hub.players.name(id)), Some(id));
        let leads_here = |code| hub.codes.owner(code) == Some(id);
        assert!(hub.codes.of(id).is_none_or(leads_here));
    }
    assert_eq!(hub.players.indexed_names(), hub.players.len());
}

/// Whoever has a registered name is logged in as its owner.
fn assert_accounts(hub: &Hub) {
    let accounts = hub.records.accounts();
    for id in hub.players.ids() {
        assert_eq!(hub.logins.of(id), accounts.named(&hub.players.name(id)));
    }
    let rated = accounts.iter().filter(|(_, account)| account.score.games() > 0);
    assert_eq!(accounts.rated(), rated.count());
}

/// Every game gives one player what it takes from the other, so only unregistering moves this.
pub fn rating_surplus(hub: &Hub) -> i32 {
    hub.records.accounts().iter().map(|(_, account)| i32::from(account.rating) - 1500).sum()
}

fn assert_lobby(hub: &Hub) {
    let mut waiting = 0;
    for id in hub.players.ids() {
        let player = &hub.players[id];
        if let Place::Queue(kind) = player.place() {
            let is_in_lobby = hub.lobby.waiting_for(kind).contains(&id);
            assert!(is_in_lobby || hub.sessions.has_hung_up(id));
            assert!(!is_in_lobby || kind.name().is_none_or(|name| hub.rooms.named(name).is_none()));
            assert!(!is_in_lobby || kind.name().is_some() || !hub.sessions.is_away(id));
            waiting += usize::from(is_in_lobby);
        }
    }
    assert_eq!(hub.lobby.len(), waiting);
    let strangers = hub.lobby.waiting_for(&RoomKind::Strangers);
    for (index, &waiter) in strangers.iter().enumerate() {
        assert!(strangers[..index].iter().all(|&other| hub.sessions.are_kept_apart(other, waiter)));
    }
    assert!(hub.lobby.standby.iter().all(|&id| hub.players[id].solo_game().is_some()));
    let mut looking = hub.players.ids();
    looking.retain(|&id| hub.players[id].is_looking && !hub.sessions.is_away(id));
    assert_eq!(hub.lobby.looking, looking.into_iter().collect());
}

/// Nobody waits to watch something that is open.
fn assert_expecting(hub: &Hub) {
    let mut count = 0;
    for id in hub.players.ids() {
        let Place::PendingWatch(watched) = hub.players[id].place() else { continue };
        assert!(hub.players.pending_watchers.of(watched).contains(&id));
        assert!(match watched {
            Watched::Room(name) => hub.rooms.named(name).is_none(),
            Watched::Tournament(name) => hub.tournaments.named(name).is_none(),
        });
        count += 1;
    }
    assert_eq!(hub.players.pending_watchers.len(), count);
}

/// Rooms and players agree on who is where, so nobody is in two places.
fn assert_rooms(hub: &Hub) {
    let mut members = BTreeMap::<RoomId, Vec<PlayerId>>::new();
    for id in hub.players.ids() {
        if let Place::Seat(room) | Place::Watching(room) = *hub.players[id].place() {
            members.entry(room).or_default().push(id);
        }
    }
    for (&id, members) in &members {
        let room = &hub.rooms[id];
        assert_eq!(room.everyone().count(), members.len());
        assert!(room.everyone().all(|(member, _)| members.contains(&member)));
        assert!(room.seats().both().iter().all(|&seat| hub.players[seat].seat() == Some(id)));
        // A seat is held beside an empty one only in a tournament, after a restart or under a long hold.
        let seats = room.seats().both();
        assert!(
            seats.iter().any(|&seat| !hub.sessions.is_away(seat) || hub.long_holds.contains(seat))
                || room.is_restored()
                || room.kind().tournament().is_some()
        );
        assert_eq!(hub.rooms.is_listed(id), room.is_playing() && room.kind().name().is_none());
        assert!(room.kind().name().is_none_or(|name| hub.rooms.named(name) == Some(id)));
    }
    assert_eq!(hub.rooms.len(), members.len());
}

/// Every state that must end by itself has its timer, and no timer outlives its state.
fn assert_timers(hub: &Hub, clients: &BTreeMap<SessionId, Client>) {
    let mut timers: BTreeSet<Timer> = hub.deadlines.keys().collect();
    for id in hub.players.ids() {
        let player = &hub.players[id];
        let awaits_stranger = matches!(player.place(), Place::Queue(RoomKind::Strangers));
        let is_away = hub.sessions.is_away(id);
        assert_eq!(timers.remove(&Timer::Wait(id)), awaits_stranger && !is_away);
        let has_stand_in = hub.tournaments.owned_by(id) != hub.tournaments.hosted_by(id);
        let [is_held, is_held_long] =
            [Timer::Hold(id), Timer::Away(id)].map(|it| timers.remove(&it));
        assert_eq!(is_held_long, hub.long_holds.contains(id));
        assert_eq!(is_held || is_held_long, is_away && !has_stand_in);
        // Strangers and tournaments wait no longer for a page than for anyone.
        let keeps_others_waiting = hub.tournament_of(id).is_some()
            || hub.running_room(id).is_some_and(|room| hub.rooms[room].kind().name().is_none());
        assert!(is_held || !(is_away && keeps_others_waiting));
        assert!(!timers.remove(&Timer::Rest(id)) || hub.tournament_of(id).is_some());
        if let Some(room) = hub.running_room(id).filter(|&room| hub.rooms[room].seats().x == id) {
            assert_eq!(timers.remove(&Timer::Clock(room)), hub.rooms[room].clock().is_some());
        }
    }
    for &session in clients.keys().filter(|_| hub.config.timing.idle.is_some()) {
        let id = hub.sessions.player(session).unwrap();
        let has_clock = hub.running_room(id).is_some_and(|room| hub.rooms[room].clock().is_some());
        assert!(timers.remove(&Timer::Idle(session)) || has_clock || !hub.status(id).can_idle());
    }
    for id in hub.tournaments.ids() {
        assert!(timers.remove(&Timer::Standings(id)) || !hub.tournaments[id].is_unseen());
    }
    assert_eq!(timers.remove(&Timer::Drain), hub.is_draining && hub.players.len() > 0);
    assert_eq!(timers, BTreeSet::new());
}
