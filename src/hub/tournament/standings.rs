//! A tournament's standings, and who gets to see them: its watchers, a store, and at the end all.

use std::cmp::Reverse;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tracing::info;

use super::{Entrant, Phase, Tournament};
use crate::hub::room::MAX_WATCHERS;
use crate::hub::{Context, KeyedStandings, Place, PlayerId, Timer};
use crate::protocol::{Attendance, Event, Notice, Ranked, Renames, Standings, Watched};

/// The least time between two showings of the standings.
const STANDINGS_INTERVAL: Duration = Duration::from_secs(2);

impl Tournament {
    pub fn standings(&self, is_over: bool) -> Arc<Standings> {
        let games = if let Phase::Playing { games, .. } = &self.phase { Some(games) } else { None };
        let row = |(number, entrant): (usize, &Entrant)| {
            let score = games.map(|games| games.score(number)).unwrap_or_default();
            let points = i32::try_from(2 * score.won + score.drawn).unwrap_or(i32::MAX);
            let attendance = match entrant.player {
                Some(_) if entrant.is_away => Attendance::Away,
                Some(_) => Attendance::In,
                None => Attendance::Out,
            };
            (Ranked { rank: 0, name: entrant.name.clone(), points, score }, attendance)
        };
        let mut rows: Vec<_> = self.entrants.iter().enumerate().map(row).collect();
        rows.sort_by_key(|(row, _)| Reverse(row.points));
        let points: Vec<_> = rows.iter().map(|(row, _)| row.points).collect();
        for (row, _) in &mut rows {
            let better = points.partition_point(|&other| other > row.points);
            row.rank = u32::try_from(better + 1).unwrap_or(u32::MAX);
        }
        let (name, decided) = (self.name.clone(), games.map_or(0, super::RoundRobin::decided));
        Arc::new(Standings { name, decided, games: self.game_count(), is_over, rows })
    }

    pub fn rename(&mut self, renames: &Renames) -> bool {
        let had_it = renames.apply(self.entrants.iter_mut().map(|entrant| &mut entrant.name));
        self.is_unsaved |= had_it;
        had_it
    }

    pub(super) fn note_change(&mut self) {
        (self.is_unseen, self.is_unsaved) = (true, true);
    }

    #[cfg(test)]
    pub fn is_unseen(&self) -> bool {
        self.is_unseen
    }

    pub fn watchers(&self) -> impl Iterator<Item = PlayerId> {
        self.watchers.iter().copied()
    }

    pub fn has_space_for(&self, id: PlayerId) -> bool {
        self.watchers.len() < MAX_WATCHERS || self.watchers.contains(&id) || self.host() == Some(id)
    }

    pub fn add_watcher(&mut self, id: PlayerId) {
        self.watchers.push(id);
    }

    pub fn remove_watcher(&mut self, id: PlayerId) {
        self.watchers.retain(|&watcher| watcher != id);
    }

    /// Shows the watchers any change, unless they have just been shown one.
    pub fn update_watchers(&mut self, cx: &mut Context) {
        let timer = Timer::Standings(self.id);
        if !cx.deadlines.is_running(timer)
            && mem::take(&mut self.is_unseen)
            && !self.watchers.is_empty()
        {
            let standings = self.standings(false);
            for &watcher in &self.watchers {
                show_standings(watcher, &standings, cx);
            }
            cx.deadlines.start(timer, STANDINGS_INTERVAL);
        }
    }

    /// The standings, if it has begun and they have changed since a store last asked.
    pub fn take_unsaved(&mut self) -> Option<KeyedStandings> {
        let Phase::Playing { saved_as, .. } = self.phase else { return None };
        mem::take(&mut self.is_unsaved).then(|| (saved_as, self.standings(false)))
    }

    /// Tells everyone the last standings, which it returns, or else that it was cancelled.
    pub fn finish(self, cx: &mut Context) -> Option<KeyedStandings> {
        cx.deadlines.cancel(Timer::Standings(self.id));
        self.mark_owner_dirty(cx.sessions);
        let mut everyone: Vec<_> = self.entrants().chain(self.watchers()).collect();
        everyone.extend(self.host().filter(|host| !everyone.contains(host)));
        let standings = self.standings(true);
        for id in everyone {
            if self.has_begun() {
                show_standings(id, &standings, cx);
            } else {
                cx.sessions.tell(id, Notice::TournamentCancelled(self.name.clone()));
            }
            let next = if cx.sessions.is_page(id) && self.watchers.contains(&id) {
                Place::PendingWatch(Watched::Tournament(self.name.clone()))
            } else {
                Place::Pause
            };
            // A host may have gone on to something else.
            if self.move_out(id, next, cx) {
                cx.deadlines.cancel(Timer::Rest(id));
            }
        }
        let Phase::Playing { saved_as, .. } = self.phase else { return None };
        let Standings { decided, games, .. } = *standings;
        info!(tournament = %self.name, decided, games, "tournament over");
        Some((saved_as, standings))
    }
}

pub fn show_standings(id: PlayerId, standings: &Arc<Standings>, cx: &mut Context) {
    let (standings, own) = (Arc::clone(standings), cx.players.name(id));
    cx.sessions.tell(id, Event::Standings { standings, own, is_aside: false });
}
