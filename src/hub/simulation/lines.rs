//! What the simulated players and their operator type.

use super::{Simulation, invariants};
use crate::hub::SessionId;
use crate::protocol::Name;
use crate::protocol::admin::{Order, Report};

/// No line changes the board's style, so that screens can be compared as text.
const LINES: &str = "1|1|1|1|2|3|4|q|c|r|r|r|y|y||nonsense|help|quit|board|hint|review|hotseat|games|\
    join|join|join a|join a|join A|join b|join !|watch a|watch b|watch ada|watch bo|watch|\
    name ada|name ADA|name bo|name guest1|name|say hi|say|chat off|chat on|resume 0000-0000-0000|\
    level perfect|level patterns|level random|level x|first computer|first me|\
    resign|resign|undo|block|block|bell on|bell off|score|menu|help settings|\
    register|register ada|register bo|register cy|register di|top|history|login 0000-0000-0000-0000";

const BOT_LINES: &str = "format json|format json|format text|format|move 5|move 5 1|move x|exam|\
    host cup|host mug 5s|host cup 2h|enter cup|enter cup|enter cup|enter cup|enter mug|enter mug|\
    start|standings cup|watch cup|watch mug";

impl Simulation {
    /// Mostly squares in a game, so that games get finished.
    pub fn line_for(&mut self, id: SessionId) -> String {
        let turn = self.clients[&id].turns.last().copied();
        let id = self.hub.sessions[id].player;
        let board = self.hub.board(id).filter(|_| self.hub.is_playing(id));
        let anyone = self.rng.choice(self.hub.players.ids()).unwrap();
        let player = &self.hub.players[anyone];
        match (self.rng.u8(..20), board, player.code) {
            (0..15, Some(board), _) => {
                let square = self.rng.choice(board.free().iter().collect::<Vec<_>>()).unwrap();
                turn.map_or(square.to_string(), |turn| format!("move {square} {turn}"))
            }
            (0..6, ..) if self.hub.tournaments.hosted_by(id).is_some() => match self.rng.u8(..12) {
                0 => "stop".into(),
                1 => format!("remove {}", player.name),
                _ => "start".into(),
            },
            (0..3 | 19, ..) => {
                self.rng.choice(BOT_LINES.split('|').collect::<Vec<_>>()).unwrap().into()
            }
            (15, _, Some(code)) => format!("resume {code}"),
            (17, ..) if !self.keys.is_empty() => {
                let key = self.keys[self.keys.len().saturating_sub(self.rng.usize(1..6))];
                let commands = ["login", "login", "login", "login", "newkey", "unregister"];
                format!("{} {key}", self.rng.choice(commands).unwrap())
            }
            (18, ..) => format!("register p{}", self.rng.u8(..30)),
            (16, ..) => format!("watch {}", player.name),
            _ => self.rng.choice(LINES.split('|').collect::<Vec<_>>()).unwrap().to_owned(),
        }
    }

    pub fn give_order(&mut self) {
        let name = self.rng.choice(self.hub.players.ids()).map(|id| self.hub.players.name(id));
        let orders = [
            "who",
            "announce hi",
            "kick NAME",
            "kick NAME",
            "newkey NAME",
            "unregister NAME",
            "stop cup",
            "ban 192.0.2.4 10s",
        ];
        let order = self
            .rng
            .choice(orders)
            .unwrap()
            .replace("NAME", name.as_ref().map_or("ada", Name::as_str));
        let report = self.hub.handle_order(Order::parse(order.as_bytes()).unwrap(), self.now);
        if let Ok(Report::Unregistered(_)) = report {
            self.rating_surplus = invariants::rating_surplus(&self.hub);
        }
        self.last_line = order;
    }
}
