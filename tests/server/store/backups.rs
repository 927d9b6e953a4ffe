//! `tictactoe backup`.

use std::fs;

use super::{ADA_KEY, Data, log_in, register};

const HOST_KEY: &str = "ssh_host_ed25519_key";

/// A directory that does not exist yet, and is deleted when it is dropped.
fn unmade() -> Data {
    let data = Data::new();
    fs::remove_dir(data.path()).unwrap();
    data
}

#[test]
fn a_backup_of_a_running_server_is_a_whole_data_directory() {
    let (data, backup) = (Data::new(), unmade());
    fs::write(data.0.path().join(HOST_KEY), "the key").unwrap();
    let server = data.serve("");
    let (_ada, key) = register(&server, "ada");
    data.run("admin", &["register", "student"]).unwrap();
    let (mut x, mut o) = server.pair("1");
    x.play_series(&mut o, 1);
    data.wait_for(1, "games");

    assert_eq!(data.run("backup", &[backup.path()]), Ok(String::new()));
    assert_eq!(fs::read_to_string(backup.0.path().join(HOST_KEY)).unwrap(), "the key");
    assert_eq!(backup.exported(), data.exported());
    assert!(backup.exported().contains("\nstudent,0,0,,,,,,\n"));
    // With no write-ahead log to make, a reader needs no leave to write.
    let mode: String =
        backup.open().query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap();
    assert_eq!((mode.as_str(), fs::read_dir(backup.path()).unwrap().count()), ("delete", 2));
    log_in(&backup.serve(""), &key);
}

#[test]
fn format_1_is_backed_up_and_exported_without_being_converted() {
    let (data, backup) = (Data::format_1(), unmade());
    let before = fs::read(data.file()).unwrap();
    data.run("backup", &[backup.path()]).unwrap();
    assert!(data.exported().contains("grace,1484") && backup.exported() == data.exported());
    assert!(fs::read(data.file()).unwrap() == before);
    assert_eq!(backup.number("PRAGMA user_version"), 1);
    log_in(&backup.serve(""), ADA_KEY);
}

#[test]
fn a_backup_that_fails_says_why_and_leaves_nothing() {
    let (sound, empty, damaged, parent) =
        (Data::format_1(), Data::new(), Data::format_1(), Data::new());
    fs::File::options().write(true).open(damaged.file()).unwrap().set_len(6_000).unwrap();
    let below = |name: &str| format!("{}/{name}", parent.path());
    for (data, to, why) in [
        (&sound, parent.path().to_owned(), "exists already"),
        (&sound, below("no/such"), "cannot write to"),
        (&empty, below("to"), "there are no records"),
        (&damaged, below("to"), "is damaged"),
    ] {
        let complaint = data.run("backup", &[&to]).unwrap_err();
        assert!(complaint.contains(why), "{complaint}");
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }
}

#[test]
#[cfg(unix)]
fn a_whole_backup_that_cannot_be_renamed_is_kept_and_named() {
    let (data, parent) = (Data::format_1(), Data::new());
    // Nothing can be renamed to a path that ends in a dot.
    let complaint = data.run("backup", &[&format!("{}/to/.", parent.path())]).unwrap_err();
    let draft = fs::read_dir(parent.path()).unwrap().next().expect("it is kept").unwrap().path();
    assert!(complaint.contains(draft.to_str().unwrap()), "{complaint}");
    let restored = unmade();
    fs::rename(draft, restored.path()).unwrap();
    assert_eq!(restored.exported(), data.exported());
}

#[test]
#[cfg(unix)]
fn a_backup_is_private() {
    let (data, backup) = (Data::format_1(), unmade());
    fs::write(data.0.path().join(HOST_KEY), "the key").unwrap();
    data.run("backup", &[backup.path()]).unwrap();
    let mode = |name| crate::support::mode(&backup.0.path().join(name));
    assert_eq!(["", "tictactoe.db", HOST_KEY].map(mode), [0o700, 0o600, 0o600]);
}
