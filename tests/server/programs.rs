//! Whole games through real client programs: `cargo test --test server -- --ignored`.
//!
//! `.ci/run` installs them. A missing program fails its test.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};

use crate::support::{Client, Server};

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
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Plays one game as X and the rematch as O, then quits.
fn play_through(command_line: &str) {
    let server = Server::start("");
    let command_line = command_line.replace("PORT", &server.address.port().to_string());
    let mut words = command_line.split(' ');
    let (_program, mut player) = Program::start(Command::new(words.next().unwrap()).args(words));

    player.until("choice> ");
    player.ask("1", "q: back).");
    let mut other = server.connect();
    other.ask("1", "(X).");
    player.beat(&mut other);
    player.ask("r", "to accept (q: back).");
    other.ask("r", "X to play");
    other.beat(&mut player);
    player.ask("3", "You: 1 won, 1 lost, 0 drawn.");
    player.ask("4", "Bye.");
}

macro_rules! games_through {
    ($($name:ident: $command_line:literal,)*) => {$(
        #[test]
        #[ignore = "needs the program installed"]
        fn $name() {
            play_through($command_line);
        }
    )*};
}

games_through! {
    netcat_openbsd: "nc.openbsd 127.0.0.1 PORT",
    netcat_traditional: "nc.traditional 127.0.0.1 PORT",
    ncat: "ncat 127.0.0.1 PORT",
    socat: "socat - TCP:127.0.0.1:PORT",
    inetutils_telnet: "inetutils-telnet 127.0.0.1 PORT",
    busybox_telnet: "busybox telnet 127.0.0.1 PORT",
    plink_raw: "plink -raw -P PORT 127.0.0.1",
    plink_telnet: "plink -telnet -P PORT 127.0.0.1",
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
