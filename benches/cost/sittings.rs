//! What a class's sittings cost its exports and its server.

use std::fs;
use std::path::Path;
use std::time::Instant;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::rounds::{Spread, take_turns};
use crate::{export, probe, start_server_on, stores, support};

/// Students, and the sittings of each.
const CLASSES: [(u32, u32); 3] = [(100, 100), (1_000, 100), (1_000, 1)];
const ROUNDS: usize = 5;

pub fn of_a_large_class() {
    println!("A class's exports and start, median of {ROUNDS} rounds");
    for (students, sittings) in CLASSES {
        println!("  {students} students with {sittings} sittings each");
        let data = class(students, sittings);
        let marks = ["marks", "--best", "--before", "2999-01-01T00:00:00Z"];
        for (words, rows) in [(&marks[..], students), (&["sittings"], students * sittings)] {
            let time = milliseconds(|| {
                let mut export = support::tictactoe();
                let output =
                    export.args(["export", "--data"]).arg(data.path()).args(words).output();
                assert!(output.unwrap().status.success());
            });
            let kib = export::peak_kib(data.path(), words, rows);
            println!("    {:20}{time} ms, {kib} KiB", words[0]);
        }
        let time = milliseconds(|| drop(start_server_on(data.path()).connect()));
        let kib = probe::server_peak_kib(&start_server_on(data.path()));
        println!("    {:20}{time} ms, {kib} KiB", "the server");
    }
}

fn milliseconds(run: impl Fn()) -> Spread {
    let time = || {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64() * 1e3
    };
    Spread::of(&take_turns(ROUNDS, [&time]), |[time]| *time)
}

fn class(students: u32, sittings: u32) -> TempDir {
    let data = crate::support::folder_on_disk();
    enrol(data.path(), students);
    let sql = format!(
        "UPDATE marks SET exams = {sittings}, sittings = {sittings};
         WITH RECURSIVE slots(slot) AS (SELECT 1 UNION ALL SELECT slot + 1 FROM slots LIMIT {sittings})
         INSERT INTO sittings SELECT player, slot, slot * 2000, slot * 2000 + 1000, 'beatable', 92, 487, 0,
             '1 5 9', 3, '2 4 6 8' FROM marks, slots"
    );
    Connection::open(stores::file(data.path())).unwrap().execute_batch(&sql).unwrap();
    data
}

fn enrol(data: &Path, students: u32) {
    let (server, file) = (start_server_on(data), data.join("roster.csv"));
    let rows: Vec<_> =
        (0..students).map(|number| format!("student{number},{number:08},9B")).collect();
    fs::write(&file, format!("Login,Number,Class\n{}", rows.join("\n"))).unwrap();
    let mut admin = support::tictactoe();
    let output = admin.args(["admin", "--data"]).arg(data).arg("roster").arg(file).output();
    assert!(output.unwrap().status.success());
    server.stop();
}
