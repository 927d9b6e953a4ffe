//! Every way out: of a place, of a connection, and of the server.

use std::mem;

use tracing::info;

use crate::hub::player::Encore;
use crate::hub::room::Breakup;
use crate::hub::{Disconnect, Ending, Hub, Output, Place, PlayerId, Presence, RoomId, Timer};
use crate::protocol::Message;

impl Hub {
    /// Takes a player from wherever they are to the menu. This is the only way to move on.
    pub(super) fn leave(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        player.profile.invited = false;
        player.profile.encore.take_if(|encore| matches!(encore, Encore::Person(_)));

        match mem::take(&mut player.place) {
            Place::Menu | Place::Interlude => {}
            Place::Table(table) => {
                let ending = table.board().outcome().map_or(Ending::Abandoned, Ending::from);
                info!(kind = %table.kind(), player = %player.profile.name, outcome = %ending, "game over");
                self.stats.count_game(table.kind(), ending);
                self.lobby.stand_down(id);
            }
            Place::Queue(room) => {
                self.lobby.withdraw(id, room.as_ref());
                self.deadlines.cancel(Timer::Wait(id));
            }
            Place::Seat(room) => {
                player.profile.encore = None;
                self.close_room(room, Breakup::Left(id));
            }
            Place::Watching(room) => self.rooms[room].remove_watcher(id),
        }
    }

    pub(super) fn leave_game(&mut self, id: PlayerId) {
        self.players.tell(id, &Message::GameLeft);
        self.leave(id);
    }

    pub(super) fn close_room(&mut self, id: RoomId, breakup: Breakup) {
        if self.rooms[id].is_playing() {
            let ending = match breakup {
                Breakup::Left(_) => Ending::Abandoned,
                Breakup::OutOfTime => Ending::Timeout,
            };
            self.end_game(id, ending);
        }
        let Some(room) = self.rooms.remove(id) else {
            return;
        };
        room.dissolve(breakup, &mut self.players);
        for held in room.seats().into_iter().filter(|&seat| breakup != Breakup::Left(seat)) {
            if !self.players[held].is_connected() {
                self.remove(held);
            }
        }
    }

    pub(in crate::hub) fn end_connection(&mut self, id: PlayerId, reason: Disconnect) {
        self.send_farewell(id, reason);
        if reason == Disconnect::Quit || !self.try_to_hold_seat(id) {
            self.remove(id);
        }
    }

    /// Forgets a player who has no connection.
    pub(in crate::hub) fn remove(&mut self, id: PlayerId) {
        self.leave(id);
        self.deadlines.cancel(Timer::Hold(id));
        self.players.remove(id);
        if self.players.len() == 0 {
            self.deadlines.cancel(Timer::Drain);
        }
    }

    /// A player who is not idle now gets a new timer when their wait is over.
    pub(in crate::hub) fn close_if_idle(&mut self, id: PlayerId) {
        if self.status(id).can_idle() {
            self.end_connection(id, Disconnect::Idle);
        }
    }

    pub(in crate::hub) fn start_draining(&mut self) {
        let time = self.options.timing.drain_time;
        self.draining = true;
        if time.is_zero() {
            return self.close_everyone();
        }
        self.remove_the_disconnected();
        for id in self.players.ids() {
            if self.is_playing(id) {
                self.players.tell(id, &Message::FinishWithin(time));
                self.start_timer(Timer::Drain, time);
            } else {
                self.send_away(id);
            }
        }
        self.remove_the_disconnected();
    }

    /// All are sent away before any is removed, so that nobody hears of another leaving.
    pub(in crate::hub) fn close_everyone(&mut self) {
        for id in self.players.ids() {
            if self.players[id].is_connected() {
                self.send_away(id);
            }
        }
        self.remove_the_disconnected();
    }

    fn send_away(&mut self, id: PlayerId) {
        self.players.tell(id, &Message::ShuttingDown);
        self.send_farewell(id, Disconnect::Shutdown);
    }

    fn remove_the_disconnected(&mut self) {
        for id in self.players.ids() {
            if self.players.get(id).is_some_and(|player| !player.is_connected()) {
                self.remove(id);
            }
        }
    }

    /// Sends a connection's last output. The caller holds the seat or removes the player.
    fn send_farewell(&mut self, id: PlayerId, reason: Disconnect) {
        let player = &mut self.players[id];
        let farewell: &[Message] = match reason {
            Disconnect::Quit
            | Disconnect::EndOfInput
            | Disconnect::EndlessLine
            | Disconnect::Shutdown => &[Message::Bye],
            Disconnect::Replaced => &[Message::Replaced, Message::Bye],
            Disconnect::Idle => &[Message::Idle(self.options.timing.idle_time)],
            Disconnect::Lost
            | Disconnect::Backlog
            | Disconnect::Stalled
            | Disconnect::WrongProtocol => &[],
        };
        for message in farewell {
            player.screen.say(message);
        }
        player.presence = Presence::Away;
        self.outputs.push(Output { to: id, text: player.screen.take_unsent(), is_last: true });

        info!(player = %player.profile.name, %reason, "disconnected");
        self.stats.count_disconnect(reason);
        self.deadlines.cancel(Timer::Idle(id));
    }
}
