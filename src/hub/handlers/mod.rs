//! This file sends each request to the code that handles it. The handlers are in the files beside
//! this one, a feature to a file.
//!
//! A command is routed by its name. An answer, such as `5`, is routed by where the player is. A
//! handler checks first and changes things afterwards, so a request that gets a [`Refusal`] has
//! changed nothing.

mod admin;
mod bans;
mod chat;
mod connect;
mod formats;
mod lobby;
mod records;
mod room;
mod shutdown;
mod solo;
mod tournament;
mod watch;

use super::{Disconnect, Handled, Hub, Place, PlayerId, RoomId, RoomKind};
use crate::game::computer;
use crate::protocol::{
    Answer, Command, Event, Format, MenuChoice, Notice, Program, Refusal, Request, Setting, Status,
    Switch, Withdrawal,
};

impl Hub {
    /// Handles one request, and tells the player if it is refused.
    pub(super) fn route(&mut self, id: PlayerId, request: Request) {
        let may_be_chat = matches!(request, Request::Answer(Answer::Words));
        let handled = match request {
            Request::Answer(answer) => self.answer(id, answer),
            Request::Command(command) => self.command(id, command),
            Request::Status => Ok(()),
            Request::Invalid(refusal) => Err(refusal),
        };
        if let Err(refusal) = handled {
            let could_resume = matches!(refusal, Refusal::RoomFull(_))
                && self.config.timing.resume.is_some()
                && self.sessions.format(id) == Some(Format::Text);
            self.sessions.tell(id, Event::Refused(refusal));
            if could_resume {
                self.sessions.tell(id, Notice::CouldResume);
            }
        }
        if may_be_chat && let Some(room) = self.players[id].seat() {
            self.update_room(room, |room, cx| room.explain_chat(id, cx));
        }
    }

    /// Handles a line such as `5` or `q`, whose meaning depends on where the player is.
    fn answer(&mut self, id: PlayerId, answer: Answer) -> Handled {
        match (self.players[id].place(), answer) {
            (_, Answer::Back) if self.is_playing(id) => {
                self.sessions.tell(id, Notice::GameLeft);
                self.leave(id);
            }
            (&Place::Seat(room), _) if self.rooms[room].is_playing() => {
                self.play_in_room(id, room, answer)?;
            }
            (&Place::Seat(room), _) => self.answer_between_games(id, room, answer)?,
            (Place::Solo(_), _) => self.play_solo(id, answer.square()?)?,
            (Place::Menu, _) => self.answer_menu(id, answer)?,
            // Any line ends the pause that follows a game cut short, and `q` ends a wait or a watch.
            (Place::Pause, _)
            | (
                Place::Queue(_) | Place::Watching(_) | Place::Standings(_) | Place::PendingWatch(_),
                Answer::Back,
            ) => {
                self.leave(id);
            }
            (Place::Queue(RoomKind::Strangers), Answer::Computer) => self.settle_for_computer(id),
            (&Place::Tournament(tournament), Answer::Back) => {
                self.update_tournament(tournament, |own, cx| own.back_out(id, cx));
            }
            (Place::Watching(_) | Place::Standings(_), _) if answer.square().is_ok() => {
                return Err(Refusal::OnlyWatching);
            }
            _ => {}
        }
        Ok(())
    }

    fn answer_between_games(&mut self, id: PlayerId, room: RoomId, answer: Answer) -> Handled {
        if self.rooms[room].has_offer_from(id) {
            if answer == Answer::Back {
                self.update_room(room, |room, cx| room.withdraw_offer(id, cx));
            }
            Ok(())
        } else if answer.menu_choice() == Ok(MenuChoice::TwoPlayers)
            && self.rooms[room].has_offer_for(id, &self.sessions)
        {
            // She wants to play a person, and one is already asking her.
            self.rematch(id)
        } else {
            self.answer_menu(id, answer)
        }
    }

    fn answer_menu(&mut self, id: PlayerId, answer: Answer) -> Handled {
        if answer == Answer::Yes && self.players[id].knows_of_rematch_offer() {
            return self.rematch(id);
        }
        let on_server = self.config.program == Program::Server;
        match answer.menu_choice()? {
            MenuChoice::TwoPlayers if on_server => self.join(id, RoomKind::Strangers)?,
            MenuChoice::TwoPlayers => self.start_hot_seat(id)?,
            MenuChoice::Computer => self.start_computer_game(id),
            MenuChoice::Score => {
                self.sessions.tell(id, self.players[id].score(self.config.program));
            }
            MenuChoice::Quit => self.disconnect(id, Disconnect::Quit),
        }
        Ok(())
    }

    /// Handles a command. One that needs more than a line or two has a method of its own.
    fn command(&mut self, id: PlayerId, command: Command) -> Handled {
        if let Some(name) = command.new_name() {
            self.access().require_no_secret(name.as_str())?;
        }
        let player = &self.players[id];
        match command {
            Command::Help(subject) => {
                let (program, code) = (self.config.program, self.codes.of(id));
                self.sessions.tell(id, Event::Help { program, subject, code });
            }
            Command::Set(setting) => self.change_setting(id, setting)?,
            Command::Review => {
                let game = player.game_to_review().ok_or(Refusal::NothingToReview)?;
                self.sessions.tell(id, Notice::Review(computer::review(&game)));
            }
            Command::Board => {
                self.sessions.tell(id, Event::Board(self.board(id).ok_or(Refusal::NotInGame)?));
            }
            Command::Quit => self.disconnect(id, Disconnect::Quit),
            Command::Score => self.sessions.tell(id, player.score(self.config.program)),
            Command::Menu => self.show_menu(id)?,
            Command::Leave => self.move_on(id)?,
            Command::Resign => self.resign(id)?,
            Command::Undo => self.undo(id)?,
            Command::Block => self.block(id)?,
            Command::Hint => self.hint(id)?,
            Command::HotSeat => self.start_hot_seat(id)?,
            Command::Rematch => self.rematch(id)?,
            Command::Join(room) => {
                self.join(id, room.map_or(RoomKind::Strangers, RoomKind::Friends))?;
            }
            Command::Resume(code) => self.resume(id, code)?,
            Command::Name(name) => self.rename(id, name)?,
            Command::Say(text) => self.say(id, text)?,
            Command::Register(name) => self.register(id, name)?,
            Command::Login(key) => self.login(id, key)?,
            Command::Relogin(key) => self.relogin(id, key)?,
            Command::Logout => self.logout(id)?,
            Command::NewKey(key) => self.renew_key(id, key)?,
            Command::Unregister(key) => self.unregister(id, key)?,
            Command::Top => self.show_top(id),
            Command::History => self.show_history(id)?,
            Command::Format(Some(format)) => self.set_format(id, format)?,
            Command::Format(None) => {
                let format = self.sessions.format(id).unwrap_or(Format::Text);
                self.sessions.tell(id, Notice::FormatIs(format));
            }
            Command::Move(square, turn) => {
                self.require_move_is_due(id, turn)?;
                self.answer(id, Answer::Digit(square.number()))?;
            }
            Command::Exam => self.start_exam(id)?,
            Command::Host(name, time) => self.host(id, name, time)?,
            Command::Enter(name) => self.enter(id, &name)?,
            Command::Start => self.start_tournament(id)?,
            Command::Stop => {
                self.end_tournament(self.tournaments.hosted_by(id).ok_or(Refusal::NotTheHost)?);
            }
            Command::Remove(name) => self.remove_entrant(id, &name)?,
            Command::Standings(name) => self.show_standings(id, &name)?,
            Command::Games => self.list_games(id),
            Command::Watch(name) => self.watch(id, &name)?,
            Command::WatchTournament(name) => self.watch_tournament(id, &name)?,
            Command::WatchRoom(name) => self.watch_named_room(id, &name)?,
            Command::WatchPlayer(name, other) => self.watch_player(id, &name, other.as_ref())?,
        }
        Ok(())
    }

    fn change_setting(&mut self, id: PlayerId, setting: Setting) -> Handled {
        if let Setting::Screen(Some(switch)) = setting
            && self.sessions.is_on_web(id)
        {
            self.switch_page(id, switch);
            return Ok(());
        } else if setting == Setting::Screen(Some(Switch::On)) && !self.sessions.has_terminal(id) {
            return Err(Refusal::NeedsTerminal);
        }
        let mut settings = self.players[id].settings();
        settings.change(setting);
        self.players.get_mut(id).set_settings(settings);
        if let Some(account) = self.logins.of(id) {
            self.records.set_settings(account, settings);
        }
        self.save_seat_again(id);
        self.sessions.send_settings(id, settings);
        self.sessions.tell(id, Notice::Setting(setting));
        Ok(())
    }

    /// Ends any wait or watch, as `q` does, and shows the menu. It is refused during a game.
    fn show_menu(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        if self.status(id) != Status::Menu {
            self.answer(id, Answer::Back)?;
        }
        self.sessions.tell(id, Event::Menu);
        Ok(())
    }

    /// Gives up whatever a player stays in or waits for. Unlike `q`, this can never end a game.
    fn move_on(&mut self, id: PlayerId) -> Handled {
        if self.is_playing(id) {
            return Err(Refusal::InGame);
        }
        match (self.tournament_of(id), self.status(id)) {
            (Some(own), Status::AwaitingTournament(_)) => {
                self.update_tournament(own, |own, cx| own.withdraw(id, Withdrawal::OwnWish, cx));
            }
            _ => self.require_no_game(id)?,
        }
        self.players.get_mut(id).is_looking = false;
        self.leave(id);
        self.sessions.tell(id, Event::Menu);
        Ok(())
    }
}
