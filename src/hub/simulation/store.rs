//! A store in memory, from which the simulation restarts.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use crate::game::Score;
use crate::hub::{Account, AccountId, Hub, Saved, SavedRoom};
use crate::protocol::admin::Ban;
use crate::protocol::{Event, ExamReport, Name, Standings};

#[derive(Default)]
pub struct Store {
    accounts: BTreeMap<AccountId, Account>,
    tallies: BTreeMap<[AccountId; 2], Score>,
    rooms: BTreeMap<u64, SavedRoom>,
    bans: Vec<Ban>,
    /// By the id of their first row.
    standings: BTreeMap<u64, Arc<Standings>>,
    pub games: usize,
    /// What clients have been told since the last save, and so what the next must bring.
    due_exams: Vec<ExamReport>,
    due_standings: Vec<Arc<Standings>>,
}

impl Store {
    pub fn expect(&mut self, event: &Event) {
        match event {
            Event::ExamOver(report) => self.due_exams.push(*report),
            Event::Standings { standings, .. } if standings.is_over => {
                self.due_standings.push(Arc::clone(standings));
            }
            _ => {}
        }
    }

    /// Saves the hub's changes, which must leave this an exact copy of what it keeps.
    pub fn save(&mut self, hub: &mut Hub, now: Instant) {
        let changes = hub.poll_changes();
        if changes.replaces_rooms {
            self.rooms.clear();
        }
        apply(&mut self.accounts, changes.accounts);
        apply(&mut self.tallies, changes.tallies);
        apply(&mut self.rooms, changes.rooms);
        self.bans = changes.bans.unwrap_or(self.bans.clone());
        self.standings.extend(changes.standings.into_iter().map(|(key, all)| (key.first_id, all)));
        self.games += changes.games.len();
        self.assert_matches(hub);

        assert!(changes.exams.iter().map(|exam| exam.report).eq(self.due_exams.drain(..)));
        let running = hub.tournaments.ids().into_iter().map(|id| &hub.tournaments[id]);
        let running = running.filter(|open| open.has_begun()).map(|open| open.standings(false));
        for due in self.due_standings.drain(..).chain(running) {
            assert!(self.standings.values().any(|saved| *saved == due), "{due:?}");
        }
        hub.handle_save(true, now);
    }

    /// The store's half of an erasure, which comes after a save.
    pub fn erase(&mut self, name: &Name) {
        for standings in self.standings.values_mut() {
            crate::protocol::Renames::erasing(&name.key())
                .apply(Arc::make_mut(standings).names_mut());
        }
    }

    pub fn load(&self) -> Saved {
        let last_row = |(first, all): (&u64, &Arc<Standings>)| first + all.rows.len() as u64 - 1;
        Saved {
            accounts: self.accounts.clone().into_iter().collect(),
            tallies: self.tallies.clone().into_iter().collect(),
            rooms: self.rooms.values().cloned().collect(),
            bans: self.bans.clone(),
            last_standing: self.standings.last_key_value().map_or(0, last_row),
        }
    }

    /// What was not saved is lost, and `hub` must have loaded all the rest.
    pub fn restart(&mut self, hub: &Hub) {
        self.due_exams.clear();
        self.due_standings.clear();
        self.assert_matches(hub);
    }

    /// With the rooms equal, no game that has finished is still saved as running.
    fn assert_matches(&self, hub: &Hub) {
        let wall_time = hub.deadlines.wall_time();
        let bans = self.bans.iter().filter(|ban| ban.until > wall_time).cloned();
        assert!(bans.eq(hub.bans.in_force(wall_time)));
        assert!(hub.bans.names(wall_time).all(|name| hub.players.named(name).is_none()));

        let accounts = hub.records.accounts().iter().map(|(id, account)| (id, account.clone()));
        assert_eq!(self.accounts, accounts.collect());

        let ids = || self.accounts.keys().copied();
        let pairs = ids().flat_map(|a| ids().filter(move |&b| a < b).map(move |b| [a, b]));
        let tallies = pairs.filter_map(|[a, b]| Some(([a, b], hub.records.tallies().get(a, b)?)));
        assert_eq!(self.tallies, tallies.collect());

        let rooms = hub.rooms.ids().into_iter().filter(|_| hub.config.timing.resume.is_some());
        let running: Vec<_> = rooms.filter_map(|id| hub.saved_room(id)).collect();
        assert_eq!(running.len(), self.rooms.len());
        assert!(self.rooms.values().all(|room| running.contains(room)), "{running:?}");
    }
}

fn apply<K: Ord, V>(table: &mut BTreeMap<K, V>, changes: Vec<(K, Option<V>)>) {
    for (key, value) in changes {
        match value {
            Some(value) => table.insert(key, value),
            None => table.remove(&key),
        };
    }
}
