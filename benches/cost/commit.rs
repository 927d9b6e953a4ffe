//! How long a move is at the mercy of a crash.

use std::collections::VecDeque;
use std::thread;
use std::time::{Duration, Instant};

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
    let read_only = OpenFlags::SQLITE_OPEN_READ_ONLY;
    let database = Connection::open_with_flags(stores::file(data.path()), read_only).unwrap();

    let mut micros = Histogram::<u64>::new(3).unwrap();
    let mut unsaved = VecDeque::new();
    let (start, mut sent) = (Instant::now(), 0);
    while sent < MOVES || !unsaved.is_empty() {
        while sent < MOVES && (sent as f64) < start.elapsed().as_secs_f64() * MOVES_PER_SECOND {
            let (room, turn) = (sent % ROOMS, sent / ROOMS);
            unsaved.push_back(Move { room, turn, sent: Instant::now() });
            pairs[room][turn % 2].send([DRAWN_GAME[turn], b'\n']);
            sent += 1;
        }
        while let Some(oldest) = unsaved.front()
            && is_saved(&database, oldest)
        {
            micros.record(oldest.sent.elapsed().as_micros().try_into().unwrap()).unwrap();
            unsaved.pop_front();
        }
        let is_patient = unsaved.front().is_none_or(|oldest| oldest.sent.elapsed() < PATIENCE);
        assert!(is_patient, "saving has stalled");
        thread::sleep(PAUSE);
    }

    let ms = |quantile| micros.value_at_quantile(quantile) as f64 / 1e3;
    println!("  p50, ms               {:.1}", ms(0.50));
    println!("  p99, ms               {:.1}; target under 100", ms(0.99));
    println!("  longest, ms           {:.1}", ms(1.0));
}

fn is_saved(database: &Connection, Move { room, turn, .. }: &Move) -> bool {
    // Each earlier move is a digit and a space.
    let query = "SELECT 1 FROM rooms WHERE name = 'room' || ? AND length(moves) > 2 * ?";
    let numbers = [*room, *turn].map(|number| u32::try_from(number).unwrap());
    database.prepare_cached(query).unwrap().exists(numbers).unwrap()
}
