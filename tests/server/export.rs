//! `tictactoe export`, on stores that are filled with SQL and by a running server.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Output};

use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{Server, tictactoe};

const ROWS: &str = r#"
    INSERT INTO games VALUES
        (1, 0, 'friends', NULL, '-ada', 'zoë', NULL, 'draw', '1 5 9 2 8 7 3 6 4'),
        (7, 1700000000, 'tournament', '=a,"b"', '007', '@o', 'O', 'left', '5');
    INSERT INTO players VALUES (1, '-ada', x'00', 86400, '', -16, 1, 2, 3, '');
    INSERT INTO exams VALUES (1, 60, '+bot', 583, 430, 141, 12, 7);
    INSERT INTO standings VALUES (1, 'cup', 3600, 1, 'ada', 16, 7, 0, 2);
    INSERT INTO marks (player, exams, unfinished) VALUES (1, 3, 1);
    INSERT INTO sittings VALUES (1, 4, 0, 120000, 'beatable', 7, 12, 4, '1', 2, '5');
"#;
const GAMES_HEADING: &str = "id,ended,kind,tournament,x,o,winner,reason,moves";
/// Far more than a pipe holds.
const MANY: usize = 5_500;

struct Store(TempDir);

impl Store {
    fn empty() -> Self {
        let store = Self(TempDir::new().unwrap());
        store.serve().stop();
        store
    }

    fn with(sql: &str) -> Self {
        let store = Self::empty();
        store.open().execute_batch(sql).unwrap();
        store
    }

    fn with_many_games() -> Self {
        Self::with(&format!(
            "WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT {MANY})
             INSERT INTO games
             SELECT id, unixepoch(), 'friends', NULL, 'x', 'o', 'X', 'line', '1 4 2 5 3' FROM ids"
        ))
    }

    fn serve(&self) -> Server {
        Server::spawn(Server::command("--data").arg(self.0.path())).reading_log()
    }

    fn open(&self) -> Connection {
        Connection::open(self.0.path().join("tictactoe.db")).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = tictactoe();
        command.args(["export", "--data"]).arg(self.0.path()).args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn export(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// An export of the games that has been read up to its first row.
    fn begin_export(&self) -> (Child, Lines<BufReader<ChildStdout>>) {
        let mut export = self.command("games").spawn().unwrap();
        let mut lines = BufReader::new(export.stdout.take().unwrap()).lines();
        assert!(lines.nth(1).unwrap().unwrap().starts_with("1,"));
        (export, lines)
    }
}

#[track_caller]
fn assert_fails_in_one_sentence(output: &Output, expected: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.lines().count() == 1 && message.contains(expected), "{message}");
}

#[test]
fn csv_has_every_table_and_no_formula() {
    let store = Store::with(ROWS);
    let tables =
        ["games", "players", "exams", "standings", "marks"].map(|table| store.export(table));
    let expected = r#"id,ended,kind,tournament,x,o,winner,reason,moves
1,1970-01-01T00:00:00Z,friends,,'-ada,zoë,,draw,1 5 9 2 8 7 3 6 4
7,2023-11-14T22:13:20Z,tournament,"'=a,""b""",007,'@o,O,left,5
name,rating,won,lost,drawn,registered
'-ada,-16,1,2,3,1970-01-02T00:00:00Z
ended,name,games,won,drawn,lost,mistakes
1970-01-01T00:01:00Z,'+bot,583,430,141,12,7
tournament,started,rank,name,points,won,lost,drawn
cup,1970-01-01T01:00:00Z,1,ada,16,7,0,2
name,exams,unfinished,ended,verdict,mistakes,lost,varied,worst_verdict
'-ada,3,1,1970-01-01T00:02:00Z,beatable,7,12,4,beatable
"#;
    assert_eq!(tables.concat(), expected);
}

#[test]
fn excel_is_csv_after_a_byte_order_mark() {
    let store = Store::with(ROWS);
    assert_eq!(store.export("games --format excel"), format!("\u{feff}{}", store.export("games")));
}

#[test]
fn json_lines_keep_types_and_names_as_they_are() {
    let expected = r#"{"id":1,"ended":"1970-01-01T00:00:00Z","kind":"friends","tournament":null,"x":"-ada","o":"zoë","winner":null,"reason":"draw","moves":"1 5 9 2 8 7 3 6 4"}
{"id":7,"ended":"2023-11-14T22:13:20Z","kind":"tournament","tournament":"=a,\"b\"","x":"007","o":"@o","winner":"O","reason":"left","moves":"5"}
"#;
    assert_eq!(Store::with(ROWS).export("games --format jsonl"), expected);
}

#[test]
fn an_empty_table_has_only_its_heading() {
    let store = Store::empty();
    assert_eq!(store.export("games"), format!("{GAMES_HEADING}\n"));
    assert_eq!(store.export("games --format jsonl"), "");
}

#[test]
fn a_variable_stands_in_for_the_data_flag() {
    let store = Store::with(ROWS);
    let output =
        tictactoe().args(["export", "exams"]).env("TICTACTOE_DATA", store.0.path()).output();
    assert_eq!(output.unwrap().stdout, store.export("exams").as_bytes());
}

#[test]
fn a_stalled_export_holds_nothing_up_and_ends_where_the_table_did() {
    let store = Store::with_many_games();
    let server = store.serve();
    let (mut export, lines) = store.begin_export();

    let (mut x, mut o) = server.pair("join lunch");
    x.beat(&mut o);
    drop((x, o));
    server.stop();
    // This waits for every open read to end, and says whether it had to give up.
    let checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)";
    assert_eq!(store.open().query_row(checkpoint, [], |row| row.get(0)), Ok(false));

    let ids = lines.map(|line| line.unwrap().split(',').next().unwrap().parse::<usize>().unwrap());
    assert!(ids.eq(2..=MANY));
    assert!(export.wait().unwrap().success());
    assert!(store.export("games").ends_with(",friends,,guest1,guest2,X,line,1 4 2 5 3\n"));
}

#[test]
fn a_reader_who_has_seen_enough_ends_it_quietly() {
    let store = Store::with_many_games();
    let (export, lines) = store.begin_export();
    drop(lines);
    let output = export.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let store = Store::with_many_games();
    for arguments in ["games", "games --format xlsx"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = store.command(arguments).stdout(full).output().unwrap();
        assert_fails_in_one_sentence(&output, "cannot write the export");
    }
}

#[test]
fn a_workbook_that_nobody_reads_ends_quietly() {
    let store = Store::with_many_games();
    let mut export = store.command("games --format xlsx").spawn().unwrap();
    drop(export.stdout.take());
    let output = export.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_folder_without_a_store_is_explained_and_left_empty() {
    let store = Store(TempDir::new().unwrap());
    let output = store.command("games").output().unwrap();
    assert_fails_in_one_sentence(&output, store.0.path().to_str().unwrap());
    assert_eq!(fs::read_dir(store.0.path()).unwrap().count(), 0);
}

#[test]
fn a_store_that_cannot_be_read_is_explained() {
    for (sql, expected) in [
        ("PRAGMA user_version = 999", "newer"),
        ("DROP TABLE games", "cannot read the records"),
        (
            "INSERT INTO games VALUES (1, 0, '', NULL, CAST(x'ff' AS TEXT), '', NULL, '', '')",
            "cannot read the records",
        ),
    ] {
        let output = Store::with(sql).command("games").output().unwrap();
        assert_fails_in_one_sentence(&output, expected);
    }
}

/// The XML of a workbook's one sheet, and then that of its texts.
fn sheet(store: &Store, table: &str) -> Result<String, String> {
    let arguments = ["export", table, "--format", "xlsx", "--data"];
    let output = tictactoe().args(arguments).arg(store.0.path()).output().unwrap();
    if !output.status.success() {
        assert!(output.stdout.is_empty());
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    Ok(first_sheet(output.stdout))
}

pub fn first_sheet(workbook: Vec<u8>) -> String {
    let mut workbook = zip::ZipArchive::new(std::io::Cursor::new(workbook)).unwrap();
    let parts = ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"];
    parts.map(|name| std::io::read_to_string(workbook.by_name(name).unwrap()).unwrap()).concat()
}

#[test]
fn in_a_workbook_names_are_text_and_times_and_numbers_are_numbers() {
    let games = sheet(&Store::with(ROWS), "games").unwrap();
    for text in ["007", "-ada", "zoë", "=a,\"b\"", "5"] {
        assert!(games.contains(&format!("<si><t>{text}</t></si>")), "{text} in {games}");
    }
    // A spreadsheet counts days from the end of 1899.
    assert!(games.contains("<v>7</v>") && games.contains("<v>25569</v>") && !games.contains("<f>"));
    assert!(games.contains("<v>45244.9259"), "{games}");
}

#[test]
fn a_table_that_no_sheet_holds_is_refused_before_any_row_is_read() {
    let store = Store::with(
        "WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT 1 << 20)
         INSERT INTO games
         SELECT id, 0, '', NULL, CAST(x'ff' AS TEXT), '', NULL, '', '' FROM ids",
    );
    assert!(sheet(&store, "games").unwrap_err().contains("use --format csv"));
}
