//! A backup, an erasure and an upgrade of a full store, and what players notice of the first two.

use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Instant;

use hdrhistogram::Histogram;
use rusqlite::Connection;

use crate::crowd::Crowd;
use crate::stores::{self, Size};
use crate::support::{self, Server};
use crate::{probe, start_server_on};

const PLAYERS: usize = 200;
const SIZES: [u32; 2] = [1_000_000, 10_000_000];
/// For each pair, between two looks at the command that is being timed.
const GAMES_AT_A_TIME: usize = 5;
const CALM_GAMES: usize = 200;

pub fn of_a_full_store() {
    for finished in SIZES {
        println!("{finished} games and {PLAYERS} players");
        let data = stores::filled(Size { players: 1_000, finished, running: 0 });
        make_format_1(data.path(), finished);
        let start = Instant::now();
        let server = start_server_on(data.path());
        println!("  upgrade               {:.1} s", start.elapsed().as_secs_f64());
        std::fs::remove_file(data.path().join("tictactoe-format-1.db")).unwrap();

        let mut crowd = Crowd::connect(&server, PLAYERS, 1);
        let backup = data.path().join("backup");
        let commands = [("backup", backup.to_str().unwrap()), ("admin", "erase leaver")];
        for (command, argument) in commands {
            let calm = crowd.play(CALM_GAMES).latency.value_at_quantile(0.99);
            let mut child = support::tictactoe();
            child.args([command, "--data"]).arg(data.path()).arg(argument).stderr(Stdio::inherit());
            let start = Instant::now();
            let (p99, child_kib) = play_beside(&mut crowd, child.spawn().unwrap());
            let (name, kib) = match command {
                "backup" => ("backup", child_kib),
                _ => ("erase", probe::server_peak_kib(&server)),
            };
            let (seconds, ratio) = (start.elapsed().as_secs_f64(), p99 as f64 / calm as f64);
            println!("  {name:22}{seconds:.1} s, at most {kib} KiB, {ratio:.2} times the p99");
        }
        assert_nothing_is_left(server, data.path());
    }
}

/// Takes away what later formats added, and gives the name `leaver` to one game in a thousand.
fn make_format_1(data: &Path, games: u32) {
    let sql = format!(
        "WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1000 FROM ids WHERE id < {games})
         UPDATE games SET x = 'leaver' WHERE id IN ids;
         ALTER TABLE rooms DROP COLUMN x_hold;
         ALTER TABLE rooms DROP COLUMN o_hold;
         ALTER TABLE rooms DROP COLUMN ending;
         ALTER TABLE rooms DROP COLUMN offer;
         DROP TABLE server;
         DROP TABLE marks;
         DROP TABLE sittings;
         PRAGMA user_version = 1;"
    );
    Connection::open(stores::file(data)).unwrap().execute_batch(&sql).unwrap();
}

/// Returns the players' p99 while `child` ran, and its peak memory.
fn play_beside(crowd: &mut Crowd, mut child: Child) -> (u64, f64) {
    let (mut latency, mut peak) = (Histogram::<u64>::new(3).unwrap(), None);
    loop {
        latency.add(crowd.play(GAMES_AT_A_TIME).latency).unwrap();
        peak = probe::peak_kib(&child).or(peak);
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success());
            return (latency.value_at_quantile(0.99), peak.unwrap_or_default());
        }
    }
}

fn assert_nothing_is_left(server: Server, data: &Path) {
    server.stop();
    let bytes = std::fs::read(stores::file(data)).unwrap();
    assert_eq!(memchr::memmem::find(&bytes, b"leaver"), None);
}
