//! How long a move takes to reach the disk, during which a crash would lose it.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{mem, thread};

use hdrhistogram::Histogram;
use rusqlite::{Connection, OpenFlags};

use crate::crowd::DRAWN_GAME;
use crate::support::{Client, PATIENCE};
use crate::{start_server_on, stores};

const ROOMS: usize = 1_000;
/// Every game stops a move short of its end, so that its row stays in `rooms`.
const MOVES: usize = ROOMS * (DRAWN_GAME.len() - 1);
const MOVES_PER_SECOND: f64 = 1_000.0;
const PAUSE: Duration = Duration::from_micros(250);

struct Move {
    room: usize,
    /// How many moves came before it in its game.
    turn: usize,
    sent: Instant,
}

pub fn after_a_move() {
    println!("From a move to its commit, at {MOVES_PER_SECOND} moves a second in {ROOMS} games");
    let data = stores::folder();
    let server = start_server_on(data.path());
    let mut pairs: Vec<[Client; 2]> =
        (0..ROOMS).map(|room| server.pair(&format!("join room{room}")).into()).collect();
    let mut watcher = Watcher::open(data.path());

    let mut micros = Histogram::<u64>::new(3).unwrap();
    let mut unsaved = Vec::new();
    let (start, mut sent) = (Instant::now(), 0);
    while sent < MOVES || !unsaved.is_empty() {
        while sent < MOVES && (sent as f64) < start.elapsed().as_secs_f64() * MOVES_PER_SECOND {
            let (room, turn) = (sent % ROOMS, sent / ROOMS);
            unsaved.push(Move { room, turn, sent: Instant::now() });
            pairs[room][turn % 2].send([DRAWN_GAME[turn], b'\n']);
            sent += 1;
        }
        if let Some(saved) = watcher.newly_saved_moves() {
            let now = Instant::now();
            for Move { sent, .. } in unsaved.extract_if(.., |it| it.turn < saved[it.room]) {
                micros.record((now - sent).as_micros().try_into().unwrap()).unwrap();
            }
        }
        let is_patient = unsaved.first().is_none_or(|oldest| oldest.sent.elapsed() < PATIENCE);
        assert!(is_patient, "saving has stalled");
        thread::sleep(PAUSE);
    }

    let ms = |quantile| micros.value_at_quantile(quantile) as f64 / 1e3;
    println!("  p50, ms               {:.1}", ms(0.50));
    println!("  p99, ms               {:.1}; target under 100", ms(0.99));
    println!("  longest, ms           {:.1}", ms(1.0));
}

/// Sees a store as the next start would.
struct Watcher {
    database: Connection,
    version: i64,
}

impl Watcher {
    fn open(data: &Path) -> Self {
        let read_only = OpenFlags::SQLITE_OPEN_READ_ONLY;
        let database = Connection::open_with_flags(stores::file(data), read_only).unwrap();
        Self { database, version: 0 }
    }

    /// How many moves each room has on disk, if anything was committed since the last call.
    fn newly_saved_moves(&mut self) -> Option<Vec<usize>> {
        let version = self.database.pragma_query_value(None, "data_version", |row| row.get(0));
        let before = mem::replace(&mut self.version, version.unwrap());
        if self.version == before {
            return None;
        }
        let mut saved = vec![0; ROOMS];
        let mut query = self.database.prepare("SELECT name, moves FROM rooms").unwrap();
        for row in query.query_map([], |row| row.try_into()).unwrap() {
            let (name, moves): (String, String) = row.unwrap();
            let room: usize = name.strip_prefix("room").unwrap().parse().unwrap();
            saved[room] = moves.split_whitespace().count();
        }
        Some(saved)
    }
}
