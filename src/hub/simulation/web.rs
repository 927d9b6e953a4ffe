//! Players on the web, whose seats among friends are held for longer.

use std::time::Duration;

use super::Simulation;
use crate::hub::{Caller, Disconnect, SessionId, Timer};
use crate::protocol::Input;

const LONG_HOLD: Duration = Duration::from_secs(10 * 60);

impl Simulation {
    /// Most are the page, and come with a friend. Some leave again at once.
    pub fn connect_by_web(&mut self) {
        let join = format!("join w{}", self.rng.u8(..20));
        let mut last = None;
        for _ in 0..self.rng.usize(1..=2) {
            let Some(id) = self.connect(Caller::Web) else { return };
            for line in ["screen on", &join] {
                if self.rng.u8(..8) > 0 {
                    self.enter(id, &Input::Line(line.into()));
                    self.check();
                }
            }
            last = Some(id);
        }
        if let Some(id) = last.filter(|_| self.rng.bool()) {
            self.leave_the_browser(id);
        }
    }

    /// Both players of a room drop their sockets, as two people do who text each other.
    pub fn leave_the_browser(&mut self, session: SessionId) {
        let id = self.hub.sessions.player(session).unwrap();
        let partner = self.hub.rooms.partner(id, &self.hub.players);
        let sessions =
            [Some(session), partner.and_then(|partner| self.hub.sessions.id_of(partner))];
        for session in sessions.into_iter().flatten() {
            let (hub, Some(id)) = (&self.hub, self.hub.sessions.player(session)) else { continue };
            let room = hub.running_room(id).map(|room| &hub.rooms[room]);
            let is_due = hub.sessions.is_on_web(id)
                && room.is_some_and(|room| room.kind().name().is_some())
                && hub.config.timing.resume.is_some()
                && !hub.is_draining;
            let is_last = room.is_some_and(|room| room.absentee(&hub.sessions).is_some());
            let had_left_one = self.rooms_left_from(session) > 0;
            self.hub.handle_disconnect(session, Disconnect::Lost, self.now);
            if is_due && self.hub.deadlines.time_left(Timer::Hold(id)) != Some(LONG_HOLD) {
                assert!(is_last && had_left_one, "only the bound ends a long hold");
                self.reached.holds_refused += 1;
            }
            self.check();
        }
    }

    fn rooms_left_from(&self, session: SessionId) -> usize {
        let hub = &self.hub;
        let peer = hub.sessions.peer(hub.sessions.player(session).unwrap());
        let rooms = hub.rooms.ids().into_iter().map(|id| &hub.rooms[id]);
        let deserted = rooms.filter(|room| room.is_deserted(&hub.sessions));
        deserted
            .filter(|room| room.seats().both().iter().any(|&id| hub.sessions.peer(id) == peer))
            .count()
    }

    pub fn check_long_holds(&mut self) {
        let hub = &self.hub;
        for room in hub.rooms.ids().into_iter().map(|id| &hub.rooms[id]) {
            self.reached.deserted_rooms +=
                usize::from(room.is_deserted(&hub.sessions) && !room.is_restored());
            if let Some(away) = room.absentee(&hub.sessions).filter(|_| !room.is_playing()) {
                self.reached.holds_between_games += 1;
                let other = room.opponent(away).unwrap();
                assert!(room.holds_long(away) && !room.has_offer_from(away));
                assert!(
                    !room.has_offer_from(other) || hub.sessions.has_page(other),
                    "a bot waits in vain"
                );
            }
        }
    }
}
