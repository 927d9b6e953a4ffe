//! `serve --data`.

mod admin;
mod backups;
mod bans;
mod class;
mod corrections;
mod erasing;
mod files;
mod losing;
mod restarts;
mod roster;
mod sittings;
mod trouble;
mod upgrading;

use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{Client, PATIENCE, Server, run};

const REFUSAL: &str = "Records cannot be saved right now.";
/// The key of `ada` in [`Data::format_1`].
const ADA_KEY: &str = "k7qm-2xpd-9wfa-3hbt";
/// And in [`Data::format_2`].
const FORMAT_2_KEY: &str = "tfns-5kfj-hye4-8t4j";
/// And in [`Data::format_3`].
const FORMAT_3_KEY: &str = "anvz-svjd-qvvq-sq79";

/// A data directory, which is deleted when it is dropped.
struct Data(TempDir);

impl Data {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn format_1() -> Self {
        Self::from_sql(include_str!("../../data/store-1.sql"))
    }

    fn format_2() -> Self {
        Self::from_sql(include_str!("../../data/store-2.sql"))
    }

    fn format_3() -> Self {
        Self::from_sql(include_str!("../../data/store-3.sql"))
    }

    fn from_sql(sql: &str) -> Self {
        let data = Self::new();
        data.open().execute_batch(sql).unwrap();
        data
    }

    fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("tictactoe.db")
    }

    fn serve(&self, flags: &str) -> Server {
        Server::spawn(Server::command(flags).arg("--data").arg(self.0.path())).reading_log()
    }

    /// Runs a command on this directory, and returns its stdout, or its stderr if it fails.
    fn run(&self, command: &str, arguments: &[&str]) -> Result<String, String> {
        let output = run(&[&[command, "--data", self.path()], arguments].concat(), b"");
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn admin(&self, command: &str) -> Result<String, String> {
        self.run("admin", &[command])
    }

    /// Every table, as `export` has it.
    fn exported(&self) -> String {
        let tables = ["games", "players", "exams", "standings", "marks", "sittings"];
        tables.map(|table| self.run("export", &[table]).unwrap()).concat()
    }

    /// Adds so many games between `x` and `o`.
    fn add_games(&self, count: u32, x: &str, o: &str) {
        let sql = "WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT ?)
                   INSERT INTO games SELECT NULL, 0, 'friends', NULL, ?, ?, 'X', 'left', '' FROM ids";
        self.open().execute(sql, (count, x, o)).unwrap();
    }

    fn open(&self) -> Connection {
        Connection::open(self.file()).unwrap()
    }

    fn number(&self, query: &str) -> i64 {
        self.open().query_row(query, [], |row| row.get(0)).unwrap()
    }

    fn count(&self, rows: &str) -> i64 {
        self.number(&format!("SELECT count(*) FROM {rows}"))
    }

    /// Nothing tells a player of a commit, so this watches the file.
    #[track_caller]
    fn wait_for(&self, count: i64, rows: &str) {
        let began = Instant::now();
        while self.count(rows) != count {
            assert!(began.elapsed() < PATIENCE, "{} {rows}, not {count}", self.count(rows));
            thread::yield_now();
        }
    }
}

/// A newly registered player, and their key.
fn register(server: &Server, name: &str) -> (Client, String) {
    let mut client = server.connect();
    client.ask(&format!("register {name}"), "type: login ");
    let key = client.until("\r\n").trim().to_owned();
    (client, key)
}

fn log_in(server: &Server, key: &str) -> Client {
    let mut client = server.connect();
    client.ask(&format!("login {key}"), "Welcome back");
    client
}
