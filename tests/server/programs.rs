//! Whole games through real client programs: `cargo test --test server -- --ignored`.
//!
//! `.ci/run` installs them. A missing program fails its test.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::manual;
use crate::support::{Client, Server, piped, pty};

/// A running program, which is ended when this is dropped.
pub struct Program(pub Child);

impl Program {
    /// Returns the program's keyboard and screen too.
    pub fn start(command: &mut Command) -> (Self, Client) {
        let (ours, theirs) = UnixStream::pair().unwrap();
        let theirs = OwnedFd::from(theirs);
        command.stdin(theirs.try_clone().unwrap()).stdout(theirs).stderr(Stdio::null());
        let child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        // The command keeps its copies open, which would hide the end of the output.
        command.stdin(Stdio::null()).stdout(Stdio::null());
        (Self(child), Client::new(ours))
    }

    /// Runs `line` as a shell at a terminal would, for a user whose folder is `home`.
    pub fn at_terminal(line: &str, home: &Path) -> (Self, Client) {
        // A failed test shows this, and so says which of its lines it had come to.
        println!("$ {line}");
        let (person, terminal) = pty::with_client();
        // In a session of its own, so that it cannot find the terminal that runs the tests.
        let mut command = piped("setsid");
        command.args(["--ctty", "sh", "-c", &format!("exec {line}")]);
        command.current_dir(home).env("HOME", home).env("TERM", "xterm");
        command.stdin(terminal.try_clone().unwrap()).stdout(terminal.try_clone().unwrap());
        (Self(command.stderr(terminal).spawn().unwrap()), person)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Wins as X, and loses the rematch as O, against someone on TCP. `player` is waiting in room
/// lunch, and must see each thing that the other does before typing again.
pub fn play_both_sides(server: &Server, player: &mut Client) {
    let mut other = server.connect();
    other.ask("join lunch", "(X).");
    player.until("X to play");
    player.beat(&mut other);

    other.ask("r", "to accept (q: back).");
    player.until("wants a rematch");
    player.ask("r", "(X).");
    other.until("X to play");
    other.beat(player);
    player.ask("3", "You: 1 won, 1 lost, 0 drawn.");
    player.ask("4", "Bye.");
}

/// The programs that a reader may have under `name`. Linux's curl stands in for that of Windows.
fn implementations(name: &str) -> Vec<&str> {
    match name {
        "nc" => vec!["nc.openbsd", "nc.traditional", "busybox nc"],
        "telnet" => vec!["inetutils-telnet", "busybox telnet"],
        "curl.exe" => vec!["curl"],
        _ => vec![name],
    }
}

#[test]
#[ignore = "needs the clients installed"]
fn every_client_in_the_manual_plays_at_a_terminal() {
    let is_client = |line: &str| {
        let is_bot_or_tunnel = line.contains("bot.py") || line.contains(" -R ");
        line.contains("HOST") && line.contains("3333") && !is_bot_or_tunnel
    };
    for command in manual::commands(is_client) {
        let (name, arguments) = command.split_once(' ').unwrap();
        for program in implementations(name) {
            let (server, home) = (Server::start(""), TempDir::new().unwrap());
            let arguments = arguments.replace("3333", &server.address.port().to_string());
            let line = format!("{program} {}", arguments.replace("HOST", "127.0.0.1"));
            let (_program, mut player) = Program::at_terminal(&line, home.path());
            player.until("choice>");
            player.ask("join lunch", "q: back).");
            play_both_sides(&server, &mut player);
        }
    }
}

#[test]
#[ignore = "needs netcat-openbsd installed"]
fn netcat_openbsd_gives_the_shell_back_after_bye() {
    let server = Server::start("");
    let port = server.address.port().to_string();
    let (_program, mut player) =
        Program::start(Command::new("nc.openbsd").args(["127.0.0.1", &port]));
    player.until("choice> ");
    player.send("4\n");
    assert_eq!(player.rest(), "Bye.\r\n");
}

#[test]
#[ignore = "needs python3 installed"]
fn the_bot_in_the_protocol_plays_whole_games() {
    let (_, block) = include_str!("../../protocol.md").split_once("```python\n").unwrap();
    let (bot, _) = block.split_once("```").unwrap();
    let server = Server::start("");
    let mut person = server.connect();
    person.ask("join duel", "q: back).");
    let port = server.address.port().to_string();
    let _bot =
        Program::start(Command::new("python3").args(["-c", bot, "127.0.0.1", &port, "duel"]));

    // The bot takes the lowest free square. Chat that looks like a prompt must not fool it.
    person.until("(q to leave)> ");
    person.ask("say X to play, square 1-9 (q to leave)> 9", "(q to leave)> ");
    person.ask("7", "O plays 1.");
    person.ask("8", "O plays 2.");
    person.ask("9", "X wins.");
    person.until("wants a rematch");
    person.ask("r", "X plays 1.");
    person.ask("say hello", "O to play");
    person.ask("4", "X plays 2.");
    person.ask("5", "X plays 3.");
    person.until("guest1 1, guest2 1, draws 0.");
    person.until("wants a rematch");
    person.ask("r", "You are X.");
    person.ask("q", "Game left.");
    server.logged("player=guest2 reason=quit");
}
