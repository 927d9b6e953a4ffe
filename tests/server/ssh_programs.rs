//! The SSH port through real clients: `cargo test --test server -- --ignored`.
//!
//! Each client has a folder of its own, and sees neither the user's settings nor their agent.

use std::io::Read;
use std::process::Command;

use tempfile::TempDir;

use crate::manual;
use crate::programs::{Program, play_both_sides};
use crate::ssh::start;
use crate::support::ssh::SshPort;
use crate::support::{Server, piped};

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// `line` is separated by spaces.
    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = piped(words.next().unwrap());
        command.args(words).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("TERM", "dumb");
        command
    }

    fn openssh(&self, port: &SshPort, flags: &str) -> Command {
        let (ssh, port) = (isolated("ssh", port), port.address.port());
        self.command(&format!("{ssh} -p {port} {flags} ada@127.0.0.1"))
    }

    fn plink(&self, port: &SshPort, flags: &str) -> Command {
        let (plink, port) = (isolated("plink", port), port.address.port());
        self.command(&format!("{plink} -ssh -batch -P {port} {flags} ada@127.0.0.1"))
    }
}

/// The start of a command line on which `program` trusts `port`, and uses only its own folder.
fn isolated(program: &str, port: &SshPort) -> String {
    match program {
        "ssh" => "ssh -F none -o IdentityAgent=none -o IdentityFile=none -o IdentitiesOnly=yes \
                  -o UserKnownHostsFile=known_hosts -o GlobalKnownHostsFile=none \
                  -o StrictHostKeyChecking=accept-new"
            .to_owned(),
        "plink" => format!("env PUTTYDIR=putty plink -noagent -hostkey {}", port.fingerprint),
        _ => panic!("{program} is not known to be an SSH client"),
    }
}

#[test]
#[ignore = "needs openssh-client and putty-tools installed"]
fn every_ssh_command_in_the_manual_plays_at_a_terminal() {
    let starts_a_game = |line: &str| {
        let is_command =
            (line.starts_with("ssh ") || line.starts_with("plink ")) && line.contains("2222");
        is_command && (line.ends_with("HOST") || line.ends_with("HOST join lunch"))
    };
    for command in manual::commands(starts_a_game) {
        let (home, (_data, server, port)) = (Home::new(), start("--color off"));
        let (program, arguments) = command.split_once(' ').unwrap();
        let arguments = arguments.replace("2222", &port.address.port().to_string());
        let line =
            format!("{} {}", isolated(program, &port), arguments.replace("HOST", "127.0.0.1"));
        let (mut program, mut player) = Program::at_terminal(&line, home.0.path());
        if command.starts_with("plink ") {
            player.until("Press Return to begin session.");
            player.send("\r");
        }
        if !command.ends_with("join lunch") {
            player.until("choice> ");
            player.send("join lunch\r");
        }
        player.until("q: back).");
        play_both_sides(&server, &mut player);
        player.rest();
        assert!(program.0.wait().unwrap().success());
    }
}

/// Registers, wins a game against someone on TCP, and quits. Returns the next greeting.
fn play_and_return(server: &Server, mut command: Command) -> String {
    let (mut program, mut player) = Program::start(&mut command);
    player.until("choice> ");
    player.ask("name ada", "choice> ");
    player.ask("register", "choice> ");
    player.ask("1", "q: back).");
    let mut other = server.connect();
    other.ask("1", "(X).");
    player.beat(&mut other);
    player.ask("quit", "Bye.");
    assert_eq!(player.rest(), "\r\n");
    assert!(program.0.wait().unwrap().success());

    let (_program, mut player) = Program::start(&mut command);
    player.until("choice> ")
}

fn through_openssh(key_type: Option<&str>) {
    let home = Home::new();
    if let Some(key_type) = key_type {
        let mut keygen = home.command(&format!("ssh-keygen -t {key_type} -f key -N"));
        assert!(keygen.arg("").output().unwrap().status.success());
    }
    let identity = if key_type.is_some() { "-i key" } else { "" };
    for terminal in ["-T", "-tt"] {
        let (_data, server, port) = start("");
        let greeting =
            play_and_return(&server, home.openssh(&port, &format!("{terminal} {identity}")));
        assert_eq!(greeting.contains("Welcome back, ada."), key_type.is_some(), "{greeting}");
    }
}

#[test]
#[ignore = "needs openssh-client installed"]
fn openssh_with_no_key() {
    through_openssh(None);
}

#[test]
#[ignore = "needs openssh-client installed"]
fn openssh_with_an_ed25519_key() {
    through_openssh(Some("ed25519"));
}

#[test]
#[ignore = "needs openssh-client installed"]
fn openssh_with_an_ecdsa_key() {
    through_openssh(Some("ecdsa"));
}

#[test]
#[ignore = "needs openssh-client installed"]
fn openssh_with_an_rsa_key() {
    through_openssh(Some("rsa"));
}

/// This is what keeps the `rsa` crate's timing leak, RUSTSEC-2023-0071, out of reach.
#[test]
#[ignore = "needs openssh-client installed"]
fn an_rsa_host_key_is_refused() {
    let data = tempfile::tempdir().unwrap();
    let mut keygen = Command::new("ssh-keygen");
    keygen.args(["-t", "rsa", "-N", "", "-f"]).arg(data.path().join("ssh_host_ed25519_key"));
    assert!(keygen.output().unwrap().status.success());

    let mut command = Server::command("--ssh 127.0.0.1:0 --data");
    let mut server = command.arg(data.path()).spawn().unwrap();
    // A server that took the key would announce itself, and never end.
    let announced = server.stdout.take().unwrap().read(&mut [0]).unwrap();
    server.kill().unwrap();
    let complaint = String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap();
    assert!(announced == 0 && complaint.contains("not an ed25519 key"), "{complaint}");
}

#[cfg(feature = "screen")]
#[test]
#[ignore = "needs openssh-client installed"]
fn openssh_plays_a_game_on_the_full_screen() {
    let (home, (_data, server, port)) = (Home::new(), start("--screen on"));
    let (mut program, mut player) = Program::start(home.openssh(&port, "-tt").env("TERM", "xterm"));
    let mut emulator = crate::support::screen::Emulator::new(80, 24);
    emulator.watch(&mut player, "Play a friend");
    player.send("\x1b[B\rlunch\r");
    emulator.watch(&mut player, "Your friend connects and types: join lunch");
    let mut friend = server.connect();
    friend.ask("join lunch", "(X).");
    for (own, answer) in [("1", "4"), ("2", "5")] {
        player.send(own);
        friend.until("O to play");
        friend.ask(answer, "(X).");
    }
    player.send("3");
    emulator.watch(&mut player, "You win");
    player.send("\x03");
    emulator.receive(player.rest());
    assert!(!emulator.is_full_screen() && emulator.shows("Bye."));
    assert!(program.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs putty-tools installed"]
fn plink_with_and_without_a_key() {
    let home = Home::new();
    let mut keygen = home.command("puttygen -t ed25519 -o key.ppk --new-passphrase /dev/null");
    assert!(keygen.output().unwrap().status.success());
    for (flags, has_key) in [("-T", false), ("-t -i key.ppk", true)] {
        let (_data, server, port) = start("");
        let greeting = play_and_return(&server, home.plink(&port, flags));
        assert_eq!(greeting.contains("Welcome back, ada."), has_key, "{greeting}");
    }
}

#[test]
#[ignore = "needs openssh-client and putty-tools installed"]
fn a_client_that_is_turned_away_shows_why() {
    let (_data, server, port) = start("--max-connections 1");
    let (_only_player, home) = (server.connect(), Home::new());
    for mut command in [home.openssh(&port, ""), home.plink(&port, "")] {
        let complaint = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(complaint.contains("The server is full. Try again later."), "{complaint}");
    }
}
