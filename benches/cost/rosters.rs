//! What a roster costs as the class grows, and what it does to other players' moves.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::rounds::{Spread, take_turns};
use crate::{bystanders, probe, start_server_on, support};

const ROWS: u32 = 1_000;
/// As many as Canvas gives.
const COLUMNS: usize = 21;
const ROUNDS: usize = 5;
const BESIDE_A_PAIR: Duration = Duration::from_secs(10);

pub fn against_a_growing_class() {
    println!("A table of {ROWS} rows, median of {ROUNDS} rounds");
    for tables in [1, 10] {
        println!("  {} students", tables * ROWS);
        let data = crate::support::folder_on_disk();
        let server = start_server_on(data.path());
        let give = |table, surname: &str, flags: &[&str]| give(data.path(), table, surname, flags);
        (0..tables).for_each(|table| assert!(give(table, "King", &["--add"])));
        let rename_twice = || {
            let rename = |surname| give(0, surname, &["--update-by", "Number"]);
            rename("Kign") && rename("King")
        };
        let works: [(&str, &dyn Fn() -> bool, f64); 4] = [
            ("the same again", &|| give(0, "King", &[]), 1.0),
            ("all refused", &|| !give(0, "Kign", &[]), 1.0),
            ("all new keys", &|| give(0, "King", &["--new-keys"]), 1.0),
            ("all renamed", &rename_twice, 2.0),
        ];
        for (name, work, runs) in works {
            let time = || {
                let start = Instant::now();
                assert!(work());
                start.elapsed().as_secs_f64() * 1e3 / runs
            };
            println!("    {name:20}{} ms", Spread::of(&take_turns(ROUNDS, [&time]), |[it]| *it));
        }

        let end = Instant::now() + BESIDE_A_PAIR;
        let pair = bystanders::play_until(end, server.pair("join lunch"));
        while Instant::now() < end {
            assert!(rename_twice());
        }
        println!("    {:20}{}", "a pair meanwhile", pair.join().unwrap());
        println!("    {:20}{} KiB", "the server's peak", probe::server_peak_kib(&server));
    }
}

/// Says whether the table was taken.
fn give(data: &Path, table: u32, surname: &str, flags: &[&str]) -> bool {
    let rest =
        |word: &str| (2..COLUMNS).map(|at| format!(",{word} {at}")).collect::<Vec<_>>().concat();
    let (file, cells) = (data.join("roster.csv"), rest("cell"));
    let row = |number| format!("S{number} {surname},{number}{cells}");
    let rows: Vec<_> = (table * ROWS..(table + 1) * ROWS).map(row).collect();
    fs::write(&file, format!("Name,Number{}\n{}", rest("Column"), rows.join("\n"))).unwrap();
    let mut admin = support::tictactoe();
    admin.args(["admin", "--data"]).arg(data).arg("roster").arg(file).args(flags);
    admin.output().unwrap().status.success()
}
