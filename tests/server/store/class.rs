//! A class: `admin register`, whose marks an exam goes into, and `export marks`.

use serde_json::{Value, json};

use super::{Data, log_in, register};
use crate::support::{Client, resume_code, run};

const HEADING: &str = "name,exams,unfinished,ended,verdict,mistakes,lost,varied,worst_verdict\n";

/// The names and their keys, or the complaint.
fn enrol(data: &Data, list: &[u8]) -> Result<Vec<(String, String)>, String> {
    let output = run(&["admin", "--data", data.path(), "register"], list);
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let keys = String::from_utf8(output.stdout).unwrap();
    let rows = keys.strip_prefix("name,key\n").unwrap().lines();
    Ok(rows
        .map(|row| row.split_once(',').unwrap())
        .map(|(name, key)| (name.into(), key.into()))
        .collect())
}

/// Takes the lowest free square to the end of an exam that `bot` has begun, and returns the
/// line that follows the report.
pub fn finish_exam(bot: &mut Client) -> String {
    bot.ask("format json", "\r\n");
    loop {
        let event: Value = serde_json::from_str(&bot.until("\r\n")).unwrap();
        match event["type"].as_str().unwrap() {
            "turn" => bot.send(format!(
                "move {}\n",
                event["board"].as_str().unwrap().find('.').unwrap() + 1
            )),
            "exam" => {
                assert_eq!((&event["verdict"], &event["varied"]), (&"beatable".into(), &0.into()));
                assert_eq!(
                    event["worst_mistake"],
                    json!({"after": [1], "played": 2, "better": [5]})
                );
                return bot.until("\r\n");
            }
            _ => {}
        }
    }
}

pub fn begin_exam(bot: &mut Client) {
    bot.ask("exam", "(q to leave)> ");
}

/// The marks, with `T` for each time.
fn marks(data: &Data) -> String {
    let table = data.run("export", &["marks"]).unwrap();
    let cells = table.strip_prefix(HEADING).unwrap().split(',');
    cells.map(|cell| if cell.ends_with('Z') { "T" } else { cell }).collect::<Vec<_>>().join(",")
}

#[test]
fn a_list_is_read_as_editors_and_shells_save_it() {
    let list = "\u{feff} ada \r\n\r\nzoe\u{308}\u{a0}\r\n太郎\r-x\n\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| list.encode_utf16().flat_map(unit).collect();
    for bytes in [list.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let data = Data::new();
        let server = data.serve("");
        let keys = enrol(&data, &bytes).unwrap();
        let names: Vec<_> = keys.iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["ada", "zoë", "太郎", "'-x"]);
        // The keys were saved before they were shown.
        server.crash();
        log_in(&data.serve(""), &keys[2].1).until("太郎");
    }
}

#[test]
fn a_list_with_any_fault_registers_nobody_and_each_fault_has_its_line() {
    let data = Data::new();
    let server = data.serve("--max-registered 4");
    let (_grace, mut alan) = (register(&server, "grace"), server.connect());
    alan.ask("name alan", "You are alan.");
    let complaint =
        enrol(&data, b"ada\n\nAda Lovelace\nADA\nGrace\nalan\nguest9\nJos\xe9\na\0d\0\n")
            .unwrap_err();
    assert_eq!(
        complaint.lines().collect::<Vec<_>>(),
        [
            "tictactoe: nobody was registered.",
            "line 3: \"Ada Lovelace\" is not a name. A name is 1 to 16 letters, digits, - or _.",
            "line 4: ADA repeats line 1, or looks like it.",
            "line 5: Grace is registered already, or looks like a name that is.",
            "line 6: alan is in use by someone who is on; have them quit, or kick them.",
            "line 7: guest9 is one that the server gives out.",
            "line 8: this is not UTF-8; save the list as UTF-8.",
            "line 9: this is not UTF-8; save the list as UTF-8.",
        ]
    );
    assert!(enrol(&data, b" \n").unwrap_err().contains("there are no names"));
    assert!(enrol(&data, b"a\nb\nc\nd").unwrap_err().contains("all the registered players"));
    assert!(
        data.run("admin", &["register", "ada", "Ada Lovelace"]).unwrap_err().contains("line 2")
    );

    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(enrol(&data, b"ada").unwrap_err().contains("cannot be saved"));
    drop(other_program);
    server.logged("saving records again");
    assert_eq!((data.count("players"), marks(&data).as_str()), (1, ""));
}

#[test]
fn a_list_has_at_most_1000_names() {
    let data = Data::new();
    let _server = data.serve("");
    let list = |count| (0..count).map(|number| format!("s{number}")).collect::<Vec<_>>().join("\n");
    assert!(
        enrol(&data, list(1_001).as_bytes()).unwrap_err().contains("line 1001: a list has at most")
    );
    assert_eq!(enrol(&data, list(1_000).as_bytes()).unwrap().len(), 1_000);
}

#[test]
fn an_exam_is_in_the_marks_of_whoever_began_it_with_a_key() {
    let data = Data::new();
    let server = data.serve("");
    let keys = enrol(&data, b"zed\nBob\nada\ncy").unwrap();
    let [_, bob_key, ada_key, cy_key] = [0, 1, 2, 3].map(|row| &keys[row].1);

    // Logging in as another on the way changes nothing.
    let mut ada = log_in(&server, ada_key);
    for command in ["unregister", "newkey"] {
        ada.ask(&format!("{command} {ada_key}"), "Only the operator can do that for this name.");
    }
    begin_exam(&mut ada);
    ada.ask("q", "Game left.");
    begin_exam(&mut ada);
    ada.ask(&format!("login {bob_key}"), "(q to leave)> ");
    assert!(finish_exam(&mut ada).contains("This exam is in ada's marks."));

    // Someone who has only cy's resume code is cy, but not for her marks.
    let (mut cy, mut thief) = (log_in(&server, cy_key), server.connect());
    let code = resume_code(&cy.ask("host cup", "q: cancel).")).unwrap().to_owned();
    thief.ask(&format!("resume {code}\nq\n"), "cup was cancelled.");
    begin_exam(&mut thief);
    thief.ask(&format!("login {cy_key}"), "(q to leave)> ");
    assert!(finish_exam(&mut thief).contains("This exam is in nobody's marks. Log in first."));

    server.stop();
    data.serve("").stop();
    assert_eq!(
        marks(&data),
        "ada,1,1,T,beatable,92,487,0,beatable\nBob,0,0,,,,,,\ncy,0,0,,,,,,\nzed,0,0,,,,,,\n"
    );
}

#[test]
fn marks_go_with_the_account_and_not_to_whoever_takes_its_name() {
    let data = Data::format_1();
    assert_eq!(marks(&data), "");
    let server = data.serve("");
    let mut cy = log_in(&server, &enrol(&data, b"cy\ndi").unwrap()[0].1);
    begin_exam(&mut cy);
    data.wait_for(1, "marks WHERE unfinished = 1");
    data.admin("newkey cy").unwrap();
    assert_eq!(marks(&data), "cy,0,1,,,,,,\ndi,0,0,,,,,,\n");

    data.admin("unregister cy").unwrap();
    let (mut other, _) = register(&server, "cy");
    begin_exam(&mut other);
    assert!(finish_exam(&mut other).contains("nobody's marks. cy is not in the class."));
    assert_eq!(marks(&data), "di,0,0,,,,,,\n");
}
