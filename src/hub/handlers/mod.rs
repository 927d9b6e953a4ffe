//! What each request and each deadline does, one topic a file.
//!
//! A handler checks first and changes things after, so a [`Refusal`] changes nothing.

mod banning;
mod bots;
mod chat;
mod competing;
mod connecting;
mod enrolling;
mod moderating;
mod pairing;
mod playing;
mod shutdown;
mod solo;
mod watching;

use super::{Disconnect, Hub, Place, Player, PlayerId, RoomKind};
use crate::computer;
use crate::protocol::{
    Answer, Command, Event, Format, MenuChoice, Notice, Program, Refusal, Request, Setting, Status,
    Switch,
};

const TOP_PLAYERS: usize = 15;

pub type Handled = Result<(), Refusal>;

impl Hub {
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
                && self.players.format(id) == Some(Format::Text);
            self.players.tell(id, Event::Refused(refusal));
            if could_resume {
                self.players.tell(id, Notice::CouldResume);
            }
        }
        if may_be_chat && let Some(room) = self.players[id].seat() {
            self.rooms.update(room, |room| room.explain_chat(id, &mut self.players));
        }
    }

    fn answer(&mut self, id: PlayerId, answer: Answer) -> Handled {
        match (self.players[id].place(), answer) {
            (_, Answer::Back) if self.is_playing(id) => {
                self.players.tell(id, Notice::GameLeft);
                self.leave(id);
            }
            (&Place::Seat(room), _) => self.answer_in_room(id, room, answer)?,
            (Place::Solo(_), _) => self.play_solo(id, answer.square()?)?,
            (Place::Menu, _) => self.answer_menu(id, answer)?,
            (Place::Pause, _)
            | (Place::Queue(_) | Place::Watching(_) | Place::Standings(_), Answer::Back) => {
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

    fn answer_menu(&mut self, id: PlayerId, answer: Answer) -> Handled {
        if answer == Answer::Yes && self.players[id].is_invited() {
            return self.rematch(id);
        }
        let on_server = self.config.program == Program::Server;
        match answer.menu_choice()? {
            MenuChoice::TwoPlayers if on_server => self.join(id, RoomKind::Strangers)?,
            MenuChoice::TwoPlayers => self.start_hot_seat(id)?,
            MenuChoice::Computer => self.start_computer_game(id),
            MenuChoice::Score => self.players.tell(id, self.players[id].score(self.config.program)),
            MenuChoice::Quit => self.disconnect(id, Disconnect::Quit),
        }
        Ok(())
    }

    fn command(&mut self, id: PlayerId, command: Command) -> Handled {
        let (player, accounts) = (&self.players[id], self.records.accounts());
        match command {
            Command::Help(subject) => {
                let (program, code) = (self.config.program, self.codes.of(id));
                self.players.tell(id, Event::Help { program, subject, code });
            }
            Command::Set(setting) => self.change_setting(id, setting)?,
            Command::Review => {
                let game = player.last_game.filter(|game| game.moves().next().is_some());
                let game = game.ok_or(Refusal::NothingToReview)?;
                self.players.tell(id, Notice::Review(computer::review(&game)));
            }
            Command::Board => {
                self.players.tell(id, Event::Board(self.board(id).ok_or(Refusal::NotInGame)?));
            }
            Command::Quit => self.disconnect(id, Disconnect::Quit),
            Command::Score => self.players.tell(id, player.score(self.config.program)),
            Command::Menu => self.show_menu(id)?,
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
            Command::Logout => self.logout(id)?,
            Command::NewKey(key) => self.renew_key(id, key)?,
            Command::Unregister(key) => self.unregister(id, key)?,
            Command::Top => {
                let banned = self.bans.names(self.deadlines.today());
                let (rated, rows) = accounts.top(TOP_PLAYERS, player.account, banned);
                self.players.tell(id, Event::Top { rated, rows });
            }
            Command::History => {
                let account = player.account.ok_or(Refusal::NotRegistered)?;
                self.players.tell(id, Event::History(accounts[account].history.clone()));
            }
            Command::Format(Some(format)) => self.set_format(id, format),
            Command::Format(None) => {
                let format = self.players.format(id).unwrap_or(Format::Text);
                self.players.tell(id, Notice::FormatIs(format));
            }
            Command::Move(square, turn) => self.play_move(id, square, turn)?,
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
            Command::WatchPlayer(name) => self.watch_player(id, &name)?,
        }
        Ok(())
    }

    fn change_setting(&mut self, id: PlayerId, setting: Setting) -> Handled {
        if setting == Setting::Screen(Some(Switch::On)) && !self.players.has_terminal(id) {
            return Err(Refusal::NeedsTerminal);
        }
        self.players[id].settings.change(setting);
        let Player { settings, account, .. } = self.players[id];
        if let Some(account) = account {
            self.records.set_settings(account, settings);
        }
        if let Some(room) = self.running_room(id) {
            self.rooms.mark_changed(room);
        }
        self.players.send_settings(id);
        self.players.tell(id, Notice::Setting(setting));
        Ok(())
    }

    /// Does what `q` would at any status but a game's.
    fn show_menu(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        if self.status(id) != Status::Menu {
            self.answer(id, Answer::Back)?;
        }
        self.players.tell(id, Event::Menu);
        Ok(())
    }

    /// Refuses what would walk out on other people.
    pub(super) fn require_no_opponent(&self, id: PlayerId) -> Handled {
        if self.tournament_of(id).is_some() {
            return Err(Refusal::InTournament);
        }
        if self.running_room(id).is_some() { Err(Refusal::AgainstPerson) } else { Ok(()) }
    }

    /// Refuses what would throw away any game.
    fn require_no_game(&self, id: PlayerId) -> Handled {
        if self.tournament_of(id).is_some() {
            return Err(Refusal::InTournament);
        }
        if self.is_playing(id) { Err(Refusal::InGame) } else { Ok(()) }
    }
}
