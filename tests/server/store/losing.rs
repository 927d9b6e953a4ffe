//! A store that is taken from under a running server.

use std::fs;

use super::{Data, REFUSAL};
use crate::support::Server;

/// After `mishap` no key is given out, play goes on, and nobody is told that a game is saved.
fn assert_noticed(mishap: impl FnOnce(&Data), why: &str) {
    let data = Data::new();
    let server = data.serve("--drain-time 0");
    let (mut x, mut o) = server.pair("1");
    data.wait_for(1, "rooms");
    mishap(&data);

    server.connect().ask("register ada", REFUSAL);
    let warning = server.logged("cannot save records");
    assert!(warning.contains(why), "{warning}");
    x.play_series(&mut o, 1);
    server.ask_to_stop();
    assert!(!x.rest().contains("saved"));
    drop((x, o));
    assert_eq!(server.exited().0.code(), Some(1));
}

/// Windows does not let a file that is in use be deleted or replaced.
#[test]
#[cfg(unix)]
fn a_file_that_is_deleted_or_replaced_is_noticed() {
    let why = "was deleted, moved or replaced";
    assert_noticed(|data| fs::remove_file(data.file()).unwrap(), why);
    assert_noticed(|data| fs::remove_file(data.file().with_extension("db-wal")).unwrap(), why);
    assert_noticed(|data| fs::remove_dir_all(data.path()).unwrap(), why);
    assert_noticed(|data| fs::rename(Data::format_1().file(), data.file()).unwrap(), why);
}

#[test]
fn a_backup_that_is_copied_over_the_file_is_noticed() {
    let restore = |data: &Data| {
        data.run("backup", &[&format!("{}/backup", data.path())]).unwrap();
        fs::write(data.file(), fs::read(data.0.path().join("backup/tictactoe.db")).unwrap())
            .unwrap();
    };
    assert_noticed(restore, "");
}

#[test]
#[cfg(unix)]
fn a_file_that_replaced_ours_is_left_sound() {
    let (data, backup) = (Data::new(), Data::format_1());
    let server = data.serve("");
    super::register(&server, "eve");
    let expected = backup.exported();
    fs::rename(backup.file(), data.file()).unwrap();
    server.ask_to_stop();
    assert_eq!(server.exited().0.code(), Some(1));
    assert_eq!(data.exported(), expected);
}

#[test]
#[cfg(unix)]
fn the_first_server_stops_saving_when_a_second_gets_at_its_file() {
    for is_linked in [false, true] {
        let (data, other) = (Data::new(), Data::new());
        let first = data.serve("--drain-time 0");
        let (_ada, ada_key) = super::register(&first, "ada");
        let second = if is_linked {
            std::os::unix::fs::symlink(data.file(), other.file()).unwrap();
            other.serve("")
        } else {
            fs::remove_file(data.file().with_extension("lock")).unwrap();
            data.serve("")
        };
        let (_bob, bob_key) = super::register(&second, "bob");
        first.connect().ask("register eve", REFUSAL);
        assert!(first.logged("cannot save records").contains("another server has opened it"));
        first.ask_to_stop();
        first.exited();
        let file = if is_linked { other.file() } else { data.file() };
        assert!(file.with_file_name("admin.sock").exists());
        drop(second);

        let server = data.serve("");
        for (key, name) in [(ada_key, "ada"), (bob_key, "bob")] {
            server.connect().ask(&format!("login {key}"), &format!("Welcome back, {name}."));
        }
    }
}

#[test]
fn a_start_with_no_records_says_so() {
    let data = Data::new();
    let says_so = |mut server: Server| {
        server.ask_to_stop();
        let lines: Vec<_> = std::iter::from_fn(|| server.try_stdout_line()).collect();
        lines.iter().any(|line| line == "Starting with no records.")
    };
    assert!(says_so(data.serve("")));
    assert!(!says_so(data.serve("")));
    fs::write(data.file(), "").unwrap();
    assert!(says_so(data.serve("")));
}
