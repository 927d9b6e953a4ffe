//! A tournament's commands: hosting, entering, starting, leaving and stopping.

use std::time::Duration;

use tracing::info;

use super::Handled;
use super::competing::REST;
use crate::hub::tournament::RoundRobin;
use crate::hub::{Hub, Place, PlayerId, TournamentId};
use crate::protocol::{Name, Notice, Refusal, Withdrawal};

/// For a server whose strangers have no clock.
const USUAL_TIME_PER_MOVE: Duration = Duration::from_secs(2 * 60);

impl Hub {
    pub(super) fn host(&mut self, id: PlayerId, name: Name, time: Option<Duration>) -> Handled {
        self.require_no_game(id)?;
        if let Some(own) = self.tournaments.hosted_by(id) {
            return Err(Refusal::AlreadyHosting(self.tournaments[own].name.clone()));
        }
        let time = time.or(self.config.timing.turn).unwrap_or(USUAL_TIME_PER_MOVE);
        let address = self.players.address(id);
        let tournament = self.tournaments.open(name.clone(), time, id, address)?;
        self.leave(id);
        self.players.set_place(id, Place::Tournament(tournament));
        self.players.tell(id, Notice::TournamentOpened(name));
        self.codes.show(id, &mut self.players);
        Ok(())
    }

    pub(super) fn enter(&mut self, id: PlayerId, name: &Name) -> Handled {
        let tournament = self.tournaments.named(name);
        let is_its_host = tournament.is_some() && tournament == self.tournament_of(id);
        if !is_its_host || self.tournaments.entry(id).is_some() {
            self.require_no_game(id)?;
        }
        let tournament = tournament.ok_or(Refusal::NoSuchTournament)?;
        self.tournaments.enter(tournament, id, self.players.name(id))?;
        self.leave(id);
        self.players.set_place(id, Place::Tournament(tournament));
        self.players.tell(id, Notice::Entered(self.tournaments[tournament].name.clone()));
        self.codes.show(id, &mut self.players);

        // Entering and withdrawing again and again must not flood the host.
        let entrants = self.tournaments[tournament].entrants.len();
        if let Some(host) = self.tournaments[tournament].host
            && self.players[id].may_chat(self.deadlines.now())
        {
            self.players.tell(host, Notice::EntrantCame { name: self.players.name(id), entrants });
        }
        Ok(())
    }

    pub(super) fn start_tournament(&mut self, host: PlayerId) -> Handled {
        let id = self.tournaments.hosted_by(host).ok_or(Refusal::NotTheHost)?;
        let tournament = &mut self.tournaments[id];
        let (name, players, games) =
            (tournament.name.clone(), tournament.entrants.len(), tournament.game_count());
        if tournament.has_begun() {
            return Err(Refusal::TournamentBegun(name));
        } else if players < 2 {
            return Err(Refusal::TooFewEntrants);
        }
        tournament.games = Some(RoundRobin::new(players));
        tournament.saved_as =
            Some(self.records.journal.reserve_standings(players, self.deadlines.now()));
        info!(tournament = %name, players, "tournament begun");

        if self.tournaments.entry(host).is_none() {
            self.leave(host);
            self.players.set_place(host, Place::Standings(id));
            self.tournaments[id].watchers.push(host);
        }
        let tournament = &self.tournaments[id];
        for player in tournament.players().chain(tournament.watchers.clone()).collect::<Vec<_>>() {
            self.players
                .tell(player, Notice::TournamentBegun { name: name.clone(), players, games });
            self.offer_game(player);
        }
        self.tournaments.note_change(id);
        Ok(())
    }

    pub(super) fn stop_tournament(&mut self, host: PlayerId) -> Handled {
        self.end_tournament(self.tournaments.hosted_by(host).ok_or(Refusal::NotTheHost)?);
        Ok(())
    }

    pub(super) fn remove_entrant(&mut self, host: PlayerId, name: &Name) -> Handled {
        let id = self.tournaments.hosted_by(host).ok_or(Refusal::NotTheHost)?;
        let is_entrant =
            |&player: &PlayerId| self.tournaments.entry(player).is_some_and(|(own, _)| own == id);
        let player = self.players.named(name).filter(is_entrant).ok_or(Refusal::NoSuchEntrant)?;
        if player != host {
            let tournament = self.tournaments[id].name.clone();
            self.players
                .tell(host, Notice::EntrantRemoved { name: self.players.name(player), tournament });
        }
        self.withdraw_and_tell(player, Withdrawal::Removed);
        Ok(())
    }

    /// `q` at a tournament's waiting line.
    pub(super) fn back_out(&mut self, player: PlayerId, id: TournamentId) {
        let tournament = &self.tournaments[id];
        if tournament.host == Some(player) && !tournament.has_begun() {
            return self.end_tournament(id);
        }
        // So soon after a game, it was probably meant for that game.
        let entrant =
            self.tournaments.entry(player).map(|(_, number)| &tournament.entrants[number]);
        if entrant
            .and_then(|entrant| entrant.last_game_ended)
            .is_none_or(|ended| self.deadlines.now() - ended >= REST)
        {
            self.withdraw_and_tell(player, Withdrawal::OwnWish);
        }
    }

    pub(super) fn show_standings(&mut self, id: PlayerId, name: &Name) -> Handled {
        let standings = self.tournaments.standings(name).ok_or(Refusal::NoSuchTournament)?;
        self.tell_standings(id, &standings);
        Ok(())
    }
}
