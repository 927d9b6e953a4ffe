//! Players on the web, and the rule that a page's socket is not the player.

use std::time::Duration;

use super::Simulation;
use crate::hub::room::MAX_HOLDS;
use crate::hub::{ClientInfo, Disconnect, Hub, Place, PlayerId, SessionId, Timer};
use crate::protocol::{Input, Name, Program};

const LONG_HOLD: Duration = Duration::from_secs(10 * 60);
const WAYS_TO_DROP: [Disconnect; 4] =
    [Disconnect::EndOfInput, Disconnect::Lost, Disconnect::Idle, Disconnect::Stalled];

impl Simulation {
    /// Most are the page, and come with a friend. Some leave again at once.
    pub fn connect_by_web(&mut self) {
        let join = format!("join w{}", self.rng.u8(..20));
        let mut last = None;
        for _ in 0..self.rng.usize(1..=2) {
            let Some(id) = self.connect(ClientInfo::Web) else { return };
            for (line, odds) in [("screen on", 8), (&join, 2)] {
                if self.rng.u8(..odds) > 0 {
                    self.enter(id, &Input::Line(line.into()));
                    self.check();
                }
            }
            last = Some(id);
        }
        if let Some(id) = last.filter(|_| self.rng.u8(..3) == 0) {
            self.leave_the_browser(id);
        }
    }

    /// Both players of a room drop their sockets, as two people do who text each other.
    pub fn leave_the_browser(&mut self, session: SessionId) {
        let id = self.hub.sessions.player(session).unwrap();
        let partner = self.hub.rooms.partner(id, &self.hub.players);
        let other = partner.and_then(|partner| self.hub.sessions.id_of(partner));
        for session in [Some(session), other].into_iter().flatten() {
            self.drop_socket(session);
        }
    }

    /// Returns whether the player got a long hold. A page must, unless the bound forbids it.
    fn drop_socket(&mut self, session: SessionId) -> bool {
        let (hub, Some(id)) = (&self.hub, self.hub.sessions.player(session)) else { return false };
        let is_due = hub.view(session).is_some() && self.holds_anyone();
        let has_room = has_room_for(hub, id);
        // Someone in no room and no tournament can affect others only through the bound.
        let is_alone = hub.players[id].seat().is_none()
            && !hub.has_tournament_place(id)
            && hub.tournaments.hosted_by(id).is_none();
        let mut with_a_stake = away(hub);
        with_a_stake.retain(|&other| is_alone && !hub.long_holds.is_evictable(other));

        self.hub.handle_disconnect(session, self.rng.choice(WAYS_TO_DROP).unwrap(), self.now);
        let is_held = self.hub.deadlines.time_left(Timer::Away(id)) == Some(LONG_HOLD);
        assert!(!is_due || is_held == has_room);
        self.reached.holds_refused += usize::from(is_due && !is_held);
        assert!(with_a_stake.iter().all(|&other| self.hub.players.contains(other)));
        self.check();
        is_held
    }

    fn holds_anyone(&self) -> bool {
        let config = &self.hub.config;
        config.timing.resume.is_some() && config.program == Program::Server && !self.hub.is_draining
    }

    /// A page drops its socket and resumes at once, which must change nothing that she can see.
    pub fn reload_a_page(&mut self) {
        let pages = self.clients.keys().copied().filter(|&id| self.hub.view(id).is_some());
        let Some(old) = self.rng.choice(pages.collect::<Vec<_>>()) else { return };
        let id = self.hub.sessions.player(old).unwrap();
        // A view is not sent for a change to the list of games, nor for every new name.
        self.enter(old, &Input::Line("score".into()));
        self.check();
        let (before, is_excused) = (looks(&self.hub, id), self.others_need_not_wait_for(id));
        let Some(code) = self.hub.codes.of(id).filter(|_| self.holds_anyone()) else { return };
        let peer = self.hub.sessions.peer(id).unwrap();

        // After a silent death, the new socket comes before the server has missed the old one.
        let is_silent = self.rng.u8(..3) == 0;
        if !is_silent && !self.drop_socket(old) {
            return;
        }
        let Some(new) = self.connect_from(peer, ClientInfo::Web) else { return };
        for line in ["screen on".into(), format!("resume {code}")] {
            self.enter(new, &Input::Line(line));
            self.check();
        }
        assert_eq!(self.hub.sessions.player(new), Some(id));
        if !is_excused {
            similar_asserts::assert_eq!(before, looks(&self.hub, id));
            self.reached.reloads += 1;
        }
    }

    /// The cases in which the others are owed more than she is, or may act the moment she is back.
    fn others_need_not_wait_for(&self, id: PlayerId) -> bool {
        let hub = &self.hub;
        match *hub.players[id].place() {
            Place::Seat(room) => {
                let room = &hub.rooms[room];
                let is_awaited = room.opponent(id).is_some_and(|other| room.has_offer_from(other));
                room.kind().name().is_none() && (is_awaited || room.times_held(id) >= MAX_HOLDS)
            }
            Place::Tournament(own) => hub.tournaments[own].times_held(id) >= MAX_HOLDS,
            // She was passed over, because her socket was seen to be closed.
            Place::Queue(ref kind) => !hub.lobby.waiting_for(kind).contains(&id),
            _ => false,
        }
    }

    /// A page that has been away for a while comes back.
    pub fn return_to_a_page(&mut self) {
        let held = away(&self.hub).into_iter().filter(|&id| self.hub.long_holds.contains(id));
        let Some(id) = self.rng.choice(held.collect::<Vec<_>>()) else { return };
        let Some(code) = self.hub.codes.of(id) else { return };
        let Some(new) = self.connect(ClientInfo::Web) else { return };
        for line in ["screen on".into(), format!("resume {code}")] {
            self.enter(new, &Input::Line(line));
            self.check();
        }
        assert_eq!(self.hub.sessions.player(new), Some(id));
        self.reached.late_returns += 1;
    }

    pub fn check_long_holds(&mut self) {
        let hub = &self.hub;
        let held: Vec<_> =
            away(hub).into_iter().filter(|&id| hub.long_holds.contains(id)).collect();
        assert!(held.len() == hub.long_holds.len() && held.len() <= hub.long_holds.most);
        for &id in &held {
            let has_shared_place = hub.has_tournament_place(id)
                || hub.players[id].seat().is_some()
                || matches!(hub.players[id].place(), Place::Queue(kind) if kind.name().is_some());
            assert_eq!(hub.long_holds.is_evictable(id), !has_shared_place);
            let from_there =
                held.iter().filter(|&&other| hub.sessions.peer(other) == hub.sessions.peer(id));
            assert!(from_there.count() <= hub.config.limits.max_per_address.unwrap().get());
        }
        for room in hub.rooms.ids().into_iter().map(|id| &hub.rooms[id]) {
            let is_deserted = room.seats().both().iter().all(|&id| hub.sessions.is_away(id));
            self.reached.deserted_rooms += usize::from(is_deserted && !room.is_restored());
            if let Some(absentee) = room.absentee(&hub.sessions).filter(|_| !room.is_playing()) {
                self.reached.holds_between_games += 1;
                let is_awaited = room.has_offer_from(room.opponent(absentee).unwrap());
                let other_is_away = hub.sessions.is_away(room.opponent(absentee).unwrap());
                assert!(
                    room.kind().name().is_some() || !is_awaited || other_is_away,
                    "a stranger waits"
                );
            }
        }
        // However long a view was left, it has caught up.
        for &session in self.clients.keys() {
            let (Some(view), Some(id)) = (hub.view(session), hub.sessions.player(session)) else {
                continue;
            };
            assert_eq!(view.is_playing(), hub.is_playing(id));
            assert!(!hub.is_playing(id) || view.running_board() == hub.board(id));
            assert!(hub.board(id).is_some() || view.running_board().is_none());
        }
    }
}

fn away(hub: &Hub) -> Vec<PlayerId> {
    hub.players.ids().into_iter().filter(|&id| hub.sessions.is_away(id)).collect()
}

/// The bound, worked out from the players and not from its own indexes.
fn has_room_for(hub: &Hub, id: PlayerId) -> bool {
    let all: Vec<_> = away(hub).into_iter().filter(|&id| hub.long_holds.contains(id)).collect();
    let mut own = all.clone();
    own.retain(|&other| hub.sessions.peer(other) == hub.sessions.peer(id));
    let has_spare = |ids: &[PlayerId]| ids.iter().any(|&id| hub.long_holds.is_evictable(id));
    if own.len() >= hub.config.limits.max_per_address.unwrap().get() {
        has_spare(&own)
    } else {
        all.len() < hub.long_holds.most || has_spare(&all)
    }
}

/// All that a connected page shows, and all that her commands would show.
fn looks(hub: &Hub, id: PlayerId) -> String {
    let (player, session) = (&hub.players[id], hub.sessions.of(id).unwrap());
    let blocked = hub.players.ids().into_iter().filter(|&other| hub.sessions.blocks(id, other));
    let blocked: Vec<Name> = blocked.map(|other| hub.players.name(other)).collect();
    let own = (player.score(hub.config.program), player.game_to_review(), blocked);
    let login = (hub.logins.of(id), session.proved_account());
    format!("{own:#?}\n{login:?}\n{}", session.view().unwrap().describe())
}
