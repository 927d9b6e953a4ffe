//! Keeps each tournament going: its games, its watchers, and its end.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tracing::info;

use crate::game::{ByMark, Ending};
use crate::hub::game_end::{GameEnd, Lineup};
use crate::hub::room::{Room, RoomKind};
use crate::hub::tournament::RoundRobin;
use crate::hub::{GameKind, Hub, Place, PlayerId, Timer, TournamentId};
use crate::protocol::{Event, Format, Name, Notice, Standings, Withdrawal};

/// How long a person gets to read the end of a game.
pub const REST: Duration = Duration::from_secs(3);
/// The least time between two showings of the standings.
const STANDINGS_INTERVAL: Duration = Duration::from_secs(2);

impl Hub {
    /// The tournament that ties a player down: one they play in, or host before its start.
    pub(in crate::hub) fn tournament_of(&self, id: PlayerId) -> Option<TournamentId> {
        let hosted =
            || self.tournaments.hosted_by(id).filter(|&own| !self.tournaments[own].has_begun());
        self.tournaments.entry(id).map(|(tournament, _)| tournament).or_else(hosted)
    }

    /// Whether a player has a tournament to come back to.
    pub(in crate::hub) fn has_tournament_place(&self, id: PlayerId) -> bool {
        self.tournaments.entry(id).is_some() || self.tournaments.hosted_by(id).is_some()
    }

    /// Lets a player's next game start, unless they are away, playing or resting.
    pub(in crate::hub) fn offer_game(&mut self, id: PlayerId) {
        let is_busy = self.players[id].is_away() || self.is_playing(id);
        if !is_busy && !self.deadlines.is_running(Timer::Rest(id)) {
            self.tournaments.set_free(id, true);
        }
    }

    /// Gives a game's result to its tournament, if it has one, and returns that one's name.
    pub(in crate::hub) fn add_to_tournament(&mut self, end: &GameEnd) -> Option<Name> {
        let Lineup::People(GameKind::Tournament, seats) = end.lineup else { return None };
        let ((id, x), (_, o)) =
            (self.tournaments.entry(seats.x)?, self.tournaments.entry(seats.o)?);
        if !end.is_void {
            self.tournaments[id].games.as_mut()?.record(ByMark { x, o }, end.ending);
            self.tournaments.note_change(id);
        }
        for (player, number) in [(seats.x, x), (seats.o, o)] {
            self.tournaments[id].entrants[number].last_game_ended = Some(self.deadlines.now());
            if self.players.format(player) == Some(Format::Text) {
                self.deadlines.start(Timer::Rest(player), REST);
            }
            self.offer_game(player);
        }
        if let Ending::OutOfTime(mark) = end.ending {
            self.withdraw_if_stalled(seats[mark]);
        }
        Some(self.tournaments[id].name.clone())
    }

    /// Comes at the end of a step, when all that was ending has ended.
    pub(in crate::hub) fn advance_tournament(&mut self, id: TournamentId) {
        let tournament = &self.tournaments[id];
        if tournament.is_decided() || (!tournament.has_begun() && tournament.host.is_none()) {
            return self.end_tournament(id);
        }
        while let Some(numbers) =
            self.tournaments[id].games.as_mut().and_then(RoundRobin::poll_game)
        {
            let tournament = &self.tournaments[id];
            if let ByMark { x: Some(x), o: Some(o) } =
                numbers.map(|number| tournament.entrants[number].player)
            {
                self.open_room(RoomKind::Tournament(id), ByMark { x, o });
            }
        }
        if !self.deadlines.is_running(Timer::Standings(id)) {
            self.update_watchers(id);
        }
    }

    pub(in crate::hub) fn update_watchers(&mut self, id: TournamentId) {
        let tournament = &mut self.tournaments[id];
        if mem::take(&mut tournament.is_unseen) && !tournament.watchers.is_empty() {
            let standings = Arc::new(tournament.standings(false));
            for watcher in tournament.watchers.clone() {
                self.tell_standings(watcher, &standings);
            }
            self.deadlines.start(Timer::Standings(id), STANDINGS_INTERVAL);
        }
    }

    pub(super) fn tell_standings(&mut self, id: PlayerId, standings: &Arc<Standings>) {
        self.players.tell(
            id,
            Event::Standings { standings: Arc::clone(standings), own: self.players.name(id) },
        );
    }

    /// Puts out a player who has just run out of time, if they did so in the game before too.
    pub(super) fn withdraw_if_stalled(&mut self, player: PlayerId) {
        if let Some((id, number)) = self.tournaments.entry(player)
            && self.tournaments[id].games.as_ref().is_some_and(|games| games.has_stalled(number))
        {
            self.withdraw_and_tell(player, Withdrawal::OutOfTime);
        }
    }

    /// Withdraws an entrant who is staying on the server, and tells them.
    pub(super) fn withdraw_and_tell(&mut self, player: PlayerId, why: Withdrawal) {
        let Some((id, _)) = self.tournaments.entry(player) else { return };
        self.withdraw(player);
        self.players.tell(player, Notice::Withdrawn(self.tournaments[id].name.clone(), why));
        self.send_on(player, why != Withdrawal::OwnWish);
    }

    fn withdraw(&mut self, player: PlayerId) {
        if self.tournaments.entry(player).is_some() {
            // This loses any game that they are in.
            self.leave(player);
            self.tournaments.withdraw(player);
            self.deadlines.cancel(Timer::Rest(player));
        }
    }

    /// For a player who is going for good.
    pub(super) fn leave_tournaments(&mut self, player: PlayerId) {
        self.withdraw(player);
        if let Some(id) = self.tournaments.hosted_by(player) {
            self.tournaments[id].host = None;
            self.tournaments.touch(id);
        }
    }

    /// Ends a tournament with the standings as they are, or cancels one that has not begun.
    pub(in crate::hub) fn end_tournament(&mut self, id: TournamentId) {
        for player in self.tournaments[id].players().collect::<Vec<_>>() {
            if let Some(room) = self.running_room(player) {
                self.in_room(room, Room::stop);
            }
        }
        self.deadlines.cancel(Timer::Standings(id));
        let Some(tournament) = self.tournaments.close(id) else { return };
        let standings = tournament.saved_as.map(|key| {
            let standings = Arc::new(tournament.standings(true));
            let Standings { name, decided, games, .. } = &*standings;
            info!(tournament = %name, decided, games, "tournament over");
            self.records.journal.add_standings(key, &standings);
            self.tournaments.remember(Arc::clone(&standings));
            standings
        });

        let mut everyone: Vec<_> =
            tournament.players().chain(tournament.watchers.iter().copied()).collect();
        everyone.extend(tournament.host.filter(|host| !everyone.contains(host)));
        for player in everyone {
            match &standings {
                Some(standings) => self.tell_standings(player, standings),
                None => {
                    self.players.tell(player, Notice::TournamentCancelled(tournament.name.clone()));
                }
            }
            // A host may have gone on to something else.
            if let Place::Tournament(own) | Place::Standings(own) = *self.players[player].place()
                && own == id
            {
                self.deadlines.cancel(Timer::Rest(player));
                self.players.pause(player);
            }
        }
    }
}
