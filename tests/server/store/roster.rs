//! `admin roster`. The ways in which a table can be saved are tested in `src/cli/roster`.

use std::fs;

use super::erasing::has_bytes;
use super::{Data, log_in, register};
use crate::support::run;

const NINE_B: &str = "First name;Surname;Student number;Class\n\
    Siobhán;O'Neill-Fitzgerald;00123456;9B\nAda;King;=1+1;9B\nAda;King;7;9B\n";

/// Stdout with `K` for each key, the keys, and stderr; or stderr alone.
pub fn roster(
    data: &Data,
    table: &str,
    flags: &[&str],
) -> Result<(String, Vec<String>, String), String> {
    let file = data.0.path().join("roster.csv");
    fs::write(&file, table).unwrap();
    let command = ["admin", "--data", data.path(), "roster", file.to_str().unwrap()];
    let output = run(&[&command, flags].concat(), b"");
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let keys: Vec<String> =
        stdout.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().into()).collect();
    let masked = keys.iter().fold(stdout, |text, key| text.replace(key, "K"));
    if output.status.success() { Ok((masked, keys, stderr)) } else { Err(stderr) }
}

#[test]
fn a_school_s_table_becomes_a_class_whose_marks_have_its_columns() {
    let data = Data::new();
    let server = data.serve("");
    let (table, keys, note) = roster(&data, NINE_B, &[]).unwrap();
    assert_eq!(
        table,
        "name,key,First name,Surname,Student number,Class\n\
         Siobhán_ONeill-F,K,Siobhán,O'Neill-Fitzgerald,00123456,9B\n\
         Ada_King,K,Ada,King,'=1+1,9B\nAda_King2,K,Ada,King,7,9B\n"
    );
    assert_eq!(
        note,
        "Names are made from \"First name\", \"Surname\".\nLine 4: Ada_King is taken, so this student is Ada_King2.\n"
    );
    let log = server.stop().concat();
    assert!(log.contains("Ada_King2") && !log.contains("00123456"), "{log}");

    let server = data.serve("");
    log_in(&server, &keys[2]).until("Ada_King2");
    let _taken = register(&server, "Émile");
    roster(&data, "class,Name,started\n9C,Émile,soon\n", &[]).unwrap();
    assert_eq!(
        data.run("export", &["marks"]).unwrap(),
        "name,exams,unfinished,ended,verdict,mistakes,lost,varied,worst_verdict,\
         First name,Surname,Student number,Class,roster_name,started\n\
         Ada_King,0,0,,,,,,,Ada,King,'=1+1,9B,,\nAda_King2,0,0,,,,,,,Ada,King,7,9B,,\n\
         Émile2,0,0,,,,,,,,,,9C,Émile,soon\n\
         Siobhán_ONeill-F,0,0,,,,,,,Siobhán,O'Neill-Fitzgerald,00123456,9B,,\n"
    );
    let workbook = run(&["export", "--data", data.path(), "marks", "--format", "xlsx"], b"").stdout;
    let sheet = crate::export::first_sheet(workbook);
    for text in ["00123456", "=1+1", "soon"] {
        assert!(sheet.contains(&format!("<si><t>{text}</t></si>")), "{text} in {sheet}");
    }

    assert!(has_bytes(&data, "00123456"));
    data.admin("erase Siobhán_ONeill-F").unwrap();
    assert!(!has_bytes(&data, "00123456") && !has_bytes(&data, "fitzgerald"));
}

#[test]
fn a_table_can_be_given_again_but_a_row_that_may_be_a_correction_needs_a_flag() {
    let data = Data::new();
    let server = data.serve("");
    roster(&data, NINE_B, &[]).unwrap();
    server.crash();
    let _server = data.serve("--max-registered 6");

    let (table, _, note) = roster(&data, &format!("{NINE_B}Bo;Li;8;9B"), &[]).unwrap();
    assert!(table.ends_with("Class\nBo_Li,K,Bo,Li,8,9B\n") && note.contains("Skipped 3 rows"));

    let corrected = format!("{NINE_B}Cy;Ng;9;9B\nBo;Li;80;9B\nBo;Li;8;9B");
    for (table, complaint) in [
        (corrected.clone(), "line 6: the class has a Bo_Li already;"),
        (NINE_B.replace(";7;", ";70;"), "line 4: this may be a corrected row of Ada_King2."),
        (
            NINE_B.replace("9B", "10B"),
            "line 4: this may be a corrected row of Ada_King or Ada_King2.",
        ),
        (format!("{NINE_B}Cy;Ng;9;9B\nCy;Ng;9;9B"), "line 6: this row is the same as line 5"),
        (format!("{NINE_B}Cy;Ng;9;9B\n?;;10;9B"), "line 6: the columns that names are made from"),
        ("Name\na\nb\nc".into(), "all the registered players"),
    ] {
        let refusal = roster(&data, &table, &[]).unwrap_err();
        assert!(refusal.contains(complaint), "{refusal}");
    }
    assert_eq!(data.count("players"), 4);
    let (table, ..) = roster(&data, &corrected, &["--add"]).unwrap();
    assert!(table.ends_with("Cy_Ng,K,Cy,Ng,9,9B\nBo_Li2,K,Bo,Li,80,9B\n"), "{table}");
}

#[test]
fn the_largest_table_is_taken_even_if_all_its_names_are_one() {
    let data = Data::new();
    let _server = data.serve("");
    let heading = (2..20).map(|column| format!(",{column}")).collect::<Vec<_>>().concat();
    let cells = format!(",{}", "\\".repeat(200)).repeat(18);
    let rows = (0..1_000).map(|row| format!("Ada,{row}{cells}\n")).collect::<Vec<_>>().concat();
    let (table, keys, _) = roster(&data, &format!("Name,No{heading}\n{rows}"), &[]).unwrap();
    assert!(keys.len() == 1_000 && table.contains("\nAda1000,K,Ada,999,"));
}

#[test]
fn register_says_once_that_a_table_is_for_roster() {
    let data = Data::new();
    let _server = data.serve("");
    for list in [NINE_B, "Name\nAda King\nBo Li\n"] {
        let output = run(&["admin", "--data", data.path(), "register"], list.as_bytes());
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(complaint.ends_with("admin roster FILE.\n") && complaint.lines().count() == 2);
    }
}

#[test]
fn a_key_is_not_taken_from_a_file_of_keys_a_list_or_an_announcement() {
    let data = Data::new();
    let _server = data.serve("");
    let (_, keys, _) = roster(&data, NINE_B, &[]).unwrap();
    let (key, whole) = (&keys[0], keys[0].replace('-', ""));
    let table = format!("Surname,key\nHopper,none\nTuring,login {key}\n");
    assert!(roster(&data, &table, &[]).unwrap_err().contains("3: this has a login key"));
    assert!(
        data.run("admin", &["register", &whole]).unwrap_err().contains("1: this has a login key")
    );
    assert!(data.admin(&format!("announce login {key}")).unwrap_err().contains("looks like a key"));
    assert!(data.count("players") == 3 && !has_bytes(&data, key));
}
