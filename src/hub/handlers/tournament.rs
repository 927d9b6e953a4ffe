//! A tournament's commands, and what a tournament needs of rooms and records.

use std::time::Duration;

use crate::hub::{Handled, Hub, Place, PlayerId, Room, TournamentId};
use crate::protocol::{Event, Name, Notice, Refusal, Status, Watched, Withdrawal};

/// Used if the host gives no time and the server has no move clock.
const USUAL_TIME_PER_MOVE: Duration = Duration::from_secs(2 * 60);

impl Hub {
    pub(super) fn host(&mut self, id: PlayerId, name: Name, time: Option<Duration>) -> Handled {
        self.require_no_game(id)?;
        let time = time.or(self.config.timing.turn).unwrap_or(USUAL_TIME_PER_MOVE);
        let tournament =
            self.tournaments.open(name.clone(), time, id, self.sessions.address(id))?;
        self.move_to(id, Place::Tournament(tournament));
        self.sessions.tell(id, Notice::TournamentOpened(name.clone()));
        self.codes.show(id, &mut self.sessions);
        self.admit_pending_watchers(&Watched::Tournament(name));
        Ok(())
    }

    pub(super) fn enter(&mut self, id: PlayerId, name: &Name) -> Handled {
        let tournament = self.tournaments.named(name);
        if tournament.is_none() || tournament != self.tournament_of(id) {
            self.require_no_game(id)?;
        }
        let tournament = tournament.ok_or(Refusal::NoSuchTournament)?;
        // Entering twice is no error, because a bot that is restarted does it.
        if self.tournaments[tournament].has_entrant(id) {
            self.sessions.tell(id, Notice::Entered(self.tournaments[tournament].name().clone()));
            return Ok(());
        }
        self.tournaments[tournament].require_open_place()?;
        if let Some((address, most)) =
            self.sessions.address(id).zip(self.config.limits.max_per_address)
            && self.tournaments.places_taken_from(address) >= most.get()
        {
            return Err(Refusal::TooManyEntrants);
        }
        self.move_to(id, Place::Tournament(tournament));
        self.update_tournament(tournament, |tournament, cx| tournament.enter(id, cx));
        Ok(())
    }

    pub(super) fn start_tournament(&mut self, host: PlayerId) -> Handled {
        let id = self.tournaments.hosted_by(host).ok_or(Refusal::NotTheHost)?;
        let rows = self.tournaments[id].require_ready_to_start()?;
        let saved_as = self.records.reserve_standings(rows, self.deadlines.wall_time());
        self.update_tournament(id, |tournament, cx| tournament.start(saved_as, cx));
        Ok(())
    }

    pub(super) fn remove_entrant(&mut self, host: PlayerId, name: &Name) -> Handled {
        let id = self.tournaments.hosted_by(host).ok_or(Refusal::NotTheHost)?;
        let is_entrant = |&player: &PlayerId| self.tournaments[id].has_entrant(player);
        let player = self.players.named(name).filter(is_entrant).ok_or(Refusal::NoSuchEntrant)?;
        if player != host {
            let (name, tournament) =
                (self.players.name(player), self.tournaments[id].name().clone());
            self.sessions.tell(host, Notice::EntrantRemoved { name, tournament });
        }
        // This loses any game that they are in.
        self.leave(player);
        self.update_tournament(id, |own, cx| own.withdraw(player, Withdrawal::Removed, cx));
        Ok(())
    }

    pub(super) fn show_standings(&mut self, id: PlayerId, name: &Name) -> Handled {
        let standings = self.tournaments.standings(name).ok_or(Refusal::NoSuchTournament)?;
        let is_aside = self.status(id) == Status::Watching
            && !matches!(self.watched_by(id), Some(Watched::Tournament(own)) if own.key() == name.key());
        self.sessions
            .tell(id, Event::Standings { standings, own: self.players.name(id), is_aside });
        Ok(())
    }

    /// Ends a tournament with the standings as they are, or cancels one that has not begun.
    pub(in crate::hub) fn end_tournament(&mut self, id: TournamentId) {
        for player in self.tournaments[id].entrants().collect::<Vec<_>>() {
            if let Some(room) = self.players[player].seat() {
                self.end_game_by(room, Room::stop);
            }
        }
        if let Some(last) = self.update_tournaments(|all, cx| all.close(id, cx)) {
            self.records.add_standings(last);
        }
    }

    /// Tells a player's tournament, if they have one, that they have come, gone or rested.
    pub(in crate::hub) fn update_attendance(&mut self, id: PlayerId) {
        if let Some(own) = self.tournament_of(id) {
            self.update_tournament(own, |own, cx| own.update_attendance(id, cx));
        }
    }
}
