//! Large stores. A real server writes a few rows, and SQL makes many more like them.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::TempDir;

use crate::start_server_on;

const GAMES_IN_HISTORY: usize = 10;

/// The rows that a store is to have.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub players: u32,
    pub finished: u32,
    pub running: u32,
}

pub fn file(data: &Path) -> PathBuf {
    data.join("tictactoe.db")
}

pub fn filled(Size { players, finished, running }: Size) -> TempDir {
    let data = crate::support::folder_on_disk();
    write_models(data.path());
    let database = Connection::open(file(data.path())).unwrap();
    let sql = format!(
        "PRAGMA journal_mode = OFF;
         CREATE TEMP TABLE size AS
             SELECT {players} AS players, {finished} AS finished, {running} AS running;
         {}
         PRAGMA journal_mode = WAL;",
        include_str!("multiply.sql")
    );
    database.execute_batch(&sql).unwrap();
    // Without this, the kernel would be writing the file out during the measurement.
    File::open(file(data.path())).unwrap().sync_all().unwrap();
    data
}

/// Leaves two rated players with full histories, in the middle of another game.
fn write_models(data: &Path) {
    let server = start_server_on(data);
    let (mut x, mut o) = (server.connect(), server.connect());
    x.ask("register model_one\n1", "q: back).\r\n");
    o.ask("register model_two\n1", "(X).\r\n");
    x.until("(q to leave)> ");
    x.play_series(&mut o, GAMES_IN_HISTORY);
    x.ask("5", "(O).");

    server.ask_to_stop();
    // If both hung up before the signal arrived, there would be no game left to save.
    x.until("Your game is saved.");
    drop((x, o));
    assert!(server.exited().0.success());
}
