//! How long players wait for a server that has a full store to load.

use std::path::Path;
use std::time::Instant;

use crate::rounds::{Spread, take_turns};
use crate::start_server_on;
use crate::stores::{self, Size};

const FULL: Size = Size { players: 100_000, finished: 1_000_000, running: 5_000 };
const OLDER: Size = Size { finished: 10 * FULL.finished, ..FULL };
const ROUNDS: usize = 5;

pub fn with_a_full_store() {
    let Size { players, finished, running } = FULL;
    println!(
        "Seconds to start with {players} players and {running} running games, \
         median of {ROUNDS} rounds"
    );
    let [full, older] = [FULL, OLDER].map(stores::filled);
    let rounds =
        take_turns(ROUNDS, [&|| seconds_to_start(full.path()), &|| seconds_to_start(older.path())]);
    let [seconds, older_seconds] = [0, 1].map(|side| Spread::of(&rounds, |round| round[side]));
    let ratio = Spread::of(&rounds, |[full, older]| older / full);
    println!("  {:22}{seconds}", format!("{finished} finished"));
    println!("  ten times as many     {older_seconds}");
    println!("  ratio                 {ratio}");
}

fn seconds_to_start(data: &Path) -> f64 {
    let start = Instant::now();
    let server = start_server_on(data);
    let mut first = server.connect();
    let seconds = start.elapsed().as_secs_f64();

    first.ask("top", &format!("Top players ({} rated):", FULL.players));
    first.ask("games", &format!("{} online", 2 * FULL.running + 1));
    seconds
}
