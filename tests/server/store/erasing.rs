//! `tictactoe admin erase`.

use std::fs;

use super::{Data, log_in, register};

const GRACE_KEY: &str = "2222-3333-4444-5555";

pub fn has_bytes(data: &Data, text: &str) -> bool {
    let files = fs::read_dir(data.path()).unwrap().map(|entry| entry.unwrap().path());
    let stores =
        files.filter(|file| file.extension().is_some_and(|end| end == "db" || end == "db-wal"));
    let files: Vec<_> = stores.map(|file| fs::read(file).unwrap()).collect();
    files.concat().to_ascii_lowercase().windows(text.len()).any(|bytes| bytes == text.as_bytes())
}

#[test]
fn a_name_goes_from_every_row_from_the_bytes_and_from_memory() {
    let data = Data::new();
    let server = data.serve("");
    let ((mut ada, key), (mut grace, grace_key)) =
        (register(&server, "Lovelace"), register(&server, "grace"));
    // Rows in another case, and rows that were deleted earlier, whose bytes are in free pages.
    data.add_games(2_000, "LOVELACE", "lovelace2");
    data.open().execute("DELETE FROM games WHERE id <= 1500", []).unwrap();
    data.open().execute("INSERT INTO exams VALUES (1, 0, 'lovelace', 1, 1, 0, 0, 0)", []).unwrap();
    data.open().execute("UPDATE games SET o = 'other'", []).unwrap();
    let mut host = server.connect();
    host.ask("host cup", "q: cancel).");
    ada.ask("enter cup", "You are in cup.");
    grace.ask("enter cup", "You are in cup.");
    host.ask("start", "cup begins");
    data.wait_for(2, "standings");
    assert!(has_bytes(&data, "lovelace"));

    assert_eq!(data.admin("erase lovelace").unwrap(), "Erased lovelace.\n");
    assert!(!has_bytes(&data, "lovelace"));
    assert_eq!(data.count("games WHERE x = '(erased)'"), 501);
    assert_eq!(data.count("exams WHERE name = '(erased)'"), 1);
    assert!(data.exported().contains(",2,(erased),0,"));
    host.ask("standings cup", "2. (erased) 0");
    server.connect().ask(&format!("login {key}"), "No player has that key.");
    register(&server, "alan");

    server.logged("paired");
    let log = server.stop().concat();
    assert!(log.contains("erased a name") && !log.to_lowercase().contains("lovelace"), "{log}");
    log_in(&data.serve(""), &grace_key).ask("history", "grace (O) beat (erased) (X), who left");
}

#[test]
fn a_guest_is_erased_in_any_spelling_and_from_an_older_copy() {
    let data = Data::format_1();
    let server = data.serve("");
    let answer = data.admin("erase ZOE\u{308}").unwrap();
    assert!(answer.contains("tictactoe-format-1.db to erase it there too."), "{answer}");
    assert!(!has_bytes(&data, "zoë"));
    assert_eq!((data.count("games"), data.count("rooms")), (5, 1));
    log_in(&server, GRACE_KEY).ask("history", "ada (O) beat grace (X)");
}

#[test]
fn an_older_copy_is_deleted_only_if_it_has_the_name() {
    // In the copy, each of these is only in one place.
    for (name, sql) in [
        ("alan_turing", ""),
        ("bob", ""),
        ("gone", "INSERT INTO bans VALUES (9, 'Gone', 0)"),
        ("gone", "UPDATE games SET o = 'GONE'"),
        ("gone", "UPDATE exams SET name = 'gone'"),
        ("gone", "UPDATE standings SET name = 'gone'"),
        ("gone", "UPDATE players SET history = 'grace gone X left' WHERE name = 'grace'"),
    ] {
        let data = Data::format_3();
        data.open().execute_batch(sql).unwrap();
        let (_server, copy) = (data.serve(""), data.0.path().join("tictactoe-format-3.db"));
        assert_eq!(data.admin("erase line").unwrap(), "Nothing had the name line.\n");
        assert!(copy.exists());

        let deleted = format!("Deleted the older copy {} to erase it there too.", copy.display());
        assert_eq!(
            data.admin(&format!("erase {name}")),
            Ok(format!("Erased {name}.\n{deleted}\n"))
        );
        assert!(!copy.exists() && !has_bytes(&data, name), "{name} {sql}");
    }
}

#[test]
fn the_answer_says_whether_anything_had_the_name() {
    let data = Data::new();
    let server = data.serve("");
    data.add_games(1, "in_a_game", "other");
    register(&server, "only_banned");
    data.admin("ban only_banned").unwrap();
    data.admin("unregister only_banned").unwrap();
    let mut guest = server.connect();
    guest.ask("name only_on", "You are only_on.");

    for name in ["in_a_game", "only_banned", "only_on"] {
        let command = format!("erase {name}");
        assert_eq!(data.admin(&command).unwrap(), format!("Erased {name}.\n"));
        assert!(!has_bytes(&data, name));
        assert_eq!(data.admin(&command).unwrap(), format!("Nothing had the name {name}.\n"));
    }
    register(&server, "only_banned");
}

#[test]
fn a_reader_that_holds_the_old_rows_is_named_and_erasing_again_finishes() {
    let data = Data::format_1();
    let _server = data.serve("");
    let reader = data.open();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    let complaint = data.admin("erase ada").unwrap_err();
    assert!(complaint.contains("is still reading the old rows"), "{complaint}");

    drop(reader);
    data.admin("erase ada").unwrap();
    assert_eq!(data.count("games WHERE 'ada' IN (x, o)"), 0);
}
