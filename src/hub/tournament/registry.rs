//! Every open tournament, and the standings of those that are over.

use std::collections::VecDeque;
use std::ops::Index;
use std::sync::Arc;
use std::time::Duration;

use slotmap::SlotMap;

use super::Tournament;
use crate::config::Address;
use crate::game::ByMark;
use crate::hub::{Changes, Context, KeyedStandings, PlayerId, Sessions};
use crate::protocol::{Name, NameKey, Refusal, Renames, Standings};

const MAX_OPEN: usize = 100;
const MAX_OPEN_PER_ADDRESS: usize = 4;
const MAX_REMEMBERED: usize = 100;

slotmap::new_key_type! {
    pub struct TournamentId;
}

/// There are few tournaments, so one is found by simply looking through them all.
#[derive(Default)]
pub struct Tournaments {
    open: SlotMap<TournamentId, Tournament>,
    /// Newest first.
    ended: VecDeque<Ended>,
    /// Those that have changed during this step.
    dirty: Vec<TournamentId>,
}

struct Ended {
    key: NameKey,
    standings: Arc<Standings>,
    /// No other of its name has been opened since.
    is_latest: bool,
}

/// What a tournament needs of the rest of the hub.
pub enum Due {
    Game(TournamentId, ByMark<PlayerId>),
    End(TournamentId),
}

impl Tournaments {
    pub fn open(
        &mut self,
        name: Name,
        time_per_move: Duration,
        host: PlayerId,
        address: Option<Address>,
    ) -> Result<TournamentId, Refusal> {
        let from_there = self.open.values().filter(|open| open.is_hosted_from(address)).count();
        if let Some(own) = self.hosted_by(host) {
            return Err(Refusal::AlreadyHosting(self[own].name().clone()));
        } else if self.named(&name).is_some() {
            return Err(Refusal::NameInUse);
        } else if self.open.len() >= MAX_OPEN || from_there >= MAX_OPEN_PER_ADDRESS {
            return Err(Refusal::TooManyTournaments);
        }
        let key = name.key();
        for ended in &mut self.ended {
            ended.is_latest &= ended.key != key;
        }
        Ok(self.open.insert_with_key(|id| Tournament::new(id, name, time_per_move, host, address)))
    }

    /// The only way to change a tournament, so that [`Tournaments::poll`] looks at it afterwards.
    pub fn update(&mut self, id: TournamentId) -> &mut Tournament {
        if !self.dirty.contains(&id) {
            self.dirty.push(id);
        }
        &mut self.open[id]
    }

    /// Comes at the end of a step, when all that was ending has ended.
    pub fn poll(&mut self, cx: &mut Context) -> Option<Due> {
        while let Some(&id) = self.dirty.last() {
            if let Some(tournament) = self.open.get_mut(id) {
                if tournament.is_over() {
                    return Some(Due::End(id));
                } else if let Some(seats) = tournament.poll_game() {
                    return Some(Due::Game(id, seats));
                }
                tournament.update_watchers(cx);
                tournament.explain_any_wait(cx);
            }
            self.dirty.pop();
        }
        None
    }

    /// Ends a tournament in which no game is running, and returns any standings to be saved.
    pub fn close(&mut self, id: TournamentId, cx: &mut Context) -> Option<KeyedStandings> {
        let (key, standings) = self.open.remove(id)?.finish(cx)?;
        self.ended.push_front(Ended {
            key: standings.name.key(),
            standings: Arc::clone(&standings),
            is_latest: true,
        });
        self.ended.truncate(MAX_REMEMBERED);
        Some((key, standings))
    }

    /// Replaces names in all standings, and says whether any had one. Whoever has one must have
    /// withdrawn.
    pub fn rename(&mut self, renames: &Renames) -> bool {
        let mut had_it = false;
        for open in self.open.values_mut() {
            had_it |= open.rename(renames);
        }
        for Ended { standings, .. } in &mut self.ended {
            had_it |= renames.apply(Arc::make_mut(standings).names_mut());
        }
        had_it
    }

    pub fn take_changes(&mut self, changes: &mut Changes) {
        changes.standings.extend(self.open.values_mut().filter_map(Tournament::take_unsaved));
    }

    /// The tournament that obeys this player's `start`, `remove` and `stop`.
    pub fn hosted_by(&self, player: PlayerId) -> Option<TournamentId> {
        self.find(|open| open.host() == Some(player))
    }

    /// The tournament whose hosting this player's code and login give back.
    pub fn owned_by(&self, player: PlayerId) -> Option<TournamentId> {
        self.find(|open| open.owner() == Some(player))
    }

    /// A connection has moved from one player to another. It goes on hosting from there, unless
    /// that player has a tournament of their own.
    pub fn follow_host(&mut self, from: PlayerId, to: PlayerId, sessions: &mut Sessions) {
        let (carried, own) = (self.hosted_by(from), self.owned_by(to));
        if let Some(carried) = carried {
            self.update(carried).set_stand_in(own.is_none().then_some(to), sessions);
        }
        if let Some(own) = own {
            self.update(own).set_stand_in(None, sessions);
        }
    }

    /// How many entrants have come from an address and are still in, held ones included.
    pub fn places_taken_from(&self, address: Address) -> usize {
        self.open.values().map(|open| open.places_taken_from(address)).sum()
    }

    pub fn named(&self, name: &Name) -> Option<TournamentId> {
        let key = name.key();
        self.find(|open| *open.key() == key)
    }

    /// Whether a tournament of this name is open, or has ended and is still remembered.
    pub fn is_known(&self, name: &Name) -> bool {
        self.named(name).is_some() || self.last_ended(name).is_some()
    }

    /// The standings of the open tournament with this name, or else of the last one that ended.
    pub fn standings(&self, name: &Name) -> Option<Arc<Standings>> {
        let ended = || Some(Arc::clone(&self.last_ended(name)?.standings));
        self.named(name).map(|id| self[id].standings(false)).or_else(ended)
    }

    /// Whether the latest tournament of this name has ended, rather than been cancelled.
    pub fn has_result(&self, name: &Name) -> bool {
        self.last_ended(name).is_some_and(|ended| ended.is_latest)
    }

    fn last_ended(&self, name: &Name) -> Option<&Ended> {
        let key = name.key();
        self.ended.iter().find(|ended| ended.key == key)
    }

    pub fn ids(&self) -> Vec<TournamentId> {
        self.open.keys().collect()
    }

    fn find(&self, is_wanted: impl Fn(&Tournament) -> bool) -> Option<TournamentId> {
        self.open.iter().find(|(_, open)| is_wanted(open)).map(|(id, _)| id)
    }
}

impl Index<TournamentId> for Tournaments {
    type Output = Tournament;

    fn index(&self, id: TournamentId) -> &Tournament {
        &self.open[id]
    }
}
