//! What each line and each deadline does, one topic a file.
//!
//! A handler checks first and changes things after, so a [`Refusal`] changes nothing.

mod leaving;
mod pairing;
mod resuming;
mod seated;
mod social;
mod solo;

use super::{Disconnect, Hub, Place, PlayerId};
use crate::computer;
use crate::game::Square;
use crate::protocol::{Answer, Command, Message, Mode, Refusal, Request};

type Handled = Result<(), Refusal>;

impl Hub {
    pub(super) fn route(&mut self, id: PlayerId, line: &str) -> Handled {
        match Request::parse(line, self.options.mode)? {
            Request::Command(command) => self.command(id, command),
            Request::Answer(answer) => self.answer(id, answer),
        }
    }

    fn command(&mut self, id: PlayerId, command: Command<'_>) -> Handled {
        let profile = &mut self.players[id].profile;
        match command {
            Command::Help => {
                let help = Message::Help(self.options.mode, profile.code);
                self.players.tell(id, &help);
            }
            Command::Set(setting, word) => {
                let report = profile.settings.change(setting, word);
                self.players.tell(id, &Message::Setting(report));
            }
            Command::Review => {
                let game = profile.last_game.ok_or(Refusal::NothingToReview)?;
                self.players.tell(id, &Message::Review(computer::review(&game)));
            }
            Command::Board => self.players.show(id, self.board(id).ok_or(Refusal::NotInGame)?),
            Command::Quit => self.end_connection(id, Disconnect::Quit),
            Command::Hint => self.hint(id)?,
            Command::HotSeat => self.hot_seat(id)?,
            Command::Rematch => self.rematch(id)?,
            Command::Join(room) => self.join(id, room)?,
            Command::Resume(code) => self.resume(id, code)?,
            Command::Name(name) => self.rename(id, name)?,
            Command::Say(text) => self.say(id, text)?,
            Command::Games => self.list_games(id),
            Command::Watch(name) => self.watch(id, &name)?,
        }
        Ok(())
    }

    fn answer(&mut self, id: PlayerId, answer: Answer) -> Handled {
        match (&self.players[id].place, answer) {
            (Place::Menu, _) => self.answer_menu(id, answer)?,
            (Place::Interlude, _) => self.players[id].place = Place::Menu,
            (&Place::Seat(room), _) => self.answer_in_room(id, room, answer)?,
            (Place::Table(_), Answer::Back) => self.leave_game(id),
            (Place::Table(_), _) => self.play_at_table(id, answer)?,
            (Place::Queue(_) | Place::Watching(_), Answer::Back) => self.leave(id),
            (Place::Queue(None), Answer::Computer) => self.settle_for_computer(id),
            (Place::Watching(_), Answer::Digit(_)) => return Err(Refusal::OnlyWatching),
            (Place::Queue(_) | Place::Watching(_), _) => {}
        }
        Ok(())
    }

    fn answer_menu(&mut self, id: PlayerId, answer: Answer) -> Handled {
        let player = &mut self.players[id];
        let on_server = self.options.mode == Mode::Server;
        player.screen.repeat_menu();

        if answer == Answer::Yes && player.profile.invited {
            return self.rematch(id);
        }
        match answer.square().map(Square::number) {
            Some(1) if on_server => self.join(id, None)?,
            Some(1) => self.hot_seat(id)?,
            Some(2) => self.start_computer_game(id),
            Some(3) => {
                player.screen.say(&Message::ScoreByMark(player.profile.score_by_mark));
                if on_server {
                    player.screen.say(&Message::OwnScore(player.profile.own_score));
                }
            }
            Some(4) => self.end_connection(id, Disconnect::Quit),
            _ => return Err(Refusal::NotOnTheMenu),
        }
        Ok(())
    }

    /// Refuses what would walk out on another person.
    fn require_no_opponent(&self, id: PlayerId) -> Handled {
        match self.running_room(id) {
            Some(_) => Err(Refusal::AgainstPerson),
            None => Ok(()),
        }
    }

    /// Refuses what would throw away any game.
    fn require_no_game(&self, id: PlayerId) -> Handled {
        if self.is_playing(id) { Err(Refusal::InGame) } else { Ok(()) }
    }
}
