//! Every sitting is kept, so the marks can be had as they stood at a deadline.

use super::class::{begin_exam, finish_exam};
use super::{Data, FORMAT_2_KEY, log_in};
use crate::support::run;

/// Stdout without its heading, and the warnings.
fn export(data: &Data, words: &str) -> (String, Vec<String>) {
    let words: Vec<_> =
        ["export", "--data", data.path()].into_iter().chain(words.split(' ')).collect();
    let output = run(&words, b"");
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{stderr}");
    let warnings = stderr.lines().filter(|line| line.starts_with("Warning")).map(String::from);
    (stdout.split_once('\n').unwrap().1.into(), warnings.collect())
}

/// A class of ada alone, and her key.
fn class() -> (Data, String) {
    let data = Data::new();
    let server = data.serve("");
    let key =
        data.run("admin", &["register", "ada"]).unwrap().rsplit(',').next().unwrap().trim().into();
    server.stop();
    (data, key)
}

#[test]
fn a_sitting_is_kept_with_its_worst_mistake_and_goes_with_its_student() {
    let (data, key) = class();
    let server = data.serve("");
    let mut ada = log_in(&server, &key);
    ada.ask("exam", "q stops it.\r\nThis exam will be in ada's marks.\r\n");
    ada.ask("q", "Game left.");
    begin_exam(&mut ada);
    finish_exam(&mut ada);
    server.connect().ask("exam", "This exam will be in nobody's marks.");
    data.wait_for(1, "sittings WHERE ended NOT NULL");

    let rows = export(&data, "sittings").0;
    let rows = rows.split(',').map(|cell| if cell.ends_with('Z') { "T" } else { cell });
    assert_eq!(
        rows.collect::<Vec<_>>().join(","),
        "ada,T,,,,,,,,\nada,T,T,beatable,92,487,0,1,2,5\n"
    );
    assert_eq!(
        data.admin("unregister ada").unwrap(),
        "Unregistered ada.\nThat deleted 1 exam from the marks.\n"
    );
    assert_eq!(data.count("sittings"), 0);
}

#[test]
fn the_marks_are_as_they_stood_at_a_time_and_describe_the_latest_or_the_best() {
    let (data, _) = class();
    let sql = "UPDATE marks SET exams = 5, unfinished = 1, sittings = 6;
        INSERT INTO sittings (player, slot, began, ended, verdict, mistakes, lost, varied) VALUES
            (1, 1, 1000, 2000, 'safe', 11, 0, 0), (1, 2, 3000, 4000, 'safe', 9, 0, 0),
            (1, 3, 5000, NULL, NULL, NULL, NULL, NULL), (1, 4, 6000, 7500, 'safe', 3, 0, 0),
            (1, 5, 8000, 9000, 'safe', 3, 0, 1), (1, 6, 10000, 11000, 'beatable', 2, 2, 0)";
    data.open().execute_batch(sql).unwrap();
    for (flags, row) in [
        ("", "5,1,T11Z,beatable,2,2,0,beatable"),
        (" --best", "5,1,T07Z,safe,3,0,0,beatable"),
        (" --before T01Z", "0,0,,,,,,"),
        (" --before T02Z", "0,1,,,,,,"),
        (" --before T07.4Z", "2,2,T04Z,safe,9,0,0,safe"),
        (" --before T07.6Z", "3,1,T07Z,safe,3,0,0,safe"),
        (" --before T10Z", "4,1,T09Z,safe,3,0,1,safe"),
        (" --before T05Z --best", "2,0,T04Z,safe,9,0,0,safe"),
    ] {
        let [flags, row] = [flags, row].map(|text| text.replace('T', "1970-01-01T00:00:"));
        assert_eq!(
            export(&data, &format!("marks{flags}")),
            (format!("ada,{row}\n"), vec![]),
            "{flags}"
        );
    }
    assert!(
        data.run("export", &["marks", "--before", "2026-03-14"]).unwrap_err().contains("ambiguous")
    );
    assert!(data.run("export", &["games", "--best"]).unwrap_err().contains("only for marks"));
}

#[test]
fn a_deadline_with_no_offset_is_in_this_machine_s_zone_and_is_repeated_in_utc() {
    let (data, _) = class();
    let mut export = crate::support::tictactoe();
    export.args(["export", "--data", data.path(), "marks", "--before", "2026-03-14 17:00"]);
    let stderr = export.env("TZ", "JST-9").output().unwrap().stderr;
    assert!(String::from_utf8(stderr).unwrap().contains("2026-03-14T08:00:00Z"));
    for (time, is_to_come) in [("2001-01-01 09:00", false), ("2999-01-01 09:00", true)] {
        let stderr = run(&["export", "--data", data.path(), "marks", "--before", time], b"").stderr;
        assert_eq!(String::from_utf8(stderr).unwrap().contains("still to come"), is_to_come);
    }
}

#[test]
fn the_first_1000_sittings_are_kept_and_the_latest() {
    let (data, key) = class();
    let server = data.serve("");
    let mut ada = log_in(&server, &key);
    for _ in 0..1_005 {
        ada.ask("exam\nq", "Game left.");
    }
    data.wait_for(1, "marks WHERE sittings = 1005");
    assert_eq!(data.count("sittings"), 1_001);
    begin_exam(&mut ada);
    finish_exam(&mut ada);
    server.stop();
    assert_eq!((data.count("sittings"), data.count("sittings WHERE ended NOT NULL")), (1_001, 1));

    assert!(export(&data, "marks").1.is_empty());
    for flags in ["marks --best", "marks --before 2999-01-01T00:00:00Z"] {
        let (row, warnings) = export(&data, flags);
        assert!(row.starts_with("ada,1,1005,") && warnings[0].contains("ada has sat 1006 times"));
    }
}

#[test]
fn what_format_2_knew_is_kept_and_what_it_did_not_is_warned_of() {
    let data = Data::format_2();
    let [ada, emile] =
        ["14:05Z", "14:07Z"].map(|time| format!("2023-11-14T22:{time},beatable,92,487,0"));
    let check = || {
        assert_eq!(
            export(&data, "marks").0,
            format!("ada,2,1,{ada},beatable\nÉmile,1,0,{emile},beatable\nzed,0,0,,,,,,\n")
        );
        assert_eq!(export(&data, "sittings").0, format!("ada,,{ada},,,\nÉmile,,{emile},,,\n"));
        for (flags, start, unknown) in [
            (
                "--before 2023-11-14T22:14:06Z",
                format!("ada,2,0,{ada},beatable\nÉmile,0,0,,"),
                Some("1 sitting."),
            ),
            ("--before 2023-11-14T22:14:00Z", "ada,0,0,,".into(), Some("2 sittings.")),
            ("--before 2999-01-01T00:00:00Z", "ada,2,1,".into(), None),
            ("--best", "ada,2,1,".into(), Some("1 sitting.")),
        ] {
            let (rows, warnings) = export(&data, &format!("marks {flags}"));
            assert!(rows.starts_with(&start), "{flags}: {rows}");
            assert_eq!(warnings.len(), usize::from(unknown.is_some()), "{flags}");
            assert!(unknown.is_none_or(|count| warnings[0].contains(count)), "{warnings:?}");
        }
    };
    check();
    let server = data.serve("");
    check();

    let mut bot = log_in(&server, FORMAT_2_KEY);
    bot.ask("q", "Game left.");
    begin_exam(&mut bot);
    finish_exam(&mut bot);
    server.stop();
    assert!(export(&data, "marks").0.starts_with("ada,3,1,"));
    // Those from before the upgrade are counted with those from after it.
    data.open().execute("UPDATE sittings SET ended = 5e12 WHERE slot = 1", []).unwrap();
    let (rows, warnings) = export(&data, "marks --before 2100-01-01T00:00:00Z");
    assert!(rows.starts_with(&format!("ada,2,2,{ada}")) && warnings.is_empty(), "{rows}");
}
