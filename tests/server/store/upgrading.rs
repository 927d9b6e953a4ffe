//! From each older format to the latest. `restarts` and `sittings` check that all of it can be used.

use std::fs;
use std::time::Instant;

use super::{ADA_KEY, Data, FORMAT_2_KEY, FORMAT_3_KEY, log_in};
use crate::support::{PATIENCE, Server};

const LATEST: i64 = 4;

#[test]
fn an_upgrade_changes_no_record_and_leaves_the_old_format_beside_it() {
    for (format, data) in [(1, Data::format_1()), (2, Data::format_2()), (3, Data::format_3())] {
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
fn a_format_3_store_opens_whole() {
    let data = Data::format_3();
    let server = data.serve("");
    let bans = data.admin("bans").unwrap();
    assert!(bans.contains("troll until 3000") && bans.contains("192.0.2.0/24 until"), "{bans}");
    assert!(data.exported().contains("beatable,92,487,0,beatable,Émile,Borel,007\n"));
    assert_eq!(data.count("ssh_keys"), 1);
    assert_eq!(data.count("rooms WHERE o = 'zoë' AND o_hold = 'room' AND x_hold = 'game'"), 1);

    let mut ada = log_in(&server, FORMAT_3_KEY);
    ada.ask("level", "perfect");
    ada.ask("top", "1. ada 1516 (1 won, 0 lost, 0 drawn)");
    ada.ask("history", "ada (O) beat zoë (X), who resigned");
    let mut zoe = server.connect();
    zoe.ask("resume hyz5-87xb-2gdc", " 4 | X | 6");
    zoe.ask("resign", "zoë 0, ada 2, draws 0.");
}

#[test]
fn of_an_old_seat_s_two_codes_the_first_to_be_typed_opens_it_and_ends_the_other() {
    let codes = ["vxwt-f6b1-ag9v", "618z-t1sn-f2ef"];
    for [first, second] in [codes, [codes[1], codes[0]]] {
        let data = Data::format_3();
        data.serve("").stop();
        let server = data.serve("");
        let mut bob = server.connect();
        bob.ask(&format!("resume {first}"), "Welcome back, bob.");
        server.connect().ask(&format!("resume {second}"), "No game is waiting under that code.");
        bob.ask("help", first);
    }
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
    let formats = [
        (1, Data::format_1 as fn() -> Data, ADA_KEY),
        (2, Data::format_2, FORMAT_2_KEY),
        (3, Data::format_3, FORMAT_3_KEY),
    ];
    for (format, make, key) in formats {
        let [draft, copy] = ["partial", "db"].map(|end| format!("tictactoe-format-{format}.{end}"));
        for stage in ["tictactoe.lock", &draft, &copy] {
            let data = make();
            data.open().execute_batch("PRAGMA journal_mode = WAL").unwrap();
            data.add_games(100_000, "x", "o");
            let kept =
                || (data.count("games"), data.count("rooms"), data.run("export", &["sittings"]));
            let before = kept();
            let mut doomed = Server::command("--data").arg(data.path()).spawn().unwrap();
            let began = Instant::now();
            while ![stage, &copy].iter().any(|file| data.0.path().join(file).exists()) {
                assert!(began.elapsed() < PATIENCE);
            }
            doomed.kill().unwrap();
            doomed.wait().unwrap();

            log_in(&data.serve(""), key);
            assert_eq!(kept(), before);
            assert!(
                data.number("PRAGMA user_version") == LATEST
                    && !data.0.path().join(&draft).exists()
            );
        }
    }
}
