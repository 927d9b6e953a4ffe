//! From format 1 to format 2. `restarts` checks that all of an upgraded store can be used.

use std::fs;
use std::time::Instant;

use super::{ADA_KEY, Data, log_in};
use crate::support::{PATIENCE, Server};

#[test]
fn an_upgrade_changes_no_record_and_leaves_the_old_format_beside_it() {
    let (data, old) = (Data::format_1(), Data::new());
    let before = data.exported();
    data.serve("").stop();
    assert_eq!((data.number("PRAGMA user_version"), data.exported()), (2, before.clone()));

    fs::rename(data.0.path().join("tictactoe-format-1.db"), old.file()).unwrap();
    assert_eq!((old.number("PRAGMA user_version"), old.exported()), (1, before));
}

#[test]
fn a_store_that_is_refused_is_not_copied() {
    let data = Data::format_1();
    data.open().execute_batch("UPDATE players SET won = -1").unwrap();
    assert!(data.run("serve", &[]).unwrap_err().contains("is damaged"));
    assert!(!data.0.path().join("tictactoe-format-1.db").exists());
}

#[test]
fn an_upgrade_that_is_killed_leaves_a_store_that_opens() {
    // Each of these files marks a stage: before the copy, during it, and just before the commit.
    for stage in ["tictactoe.lock", "tictactoe-format-1.partial", "tictactoe-format-1.db"] {
        let data = Data::format_1();
        data.open().execute_batch("PRAGMA journal_mode = WAL").unwrap();
        data.add_games(100_000, "x", "o");
        let mut doomed = Server::command("--data").arg(data.path()).spawn().unwrap();
        let began = Instant::now();
        while ![stage, "tictactoe-format-1.db"].iter().any(|file| data.0.path().join(file).exists())
        {
            assert!(began.elapsed() < PATIENCE);
        }
        doomed.kill().unwrap();
        doomed.wait().unwrap();

        log_in(&data.serve(""), ADA_KEY);
        assert_eq!((data.number("PRAGMA user_version"), data.count("games")), (2, 100_005));
        assert!(!data.0.path().join("tictactoe-format-1.partial").exists());
    }
}
