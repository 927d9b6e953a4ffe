//! From formats 1 and 2 to the latest. `restarts` and `sittings` check that all of it can be used.

use std::fs;
use std::time::Instant;

use super::{ADA_KEY, Data, FORMAT_2_KEY, log_in};
use crate::support::{PATIENCE, Server};

const LATEST: i64 = 3;

#[test]
fn an_upgrade_changes_no_record_and_leaves_the_old_format_beside_it() {
    for (format, data) in [(1, Data::format_1()), (2, Data::format_2())] {
        let (before, old, backup) = (data.exported(), Data::new(), Data::new());
        fs::remove_dir(backup.path()).unwrap();
        data.run("backup", &[backup.path()]).unwrap();
        data.serve("").stop();
        assert_eq!((data.number("PRAGMA user_version"), &data.exported()), (LATEST, &before));

        fs::rename(data.0.path().join(format!("tictactoe-format-{format}.db")), old.file())
            .unwrap();
        for copy in [old, backup] {
            assert_eq!((copy.number("PRAGMA user_version"), &copy.exported()), (format, &before));
        }
    }
}

#[test]
fn format_2_s_bans_and_running_game_go_on() {
    let data = Data::format_2();
    let server = data.serve("");
    let bans = data.admin("bans").unwrap();
    assert!(
        bans.contains("troll until 3000") && bans.contains("192.0.2.0/24 until 3000"),
        "{bans}"
    );
    log_in(&server, FORMAT_2_KEY).until(" 4 | X | 6");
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
    let formats = [(1, Data::format_1 as fn() -> Data, ADA_KEY), (2, Data::format_2, FORMAT_2_KEY)];
    for (format, make, key) in formats {
        let [draft, copy] = ["partial", "db"].map(|end| format!("tictactoe-format-{format}.{end}"));
        for stage in ["tictactoe.lock", &draft, &copy] {
            let data = make();
            data.open().execute_batch("PRAGMA journal_mode = WAL").unwrap();
            data.add_games(100_000, "x", "o");
            let before = (data.count("games"), data.run("export", &["sittings"]));
            let mut doomed = Server::command("--data").arg(data.path()).spawn().unwrap();
            let began = Instant::now();
            while ![stage, &copy].iter().any(|file| data.0.path().join(file).exists()) {
                assert!(began.elapsed() < PATIENCE);
            }
            doomed.kill().unwrap();
            doomed.wait().unwrap();

            log_in(&data.serve(""), key);
            assert_eq!((data.count("games"), data.run("export", &["sittings"])), before);
            assert!(
                data.number("PRAGMA user_version") == LATEST
                    && !data.0.path().join(&draft).exists()
            );
        }
    }
}
