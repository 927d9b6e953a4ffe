//! What the simulated players and their operator type.

use fastrand::Rng;

use super::{Simulation, invariants};
use crate::hub::SessionId;
use crate::protocol::Name;
use crate::protocol::admin::{AdminCommand, AdminReport};

/// No line changes the board's style, so that screens can be compared as text.
const LINES: &str = "1|1|1|1|2|3|4|q|c|r|r|r|y|y||nonsense|help|quit|board|hint|review|hotseat|games|\
    join|join|join a|join a|join A|join b|join !|watch a|watch b|watch ada|watch @bo|watch|\
    name ada|name ADA|name bo|name guest1|name|say hi|say|chat off|chat on|resume 0000-0000-0000|\
    level perfect|level patterns|level random|level x|first computer|first me|\
    resign|resign|undo|block|block|bell on|bell off|score|menu|leave|leave|watch =w1|watch @ada bo|help settings|\
    register|register ada|register bo|register cy|register di|top|history|logout|screen on|help say|login 0000-0000-0000-0000";

const BOT_LINES: &str = "format json|format json|format text|format|move 5|move 5 1|move x|exam|\
    host cup|host mug 5s|host cup 2h|enter cup|enter cup|enter cup|enter cup|enter mug|enter mug|\
    start|standings cup|watch cup|watch #mug";

const ADMIN_COMMANDS: &str = "who|announce hi|kick NAME|kick NAME|newkey NAME|unregister NAME|stop cup|\
    ban 192.0.2.4 10s|ban 192.0.2.3 5m|unban 192.0.2.3|ban NAME 20s|unban NAME|erase NAME";

impl Simulation {
    /// Mostly squares in a game, so that games get finished.
    pub fn line_for(&mut self, id: SessionId) -> String {
        let turn = self.clients[&id].turns.last().copied();
        let id = self.hub.sessions.player(id).unwrap();
        let board = self.hub.board(id).filter(|_| self.hub.is_playing(id));
        let held = self.lines_that_ask_for_held_seats();
        let anyone = self.rng.choice(self.hub.players.ids()).unwrap();
        let name = self.hub.players.name(anyone);
        match (self.rng.u8(..20), board) {
            (0..15, Some(board)) => {
                let square = self.rng.choice(board.free().iter().collect::<Vec<_>>()).unwrap();
                turn.map_or(square.to_string(), |turn| format!("move {square} {turn}"))
            }
            (10..14, _) if !held.is_empty() => self.rng.choice(held).unwrap(),
            (0..6, ..) if self.hub.tournaments.hosted_by(id).is_some() => match self.rng.u8(..12) {
                0 => "stop".into(),
                1 => format!("remove {name}"),
                _ => "start".into(),
            },
            (0..3 | 19, ..) => pick(BOT_LINES, &mut self.rng),
            (14 | 15, ..) if !self.ledger.codes.is_empty() => {
                format!("resume {}", recent(&self.ledger.codes, 12, &mut self.rng))
            }
            (17, ..) if !self.ledger.keys.is_empty() => {
                let key = recent(&self.ledger.keys, 5, &mut self.rng);
                let commands = ["login", "login", "login", "relogin", "newkey", "unregister"];
                format!("{} {key}", self.rng.choice(commands).unwrap())
            }
            (18, ..) => format!("register p{}", self.rng.u8(..30)),
            (16, ..) => format!("watch {name}"),
            _ => pick(LINES, &mut self.rng),
        }
    }

    /// Whoever types one may be the seat's owner or a stranger.
    fn lines_that_ask_for_held_seats(&self) -> Vec<String> {
        let away = self.hub.players.ids().into_iter().filter(|&id| self.hub.sessions.is_away(id));
        let lines = away.flat_map(|id| {
            let room =
                self.hub.running_room(id).and_then(|room| self.hub.rooms[room].kind().name());
            let code = self.hub.codes.of(id).filter(|code| self.ledger.codes.contains(code));
            [room.map(|room| format!("join {room}")), code.map(|code| format!("resume {code}"))]
        });
        lines.flatten().collect()
    }

    pub fn give_order(&mut self) {
        let name = self.rng.choice(self.hub.players.ids()).map(|id| self.hub.players.name(id));
        let command = pick(ADMIN_COMMANDS, &mut self.rng);
        let command = command.replace("NAME", name.as_ref().map_or("ada", Name::as_str));
        let report =
            self.hub.handle_admin(AdminCommand::parse(command.as_bytes()).unwrap(), self.now);
        match report {
            Ok(AdminReport::Unregistered { .. }) => {
                self.rating_surplus = invariants::rating_surplus(&self.hub);
            }
            Ok(AdminReport::Erased { name, .. }) => {
                self.rating_surplus = invariants::rating_surplus(&self.hub);
                self.store.save(&mut self.hub, self.now);
                self.store.erase(&name);
            }
            Ok(AdminReport::NewKey(name, key)) => {
                self.store.save(&mut self.hub, self.now);
                self.ledger.rekeyed(key, self.hub.records.accounts().named(&name).unwrap());
            }
            _ => {}
        }
        self.last_line = command;
    }
}

fn pick(lines: &str, rng: &mut Rng) -> String {
    rng.choice(lines.split('|').collect::<Vec<_>>()).unwrap().to_owned()
}

/// One of the last `count` secrets, which may have stopped working.
fn recent<T: Copy>(secrets: &[T], count: usize, rng: &mut Rng) -> T {
    secrets[secrets.len().saturating_sub(rng.usize(1..=count))]
}
