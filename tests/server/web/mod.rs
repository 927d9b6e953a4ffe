//! The web port, through tungstenite's client. Limits that take time are tested in `src/net/web`.

mod away;
mod callers;
mod holds;
mod http;
mod messages;
mod restarts;

use tempfile::TempDir;

use crate::support::web::{WebClient, WebPort};
use crate::support::{Server, tictactoe};

fn start(flags: &str) -> (Server, WebPort) {
    let (server, port) = WebPort::open(flags);
    (server.reading_log(), port)
}

fn start_on(data: &TempDir, flags: &str) -> (Server, WebPort) {
    let mut command = Server::command(flags);
    let (server, port) =
        WebPort::of(command.args(["--web", "127.0.0.1:0", "--data"]).arg(data.path()));
    (server.reading_log(), port)
}

fn admin(data: &TempDir, words: &str) -> String {
    let mut command = tictactoe();
    let output = command.args(["admin", "--data"]).arg(data.path()).args(words.split(' ')).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// The page, and the line that brings it back.
fn page(port: &WebPort, lines: &[&str]) -> (WebClient, String) {
    let mut page = port.connect();
    let resume = format!("resume {}", page.ask("screen on", "view")["code"].as_str().unwrap());
    for line in lines {
        page.ask(line, "ok");
    }
    (page, resume)
}

fn vanish(server: &Server, client: WebClient) {
    drop(client);
    server.logged("disconnected");
}
