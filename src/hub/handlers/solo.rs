//! Games at one keyboard.

use std::mem;

use super::Handled;
use crate::computer::{self, Computer};
use crate::game::{Board, Mark, Move, Square};
use crate::hub::player::Rematch;
use crate::hub::table::Table;
use crate::hub::{Hub, Place, PlayerId};
use crate::protocol::{Event, First, Program, Refusal, Role};

impl Hub {
    pub(super) fn start_hot_seat(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        self.sit_down(id, Table::new(None), Rematch::HotSeat);
        Ok(())
    }

    pub(super) fn start_computer_game(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        let computer = Computer { level: player.settings.level, dice: player.dice.fork() };
        let mark = match player.settings.first {
            First::Me => Mark::O,
            First::Computer => Mark::X,
        };
        self.sit_down(id, Table::new(Some((computer, mark))), Rematch::Computer);
    }

    fn sit_down(&mut self, id: PlayerId, table: Table, rematch: Rematch) {
        let (role, names) = (table.role(), self.names(table.lineup(id)));
        self.move_player(id, Place::Table(Box::new(table)));
        self.players[id].rematch = Some(rematch);
        self.restart_idle_time(id);
        self.tell(id, Event::GameEntered { role, names, board: Board::default() });
        self.advance_table(id, None);
    }

    pub(super) fn play_at_table(&mut self, id: PlayerId, square: Square) -> Handled {
        let made = self.players[id].table_mut().ok_or(Refusal::NotInGame)?.play(square)?;
        self.advance_table(id, Some(made));
        Ok(())
    }

    /// Tells of the player's move and of the computer's reply, and ends a game that is over.
    fn advance_table(&mut self, id: PlayerId, own_move: Option<Move>) {
        let Some(table) = self.players[id].table_mut() else { return };
        let reply = table.reply();
        let (role, is_over) = (table.role(), table.ending().outcome().is_some());
        for made in own_move.into_iter().chain(reply) {
            self.stats.moves += 1;
            self.tell(id, Event::Moved(role, made));
        }
        if !is_over {
            return;
        }

        self.move_player(id, Place::Menu);
        let can_go_on = self.config.program == Program::Server && !self.is_draining;
        if can_go_on
            && role != Role::HotSeat
            && !mem::replace(&mut self.players[id].has_finished_computer_game, true)
        {
            self.tell(id, Event::FirstComputerGameOver);
        }
    }

    pub(super) fn undo(&mut self, id: PlayerId) -> Handled {
        if self.running_room(id).is_some() {
            return Err(Refusal::NoUndo);
        }
        let board = self.players[id].table_mut().and_then(Table::undo);
        self.tell(id, Event::TakenBack(board.ok_or(Refusal::NothingToUndo)?));
        Ok(())
    }

    pub(super) fn hint(&mut self, id: PlayerId) -> Handled {
        let hint = match self.players[id].place() {
            Place::Table(table) => computer::hint(table.game().board()),
            _ if self.is_playing(id) => return Err(Refusal::NoHints),
            _ => None,
        };
        self.tell(id, Event::Hint(hint.ok_or(Refusal::NotInGame)?));
        Ok(())
    }
}
