//! Each limit: its message, and its place freed afterwards.

use std::io::{ErrorKind, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tictactoe::Config;

use crate::support::{Client, Server, resume_code};

const FULL: &str = "The server is full. Try again later.\r\n";

#[test]
fn a_long_line_is_refused_once_and_play_goes_on() {
    let server = Server::start("");
    let (mut x, mut o) = server.pair("1");
    let answer = x.ask(&"5".repeat(5_000), "> ");
    assert_eq!(answer, "That line is too long.\r\nX to play, square 1-9 (q to leave)> ");
    assert!(x.ask("board", "> ").starts_with("\r\n 1 | 2 | 3"));
    x.beat(&mut o);
}

/// Only the least time is asserted, which a slow machine cannot break.
#[test]
fn lines_and_bytes_past_the_burst_are_answered_later() {
    let server = Server::start("--exempt none --line-rate 500");
    for (input, answers) in [("3\n".repeat(300), 300), ("\0".repeat(300 * 64), 0)] {
        let start = Instant::now();
        let mut client = server.dial();
        client.send(input + "4\n");
        assert_eq!(client.rest().matches("X wins: 0").count(), answers);
        assert!(start.elapsed() >= Duration::from_millis(100 * 2));
    }
}

#[test]
fn a_full_server_refuses_until_someone_leaves() {
    let server = Server::start("--max-connections 2");
    let (mut first, _second) = (server.connect(), server.connect());
    assert_eq!(server.dial().rest(), FULL);
    first.ask("4", "Bye.");
    server.connect();
}

#[test]
fn a_held_seat_does_not_lock_its_owner_out_of_a_full_server() {
    let server = Server::start("--max-connections 2");
    let (mut x, mut o) = server.pair("join lunch");
    let help = x.ask("help", "X to play");
    x.reset();
    o.until("lost the connection");
    server.connect().ask(&format!("resume {}", resume_code(&help).unwrap()), "Welcome back");
}

#[cfg(unix)]
#[test]
fn an_open_file_limit_with_no_room_for_a_player_is_said_at_start() {
    with_open_file_limit("-n 20").logged("leaves room for no player");
}

#[test]
fn one_address_has_only_so_many_places_unless_it_is_exempt() {
    let server = Server::start("--max-per-address 1 --exempt none");
    let mut first = server.connect();
    assert_eq!(server.dial().rest(), "Too many connections from your address.\r\n");
    first.ask("4", "Bye.");
    server.connect();

    for flags in ["--max-per-address 1", "--max-per-address 0 --exempt none"] {
        Server::start(flags).pair("1");
    }
}

#[test]
fn a_silent_client_is_closed_when_idle() {
    let server = Server::start("--idle-time 50ms --max-connections 1");
    for _ in 0..2 {
        assert!(
            server.dial().rest().ends_with("choice> \r\nClosing: idle for 50 milliseconds.\r\n")
        );
    }
}

#[test]
fn a_room_takes_a_hundred_watchers() {
    let server = Server::start("");
    let _players = server.pair("join lunch");
    let mut watchers: Vec<Client> = (0..101).map(|_| server.connect()).collect();
    for watcher in &mut watchers[..100] {
        watcher.ask("watch lunch", "Watching (q: back).");
    }
    watchers[100].ask("watch lunch", "all the watchers it can take");
    watchers[0].ask("q", "choice> ");
    watchers[100].ask("watch lunch", "Watching (q: back).");
}

#[test]
fn games_lists_the_twenty_oldest() {
    let server = Server::start("");
    let _pairs: Vec<_> = (0..21).map(|_| server.pair("1")).collect();
    let answer = server.connect().ask("games", "choice> ");
    assert!(answer.starts_with("43 online, 0 waiting.\r\nguest1 (X) against guest2 (O)\r\n"));
    assert!(answer.ends_with("guest39 (X) against guest40 (O)\r\nchoice> "));
}

/// The paused clock skips the minute as soon as the server has nothing else to do.
#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_is_closed_after_a_minute() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let (done, finished) = tokio::sync::oneshot::channel();
    let client = std::thread::spawn(move || {
        let mut client = Client::new(TcpStream::connect(address).unwrap());
        let lines = "help\n".repeat(10_000);
        let error = (0..2_000).find_map(|_| client.socket.write_all(lines.as_bytes()).err());
        done.send(()).unwrap();
        error.map(|error| error.kind())
    });

    let start = tokio::time::Instant::now();
    let config = Config::from_flags(["--idle-time", "0"]).unwrap();
    tictactoe::serve(listener, config, async { finished.await.unwrap() }).await;
    assert!(matches!(
        client.join().unwrap(),
        Some(ErrorKind::ConnectionReset | ErrorKind::BrokenPipe)
    ));
    assert!(start.elapsed() >= Duration::from_secs(60));
}

#[cfg(unix)]
fn with_open_file_limit(options: &str) -> Server {
    let program = env!("CARGO_BIN_EXE_tictactoe");
    let script = format!("ulimit {options}; exec '{program}' serve --listen 127.0.0.1:0");
    Server::spawn(crate::support::piped("/bin/sh").args(["-c", &script])).reading_log()
}

#[cfg(unix)]
#[test]
fn the_open_file_limit_is_raised_and_then_respected() {
    let server = with_open_file_limit("-Sn 32; ulimit -Hn 64");
    server.logged("max_connections=32");

    let mut players: Vec<Client> = (0..32).map(|_| server.connect()).collect();
    let mut refused: Vec<Client> = (0..100).map(|_| server.dial()).collect();
    assert!(refused.iter_mut().all(|client| client.rest() == FULL));
    players[0].ask("3", "X wins: 0");
    assert!(!server.stop().iter().any(|line| line.contains("cannot accept")));
}
