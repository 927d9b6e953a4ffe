//! Which files the server makes, and which it refuses.

use std::fs;
use std::path::Path;

use super::{Data, register};
use crate::command_line::assert_fails_in_one_line;
use crate::support::Server;
#[cfg(unix)]
use crate::support::mode;

#[track_caller]
fn assert_refused(dir: &Path, flags: &str, expected: &str) {
    let mut child = Server::command(flags).arg("--data").arg(dir).spawn().unwrap();
    // A server that starts would otherwise be waited for without end.
    if std::io::Read::read(child.stdout.as_mut().unwrap(), &mut [0]).unwrap() > 0 {
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "not refused with {expected:?}");
    assert_fails_in_one_line(&output, expected);
}

#[track_caller]
fn assert_refused_untouched(data: &Data, expected: &str) {
    let contents = || ["db", "db-wal"].map(|end| fs::read(data.file().with_extension(end)).ok());
    let before = contents();
    assert_refused(data.0.path(), "", expected);
    assert!(contents() == before, "the file was changed");
}

#[cfg(unix)]
fn file_modes(dir: &Path) -> Vec<u32> {
    fs::read_dir(dir).unwrap().map(|entry| mode(&entry.unwrap().path())).collect()
}

#[test]
fn without_the_flag_no_file_is_touched() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Server::command("");
    command.current_dir(&home).env("HOME", home.path()).env("TMPDIR", home.path());
    let mut server = Server::spawn(&mut command);
    server.next_stdout_line();
    assert_eq!(server.next_stdout_line(), "Keeping no records; --data DIR would.");
    register(&server, "ada").0.until("This server forgets it when it stops.");
    server.stop();
    assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_new_directory_is_private() {
    let parent = tempfile::tempdir().unwrap();
    // To SQLite, this name looks like a URI.
    let mut server = Server::spawn(Server::command("--data file:new").current_dir(&parent));
    server.next_stdout_line();
    assert_eq!(server.next_stdout_line(), "Keeping records in file:new");
    let dir = parent.path().join("file:new");
    assert_eq!((mode(&dir), file_modes(&dir)), (0o700, vec![0o600; 5]));
}

#[cfg(unix)]
#[test]
fn a_restored_file_is_made_private() {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    let data = Data::format_1();
    fs::set_permissions(data.file(), Permissions::from_mode(0o644)).unwrap();
    let _server = data.serve("");
    assert_eq!(file_modes(data.0.path()), [0o600; 6]);
}

/// A store that a crash has left with a write-ahead log, and a directory with a link to it.
#[cfg(unix)]
fn crashed_and_linked() -> (Data, Data) {
    let (real, linked) = (Data::new(), Data::new());
    let server = real.serve("");
    register(&server, "ada");
    server.crash();
    std::os::unix::fs::symlink(real.file(), linked.file()).unwrap();
    (real, linked)
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_not_changed_by_an_export_a_backup_or_a_refusal() {
    let (real, linked) = crashed_and_linked();
    let contents = || ["db", "db-wal"].map(|end| fs::read(real.file().with_extension(end)).ok());
    let before = contents();
    assert!(linked.exported().contains("ada,1500"));
    linked.run("backup", &[&format!("{}/backup", linked.path())]).unwrap();
    assert!(contents() == before, "reading changed the file");

    let server = real.serve("");
    real.open().execute_batch("PRAGMA user_version = 99").unwrap();
    server.crash();
    let before = contents();
    assert_refused(linked.0.path(), "", "has format 99");
    assert!(contents() == before, "the refusal changed the file");
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_made_private_with_its_log() {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    let (real, linked) = crashed_and_linked();
    let files = ["db", "db-wal", "db-shm"].map(|end| real.file().with_extension(end));
    for file in &files {
        fs::set_permissions(file, Permissions::from_mode(0o644)).unwrap();
    }
    let _server = linked.serve("");
    assert_eq!(files.map(|file| mode(&file)), [0o600; 3]);
}

#[test]
fn a_second_server_gives_up_before_it_binds() {
    let data = Data::new();
    let first = data.serve("");
    let same_port = format!("--listen {}", first.address);
    assert_refused(data.0.path(), &same_port, "another server is using");
    register(&first, "ada");
    data.wait_for(1, "players");
}

#[test]
fn a_directory_that_cannot_be_written_is_refused() {
    // Modes would not stop a test that runs as root, but these do.
    let data = Data::format_1();
    assert_refused(&data.file().join("below"), "", "cannot write to");
    fs::create_dir(data.file().with_extension("lock")).unwrap();
    assert_refused_untouched(&data, "cannot write to");
}

#[test]
fn a_file_that_is_not_ours_is_refused() {
    let (text, database) = (Data::new(), Data::new());
    fs::write(text.file(), "milk, eggs\n".repeat(100)).unwrap();
    database.open().execute_batch("CREATE TABLE shopping (item)").unwrap();
    for data in [&text, &database] {
        assert_refused_untouched(data, "is not a tictactoe store");
    }
    database.open().execute_batch("PRAGMA user_version = 1").unwrap();
    assert_refused_untouched(&database, "is not a tictactoe store");
}

#[test]
fn a_newer_format_is_refused_even_after_a_crash() {
    let data = Data::format_1();
    let server = data.serve("");
    data.open().execute_batch("PRAGMA user_version = 99").unwrap();
    drop(server);
    assert_refused_untouched(&data, "has format 99, which is newer");
}

#[test]
fn a_file_that_was_cut_short_is_refused() {
    let data = Data::format_1();
    fs::File::options().write(true).open(data.file()).unwrap().set_len(6_000).unwrap();
    assert_refused_untouched(&data, "is damaged");
}

#[test]
fn a_value_that_cannot_be_is_refused_and_located() {
    for (table, change) in [
        ("players", "id = 0 WHERE id = 1"),
        ("players", "name = 'ADA' WHERE id = 2"),
        ("players", "name = 'guest9' WHERE id = 2"),
        ("players", "name = char(27) WHERE id = 2"),
        ("players", "name = CAST(X'ff' AS TEXT) WHERE id = 2"),
        ("players", "key_hash = zeroblob(32)"),
        ("players", "key_hash = X'00'"),
        ("players", "settings = 'level=best'"),
        ("players", "rating = 40000"),
        ("players", "won = -1"),
        ("players", "history = 'ada grace X luck'"),
        ("tallies", "second = 3"),
        ("tallies", "second = 1"),
        ("rooms", "name = 'lunch'"),
        ("rooms", "moves = '5 5'"),
        ("rooms", "moves = '1 4 2 5 3'"),
        ("rooms", "first = 'Z'"),
        ("rooms", "tally = '1'"),
        ("rooms", "o = x"),
        ("rooms", "o = 'guest18446744073709551615' WHERE o = 'guest7'"),
        ("rooms", "o_codes = x_codes"),
    ] {
        let data = Data::format_1();
        data.open().execute_batch(&format!("UPDATE {table} SET {change}")).unwrap();
        let column = change.split(' ').next().unwrap();
        assert_refused_untouched(&data, &format!("is damaged ({table}.{column} is invalid"));
    }
}

#[test]
fn a_room_between_games_that_cannot_be_is_refused_and_located() {
    for (column, change) in [
        ("ending", "ending = 'X left' WHERE name NOT NULL"),
        ("ending", "ending = 'X resigned' WHERE name IS NULL"),
        ("moves", "ending = 'X line' WHERE name NOT NULL"),
        ("offer", "offer = 'X'"),
        ("o_hold", "o_hold = 'web'"),
    ] {
        let data = Data::format_1();
        data.serve("").stop();
        data.open().execute_batch(&format!("UPDATE rooms SET {change}")).unwrap();
        assert_refused_untouched(&data, &format!("is damaged (rooms.{column} is invalid"));
    }
}

#[test]
fn a_missing_table_is_damage() {
    let data = Data::format_1();
    data.open().execute_batch("PRAGMA journal_mode = WAL; DROP TABLE games").unwrap();
    assert_refused_untouched(&data, "is damaged (games is missing");
}
