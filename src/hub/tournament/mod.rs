//! Tournaments: who hosts, plays in and watches each, and the standings of those that are over.

mod round_robin;

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use slotmap::SlotMap;

use super::PlayerId;
use super::records::StandingsKey;
use crate::config::Address;
use crate::game::Score;
use crate::protocol::{Name, NameKey, Ranked, Refusal, Standings};
pub use round_robin::RoundRobin;

const MAX_ENTRANTS: usize = 256;
const MAX_OPEN: usize = 100;
const MAX_OPEN_PER_ADDRESS: usize = 4;
const MAX_REMEMBERED: usize = 100;

slotmap::new_key_type! {
    pub struct TournamentId;
}

pub struct Tournament {
    pub name: Name,
    key: NameKey,
    pub time_per_move: Duration,
    /// `None` once they have gone for good.
    pub host: Option<PlayerId>,
    address: Option<Address>,
    /// In order of entry. From the start on, an entrant's place here is their number in `games`.
    pub entrants: Vec<Entrant>,
    /// `None` until the start.
    pub games: Option<RoundRobin>,
    pub watchers: Vec<PlayerId>,
    /// Where a store keeps its standings, from the start on.
    pub saved_as: Option<StandingsKey>,
    /// The standings have changed since the watchers saw them, and since a store did.
    pub is_unseen: bool,
    pub is_unsaved: bool,
}

pub struct Entrant {
    /// `None` once they have withdrawn.
    pub player: Option<PlayerId>,
    pub name: Name,
    pub last_game_ended: Option<Instant>,
}

impl Tournament {
    pub fn has_begun(&self) -> bool {
        self.games.is_some()
    }

    pub fn game_count(&self) -> usize {
        self.entrants.len() * self.entrants.len().saturating_sub(1)
    }

    pub fn is_decided(&self) -> bool {
        self.games.as_ref().is_some_and(|games| games.decided() == self.game_count())
    }

    /// The entrants who are still in it.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter_map(|entrant| entrant.player)
    }

    pub fn standings(&self, is_over: bool) -> Standings {
        let row = |(number, entrant): (usize, &Entrant)| {
            let score =
                self.games.as_ref().map_or_else(Score::default, |games| games.score(number));
            let points = i32::try_from(2 * score.won + score.drawn).unwrap_or(i32::MAX);
            Ranked { rank: 0, name: entrant.name.clone(), points, score }
        };
        let mut rows: Vec<_> = self.entrants.iter().enumerate().map(row).collect();
        rows.sort_by_key(|row| Reverse(row.points));
        let mut above = None;
        for (row, place) in rows.iter_mut().zip(1..) {
            row.rank =
                above.filter(|&(points, _)| points == row.points).map_or(place, |(_, rank)| rank);
            above = Some((row.points, row.rank));
        }
        let decided = self.games.as_ref().map_or(0, RoundRobin::decided);
        Standings { name: self.name.clone(), decided, games: self.game_count(), is_over, rows }
    }
}

/// They are so few that finding one by name, host or address is a walk over them all.
#[derive(Default)]
pub struct Tournaments {
    open: SlotMap<TournamentId, Tournament>,
    /// The tournament and the number of everyone who is in one.
    entries: HashMap<PlayerId, (TournamentId, usize)>,
    /// Newest first.
    ended: VecDeque<(NameKey, Arc<Standings>)>,
    /// Those in which something has happened during this step.
    touched: Vec<TournamentId>,
}

impl Tournaments {
    pub fn open(
        &mut self,
        name: Name,
        time_per_move: Duration,
        host: PlayerId,
        address: Option<Address>,
    ) -> Result<TournamentId, Refusal> {
        let from_there =
            self.open.values().filter(|open| address.is_some() && open.address == address);
        if self.named(&name).is_some() {
            return Err(Refusal::NameInUse);
        } else if self.open.len() >= MAX_OPEN || from_there.count() >= MAX_OPEN_PER_ADDRESS {
            return Err(Refusal::TooManyTournaments);
        }
        Ok(self.open.insert(Tournament {
            key: name.key(),
            name,
            time_per_move,
            host: Some(host),
            address,
            entrants: Vec::new(),
            games: None,
            watchers: Vec::new(),
            saved_as: None,
            is_unseen: false,
            is_unsaved: false,
        }))
    }

    pub fn close(&mut self, id: TournamentId) -> Option<Tournament> {
        let tournament = self.open.remove(id)?;
        for player in tournament.players() {
            self.entries.remove(&player);
        }
        Some(tournament)
    }

    pub fn remember(&mut self, standings: Arc<Standings>) {
        self.ended.push_front((standings.name.key(), standings));
        self.ended.truncate(MAX_REMEMBERED);
    }

    pub fn enter(&mut self, id: TournamentId, player: PlayerId, name: Name) -> Result<(), Refusal> {
        let tournament = &mut self.open[id];
        if tournament.has_begun() {
            return Err(Refusal::TournamentBegun(tournament.name.clone()));
        } else if tournament.entrants.len() >= MAX_ENTRANTS {
            return Err(Refusal::TournamentFull(tournament.name.clone()));
        }
        self.entries.insert(player, (id, tournament.entrants.len()));
        tournament.entrants.push(Entrant { player: Some(player), name, last_game_ended: None });
        self.note_change(id);
        Ok(())
    }

    /// Before the start a player is simply out. After it, they lose their unplayed games.
    pub fn withdraw(&mut self, player: PlayerId) {
        let Some((id, number)) = self.entries.remove(&player) else { return };
        let tournament = &mut self.open[id];
        if let Some(games) = &mut tournament.games {
            games.withdraw(number);
            tournament.entrants[number].player = None;
        } else {
            tournament.entrants.remove(number);
            self.entries
                .extend(tournament.players().zip(0..).map(|(other, number)| (other, (id, number))));
        }
        self.note_change(id);
    }

    pub fn set_free(&mut self, player: PlayerId, is_free: bool) {
        if let Some((id, number)) = self.entry(player)
            && let Some(games) = &mut self.open[id].games
        {
            games.set_free(number, is_free);
            self.touch(id);
        }
    }

    /// Notes that a tournament's standings have changed.
    pub fn note_change(&mut self, id: TournamentId) {
        (self.open[id].is_unseen, self.open[id].is_unsaved) = (true, true);
        self.touch(id);
    }

    pub fn touch(&mut self, id: TournamentId) {
        if !self.touched.contains(&id) {
            self.touched.push(id);
        }
    }

    pub fn next_touched(&mut self) -> Option<TournamentId> {
        std::iter::from_fn(|| self.touched.pop()).find(|&id| self.open.contains_key(id))
    }

    pub fn entry(&self, player: PlayerId) -> Option<(TournamentId, usize)> {
        self.entries.get(&player).copied()
    }

    pub fn hosted_by(&self, player: PlayerId) -> Option<TournamentId> {
        self.find(|open| open.host == Some(player))
    }

    pub fn named(&self, name: &Name) -> Option<TournamentId> {
        let key = name.key();
        self.find(|open| open.key == key)
    }

    /// Those of the open tournament with this name, or else of the last one that ended.
    pub fn standings(&self, name: &Name) -> Option<Arc<Standings>> {
        let key = name.key();
        let ended =
            || self.ended.iter().find(|(own, _)| *own == key).map(|(_, last)| Arc::clone(last));
        self.named(name).map(|id| Arc::new(self.open[id].standings(false))).or_else(ended)
    }

    pub fn ids(&self) -> Vec<TournamentId> {
        self.open.keys().collect()
    }

    fn find(&self, is_wanted: impl Fn(&Tournament) -> bool) -> Option<TournamentId> {
        self.open.iter().find(|(_, open)| is_wanted(open)).map(|(id, _)| id)
    }

    #[cfg(test)]
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }
}

impl Index<TournamentId> for Tournaments {
    type Output = Tournament;

    fn index(&self, id: TournamentId) -> &Tournament {
        &self.open[id]
    }
}

impl IndexMut<TournamentId> for Tournaments {
    fn index_mut(&mut self, id: TournamentId) -> &mut Tournament {
        &mut self.open[id]
    }
}
