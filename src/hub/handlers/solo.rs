//! Games at one keyboard.

use std::mem;

use super::Handled;
use crate::computer::{self, Computer};
use crate::game::Mark;
use crate::hub::player::Encore;
use crate::hub::table::Table;
use crate::hub::{GameKind, Hub, Place, PlayerId};
use crate::protocol::{Answer, First, Message, Mode, Refusal};

impl Hub {
    pub(super) fn hot_seat(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        self.sit_down(id, Table::hot_seat(), Encore::HotSeat);
        Ok(())
    }

    pub(in crate::hub) fn start_computer_game(&mut self, id: PlayerId) {
        let profile = &mut self.players[id].profile;
        let mark = match profile.settings.first {
            First::Me => Mark::O,
            First::Computer => Mark::X,
        };
        let computer = Computer { level: profile.settings.level, dice: profile.dice.fork() };
        self.sit_down(id, Table::against(mark, computer), Encore::Computer);
    }

    pub(super) fn play_at_table(&mut self, id: PlayerId, answer: Answer) -> Handled {
        if let Place::Table(table) = &mut self.players[id].place {
            table.play(answer)?;
            self.stats.moves += 1;
            self.advance_table(id);
        }
        Ok(())
    }

    pub(super) fn hint(&mut self, id: PlayerId) -> Handled {
        let hint = match &self.players[id].place {
            Place::Table(table) => computer::hint(table.board()),
            _ if self.running_room(id).is_some() => return Err(Refusal::NoHints),
            _ => None,
        };
        self.players.tell(id, &Message::Hint(hint.ok_or(Refusal::NotInGame)?));
        Ok(())
    }

    fn sit_down(&mut self, id: PlayerId, table: Table, encore: Encore) {
        self.leave(id);
        let player = &mut self.players[id];
        player.place = Place::Table(Box::new(table));
        player.profile.encore = Some(encore);
        self.advance_table(id);
    }

    fn advance_table(&mut self, id: PlayerId) {
        let player = self.players.touch(id);
        let Place::Table(table) = &mut player.place else {
            return;
        };
        let before = table.board();
        let outcome = table.advance(&mut player.profile, &mut player.screen);
        self.stats.moves += u64::from(table.board() != before);
        if outcome.is_none() {
            return;
        }

        let tip_applies = table.kind() == GameKind::Computer
            && self.options.mode == Mode::Server
            && !self.draining;
        if tip_applies && !mem::replace(&mut player.profile.had_computer_tip, true) {
            player.screen.say(&Message::ComputerTip);
        }
        self.leave(id);
    }
}
