//! `serve --data`.

mod files;
mod restarts;
mod trouble;

use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{Client, PATIENCE, Server};

/// The key of `ada` in [`Data::format_1`].
const ADA_KEY: &str = "k7qm-2xpd-9wfa-3hbt";

/// A data directory, which is deleted when it is dropped.
struct Data(TempDir);

impl Data {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn format_1() -> Self {
        let data = Self::new();
        data.open().execute_batch(include_str!("../../data/store-1.sql")).unwrap();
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
