//! Correcting a roster, and where its keys go. Its rules are tested in `src/hub/class`.

use std::fs;

use super::class::{begin_exam, finish_exam};
use super::erasing::has_bytes;
use super::roster::roster;
use super::{Data, log_in};

const MISSPELT: &str = "Name,No\nAda Kign,1\nBo Li,2\n";
const CORRECTED: &str = "Name,No\nAda King,1\nBo Li,2\nZoë Ng,3\n";
const BY_NUMBER: &[&str] = &["--update-by", "no"];

#[test]
fn a_corrected_name_keeps_its_key_and_takes_everything_with_it() {
    let data = Data::new();
    let server = data.serve("");
    let (_, keys, _) = roster(&data, MISSPELT, &[]).unwrap();
    let [mut ada, mut bo] = [0, 1].map(|row| log_in(&server, &keys[row]));
    begin_exam(&mut ada);
    finish_exam(&mut ada);
    ada.ask("format text\nhost cup\nenter cup", "You are in cup.");
    bo.ask("enter cup", "You are in cup.");
    ada.ask("start", "Playing");
    bo.until("Playing");
    data.add_games(2, "ADA_KIGN", "guest7");
    // The game that her kick ends has yet to be saved when she is renamed.
    let (table, _, notes) = roster(&data, CORRECTED, BY_NUMBER).unwrap();
    assert_eq!(table, "name,key,roster_name,No\nZoë_Ng,K,Zoë Ng,3\n");
    let counts = "Added 1 student, changed 1 and left 1 as they were.\n";
    assert!(notes.ends_with(&format!("Line 2: Ada_Kign is now Ada_King.\n{counts}")), "{notes}");
    assert!(ada.rest().contains("The operator closed your connection."));
    bo.ask("history\nstandings cup", "Ada_King (");
    bo.until("2. Ada_King");

    server.crash();
    let server = data.serve("");
    log_in(&server, &keys[0]).until("Ada_King");
    let exported = data.exported();
    assert!(!exported.to_lowercase().contains("kign"), "{exported}");
    assert!(exported.contains("\nAda_King,1,0,") && exported.contains(",beatable,Ada King,1\n"));
    assert_eq!(data.count("games WHERE 'Ada_King' IN (x, o)"), 3);

    data.admin("ban Ada_King").unwrap();
    roster(&data, "Name,No\nada king,1", BY_NUMBER).unwrap();
    assert!(data.admin("bans").unwrap().starts_with("ada_king until"));
    data.admin("erase ada_king").unwrap();
    assert!(!has_bytes(&data, "king") && !has_bytes(&data, "kign"));
}

#[test]
fn a_roster_that_cannot_be_saved_changes_nothing() {
    let data = Data::new();
    let server = data.serve("");
    let (_, keys, _) = roster(&data, MISSPELT, &[]).unwrap();
    data.add_games(1, "Ada_Kign", "guest7");
    let before = data.exported();
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let refusal = roster(&data, CORRECTED, &[BY_NUMBER, &["--new-keys"]].concat()).unwrap_err();
    assert!(refusal.contains("cannot be saved"), "{refusal}");
    drop(other_program);
    server.logged("saving records again");
    log_in(&server, &keys[0]).until("Ada_Kign");
    server.stop();
    assert_eq!(data.exported(), before);
}

#[test]
fn keys_go_to_a_new_private_file_or_nothing_is_done() {
    let data = Data::new();
    let server = data.serve("");
    let file = |name: &str| data.0.path().join(name).to_str().unwrap().to_owned();
    let (first, second) = (file("first.csv"), file("second.csv"));
    let key_in =
        |file: &str| fs::read_to_string(file).unwrap().split(',').nth(4).unwrap().to_owned();

    assert_eq!(roster(&data, MISSPELT, &["--keys", &first]).unwrap().0, "");
    assert!(fs::read_to_string(&first).unwrap().starts_with("\u{feff}name,key,"));
    let old_key = key_in(&first);
    for (table, keys, complaint) in [
        ("Name\nCy", &first, "exists already"),
        ("Name\nCy", &file("no/such.csv"), "cannot make"),
        (CORRECTED, &second, "--update-by"),
    ] {
        let refusal = roster(&data, table, &["--keys", keys]).unwrap_err();
        assert!(refusal.contains(complaint), "{refusal}");
    }
    assert!(roster(&data, MISSPELT, &["--keys", &second]).unwrap().2.contains("no new keys"));
    assert!(data.count("players") == 2 && !fs::exists(&second).unwrap());

    let mut ada = log_in(&server, &key_in(&first));
    begin_exam(&mut ada);
    roster(&data, MISSPELT, &["--new-keys", "--keys", &second]).unwrap();
    assert!(ada.rest().contains("The operator closed your connection."));
    server.connect().ask(&format!("login {old_key}"), "No player has that key.");
    log_in(&server, &key_in(&second)).until("Ada_Kign");
    assert!(data.exported().contains("\nAda_Kign,0,1,"));

    for (command, start) in
        [("register", "\u{feff}name,key\ncy,"), ("newkey", "\u{feff}cy now types")]
    {
        assert_eq!(data.run("admin", &[command, "cy", "--keys", &file(command)]).unwrap(), "");
        assert!(fs::read_to_string(file(command)).unwrap().starts_with(start));
    }
}

#[test]
#[cfg(unix)]
fn only_its_owner_can_read_a_file_of_keys() {
    use std::os::unix::fs::PermissionsExt;

    let data = Data::new();
    let _server = data.serve("");
    let [table, output, keys] = ["table", "output", "keys"].map(|name| data.0.path().join(name));
    let mode = |file| fs::metadata(file).unwrap().permissions().mode() & 0o777;
    fs::write(&table, MISSPELT).unwrap();
    let [table, file] = [&table, &keys].map(|path| path.to_str().unwrap());
    for (words, expected) in [
        (&["roster", table][..], 0o600),
        (&["register", "cy"], 0o600),
        (&["newkey", "cy"], 0o600),
        (&["newkey", "cy", "--keys", file], 0o644),
    ] {
        let stdout = fs::File::create(&output).unwrap();
        stdout.set_permissions(fs::Permissions::from_mode(0o644)).unwrap();
        let mut admin = crate::support::tictactoe();
        admin.args(["admin", "--data", data.path()]).args(words).stdout(stdout);
        assert!(admin.output().unwrap().status.success());
        assert_eq!(mode(&output), expected, "{words:?}");
    }
    assert_eq!(mode(&keys), 0o600);
}

#[test]
fn a_password_is_neither_stored_nor_written_with_the_keys() {
    let data = Data::new();
    let _server = data.serve("");
    let table =
        "sourcedId,username,givenName,familyName,password\n7,ak@example.org,Ada,King,hunter2";
    let (keys, _, notes) = roster(&data, table, &[]).unwrap();
    assert!(keys.ends_with("familyName\nAda_King,K,7,ak@example.org,Ada,King\n"), "{keys}");
    assert!(notes.contains("The column \"password\" is not kept.") && !has_bytes(&data, "hunter2"));
}

#[test]
fn a_sibling_takes_no_marks_when_the_surname_is_the_first_column() {
    let data = Data::new();
    let _server = data.serve("");
    let table = |row| format!("No,Surname,First name,E-mail\n3,{row}\n");
    roster(&data, &table("Lee,Tom,tom@example.org"), &[]).unwrap();
    let refusal = roster(&data, &table("Lee,Sam,sam@example.org"), BY_NUMBER).unwrap_err();
    assert!(refusal.contains("is that of Lee_Tom"), "{refusal}");
    let (.., notes) = roster(&data, &table("Byron,Tom,byron@example.org"), BY_NUMBER).unwrap();
    assert!(notes.contains("Lee_Tom is now Byron_Tom."), "{notes}");
}
