//! Many players who connect, type anything, vanish and time out, in virtual time.
//!
//! After each step, places, rooms, names, codes and timers must agree, every line must have been
//! answered, and no client may hold more than its codes and keys give it. At any moment the hub may
//! be saved, thrown away and loaded again. If a longer run lists a seed, add it to `KEPT_SEEDS`.

mod client;
mod coverage;
mod entitlement;
mod invariants;
mod lines;
mod pages;
mod steps;
mod store;
mod tournaments;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant, UNIX_EPOCH};

use fastrand::Rng;

use super::{ClientInfo, Disconnect, Hub, Origin, SessionId, Stats};
use crate::config::{Config, Limits, Timing};
use crate::protocol::{Event, Input, Notice, Program};
use client::Client;
use coverage::Reached;
use entitlement::Ledger;
use store::Store;
use tournaments::Fixtures;

const USUAL_STEPS: u64 = 60_000;
const STEPS_PER_SEED: u64 = 2_000;
/// Each of these once failed in a longer run.
const KEPT_SEEDS: [u64; 11] =
    [75, 94, 637, 1_098, 1_485, 2_014, 2_022, 2_211, 2_658, 4_005, 32_480];
const MOST_CLIENTS: usize = 12;

struct Simulation {
    hub: Hub,
    start: Instant,
    now: Instant,
    rng: Rng,
    clients: BTreeMap<SessionId, Client>,
    store: Store,
    ledger: Ledger,
    /// What the ratings add up to beyond their first values.
    rating_surplus: i32,
    /// Of the hubs that have been thrown away.
    stats: Vec<Stats>,
    fixtures: Fixtures,
    /// What was typed in this step, if anything.
    last_line: String,
    reached: Reached,
}

impl Simulation {
    fn new(seed: u64, reached: Reached) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut mostly = |seconds| (rng.u8(..8) > 0).then_some(Duration::from_secs(seconds));
        let timing = Timing {
            wait: mostly(20),
            turn: mostly(120),
            resume: mostly(60),
            idle: mostly(300),
            drain: mostly(30),
        };
        let program = if seed % 10 == 9 { Program::Terminal } else { Program::Server };
        let limits = Limits {
            max_per_address: (2 + usize::from(seed.is_multiple_of(2))).try_into().ok(),
            ..Limits::default()
        };
        let config = Config { program, seed: Some(seed), timing, limits, ..Config::default() };
        let now = Instant::now();
        let mut hub = new_hub(config, now);
        let store = Store::default();
        hub.handle_load(store.load(), now);
        let (clients, ledger, stats) = Default::default();
        Self {
            hub,
            start: now,
            now,
            rng,
            clients,
            store,
            ledger,
            rating_surplus: 0,
            stats,
            fixtures: Fixtures::default(),
            last_line: String::new(),
            reached,
        }
    }

    /// Ends with a shutdown half of the time, and always with everyone gone.
    fn run(&mut self) {
        let shutdown = self.rng.bool().then_some(STEPS_PER_SEED - 100);
        for step in 0..STEPS_PER_SEED {
            if shutdown == Some(step) {
                let is_saved = self.rng.bool();
                self.shut_down(is_saved);
            } else if !self.hub.is_draining && self.rng.u16(..300) == 0 {
                self.restart();
            } else {
                self.step();
            }
            self.check();
        }
        // With everyone stalling, every tournament that has begun must still end.
        self.wait(Duration::from_secs(36_000));
        assert!(self.hub.tournaments.ids().iter().all(|&id| !self.hub.tournaments[id].has_begun()));

        while let Some((&id, _)) = self.clients.first_key_value() {
            self.hub.handle_disconnect(id, Disconnect::Lost, self.now);
            self.check();
        }
        self.wait(Duration::from_secs(3_600));
        invariants::assert_empty(&self.hub);
        self.reached.saved_games += self.store.games;
        self.stats.push(self.hub.stats.clone());
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        while let Some(due) = self.hub.poll_timeout().filter(|&due| due <= self.now) {
            self.hub.handle_timeout(due);
            self.check();
        }
    }

    fn shut_down(&mut self, is_saved: bool) {
        if is_saved {
            self.store.save(&mut self.hub, self.now);
        }
        self.hub.handle_last_save(is_saved, self.now);
        self.hub.handle_shutdown(self.now);
    }

    /// Throws the hub away, after a last save or as a crash does, and loads another.
    fn restart(&mut self) {
        if self.rng.bool() {
            self.shut_down(true);
            self.check();
        }
        self.stats.push(self.hub.stats.clone());
        self.clients.clear();
        self.fixtures = Fixtures::default();
        self.hub = new_hub(self.hub.config.clone(), self.now);
        self.hub.handle_date(self.now, UNIX_EPOCH + (self.now - self.start));
        self.hub.handle_load(self.store.load(), self.now);
        self.store.restart(&self.hub);
        self.ledger.restart(&self.hub);
        self.rating_surplus = invariants::rating_surplus(&self.hub);

        let saved = self.store.load().rooms.into_iter().flat_map(|room| room.seats.both());
        for seat in saved.filter(|_| self.rng.bool()).collect::<Vec<_>>() {
            let Some(id) = self.connect(ClientInfo::Tcp) else { break };
            let code = self.ledger.codes.iter().find(|&&code| seat.codes == [code.into()]).unwrap();
            self.enter(id, &Input::Line(format!("resume {code}")));
            self.check();
            let player = self.hub.sessions.player(id).unwrap();
            assert!(
                self.hub.players.name(player) == seat.name
                    && self.hub.players[player].seat().is_some()
            );
            self.reached.seats_taken_back += 1;
        }
    }

    /// Returns the session, unless there is no room for it or it was sent away at once.
    fn connect(&mut self, info: ClientInfo) -> Option<SessionId> {
        let host = self.rng.u8(1..5);
        self.connect_from([192, 0, 2, host].into(), info)
    }

    fn connect_from(&mut self, ip: IpAddr, info: ClientInfo) -> Option<SessionId> {
        if self.clients.len() >= MOST_CLIENTS || self.hub.is_draining {
            return None;
        }
        let client = Client::new(info.transport(), self.hub.config.program);
        let peer = self.hub.config.limits.peer((ip, 1).into());
        let origin =
            Origin { peer, probe: Arc::<AtomicBool>::downgrade(&client.hung_up), client: info };
        let id = self.hub.handle_connect(Some(&origin), self.now);
        self.clients.insert(id, client);
        self.ledger.connect(id, origin.client.ssh());
        self.check();
        self.hub.is_open(id).then_some(id)
    }

    fn enter(&mut self, id: SessionId, input: &Input) {
        self.last_line = input.text().unwrap_or_default().into();
        let request = self.clients.get_mut(&id).unwrap().read(input);
        self.ledger.typed(id, &request);
        self.hub.handle_request(id, request, self.now);
        if self.hub.is_awaiting_save(id) {
            // The key is refused, or its asker goes, or the save succeeds.
            match self.rng.u8(..16) {
                0 => self.hub.handle_save(false, self.now),
                1 => self.hub.handle_disconnect(id, Disconnect::EndOfInput, self.now),
                _ => {}
            }
            self.store.save(&mut self.hub, self.now);
        }
    }

    /// Passes on the hub's events, and checks each.
    fn deliver(&mut self) {
        let mut gone = Vec::new();
        while let Some((id, event)) = self.hub.poll_event() {
            self.clients.get_mut(&id).expect("no event after the last").receive(&event);
            self.ledger.shown(id, &event, &self.hub);
            self.store.expect(&event);
            match event {
                Event::Standings { standings, .. }
                    if standings.is_over && self.last_line != "standings cup" =>
                {
                    tournaments::assert_adds_up(&standings);
                    let is_whole = standings.decided == standings.games;
                    // A page that comes back, or comes to watch, is told what it has missed.
                    let may_be_cut =
                        ["stop", "resume", "watch"].iter().any(|it| self.last_line.starts_with(it));
                    assert!(is_whole || may_be_cut || self.hub.is_draining);
                    self.reached.whole_tournaments += usize::from(is_whole);
                }
                Event::ExamOver(_) => self.reached.exams += 1,
                Event::Notice(Notice::AllTime(all_time)) => {
                    self.reached.rated_games += usize::from(all_time.ratings.is_some());
                }
                Event::Notice(Notice::Unregistered(_)) => {
                    self.rating_surplus = invariants::rating_surplus(&self.hub);
                }
                Event::Closed(_) => gone.extend(self.clients.remove_entry(&id)),
                _ => {}
            }
        }
        for (id, mut client) in gone {
            self.hub.handle_request(id, client.read(&Input::Line("1".into())), self.now);
            self.hub.handle_disconnect(id, Disconnect::Lost, self.now);
            assert!(self.hub.poll_event().is_none(), "a closed session is ignored");
        }
    }

    fn check(&mut self) {
        self.deliver();
        self.ledger.assert_nobody_trespasses(&self.hub);
        let tournaments =
            self.hub.tournaments.ids().into_iter().map(|id| &self.hub.tournaments[id]);
        self.reached.stand_ins += tournaments.filter(|open| open.host() != open.owner()).count();
        assert_eq!(invariants::rating_surplus(&self.hub), self.rating_surplus);
        self.last_line.clear();
        self.check_long_holds();
        self.fixtures.assert_consistent(&self.hub);
        invariants::assert_consistent(&self.hub, &self.clients);
    }
}

/// With a bound on long holds that a dozen clients can reach.
fn new_hub(config: Config, now: Instant) -> Hub {
    let mut hub = Hub::new(config, now);
    hub.long_holds.most = 6;
    hub
}

#[test]
fn the_hub_stays_consistent_and_ends_empty() {
    let steps =
        std::env::var("SIMULATION_STEPS").map_or(USUAL_STEPS, |steps| steps.parse().unwrap());
    let (mut totals, mut reached) = (Vec::new(), Reached::default());
    let mut failed_seeds = Vec::new();
    for seed in (0..steps.max(USUAL_STEPS) / STEPS_PER_SEED).chain(KEPT_SEEDS) {
        let mut simulation = Simulation::new(seed, reached);
        if panic::catch_unwind(AssertUnwindSafe(|| simulation.run())).is_err() {
            println!("seed {seed} failed");
            failed_seeds.push(seed);
        }
        totals.extend(simulation.stats);
        reached = simulation.reached;
    }
    assert_eq!(failed_seeds, [0; 0]);
    coverage::assert_got_everywhere(reached, &totals);
}
