//! Logs and metrics.

use std::net::{SocketAddr, TcpStream};

use crate::support::{Client, Server, reason_for_reset, resume_code};

pub fn request(address: SocketAddr, path: &str) -> Client {
    let mut client = Client::new(TcpStream::connect(address).unwrap());
    client.send(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"));
    client
}

#[test]
fn the_json_log_tells_the_story_and_keeps_the_secrets() {
    let server =
        Server::spawn(Server::command("--log-format json").env("RUST_LOG", "trace")).reading_log();
    let (mut x, mut o) = server.pair("join hideout");
    let help = x.ask("help", "> ");
    let code = resume_code(&help).unwrap();
    x.ask("say whisper", "> ");
    let mut x = server.connect();
    x.ask(&format!("resume {code}"), "Welcome back");
    x.beat(&mut o);

    let log = server.stop();
    let events: Vec<serde_json::Value> =
        log.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let event = |message: &str| events.iter().find(|event| event["message"] == message).unwrap();
    assert_eq!(event("connected")["level"], "INFO");
    assert_eq!(event("paired")["x"], "guest1");
    assert_eq!(event("game over")["outcome"], "x_wins");
    for secret in [code, "whisper", "hideout"] {
        assert!(!log.concat().contains(secret), "{secret} was logged");
    }
}

#[test]
fn rust_log_can_quiet_the_log() {
    let server = Server::spawn(Server::command("").env("RUST_LOG", "error")).reading_log();
    server.connect();
    assert_eq!(server.stop(), [""; 0]);
}

#[test]
fn a_slip_in_rust_log_does_not_silence_the_log() {
    for (value, is_warned_of, logs_players) in [
        ("info,", false, true),
        ("INFO ", false, true),
        ("verbose", true, true),
        ("error,verbose", true, false),
    ] {
        let server = Server::spawn(Server::command("").env("RUST_LOG", value)).reading_log();
        server.connect();
        let log = server.stop().concat();
        assert_eq!(log.contains(r#"ignoring RUST_LOG part="verbose""#), is_warned_of, "{log}");
        assert_eq!(log.contains("connected"), logs_players, "{value}: {log}");
    }
}

#[test]
fn refusals_cannot_flood_the_log() {
    let server = Server::start("--max-connections 1");
    let _player = server.connect();
    for _ in 0..300 {
        server.dial().until("The server is full.");
    }
    let logged = server.stop().iter().filter(|line| line.contains("refused")).count();
    assert!((1..30).contains(&logged), "{logged}");
}

#[test]
fn metrics_count_what_happened() {
    let mut server = Server::start("--metrics 127.0.0.1:0");
    let address = server.metrics_address();

    let (mut x, mut o) = server.pair("join hideout");
    x.beat(&mut o);
    let (cut_off, mut left_behind) = server.pair("1");
    cut_off.reset();
    left_behind.until("lost the connection");
    server.connect().ask("2\n5\nquit", "Bye.");
    let mut waiting = server.connect();
    waiting.ask("1", "q: back).");

    let metrics = request(address, "/metrics").rest();
    for line in [
        "connections 4",
        "held_seats 1",
        "waiting 1",
        "rooms 2",
        "moves_total 7",
        r#"games_total{kind="friends",outcome="x_wins"} 1"#,
        r#"games_total{kind="computer",outcome="abandoned"} 1"#,
        r#"games_total{kind="strangers",outcome="draw"} 0"#,
        r#"disconnects_total{reason="quit"} 1"#,
        &format!(r#"disconnects_total{{reason="{}"}} 1"#, reason_for_reset()),
    ] {
        assert!(metrics.contains(&format!("\ntictactoe_{line}\n")), "no {line} in {metrics}");
    }
    assert!(request(address, "/").rest().starts_with("HTTP/1.1 404"));
}

#[test]
fn silent_clients_do_not_delay_a_scrape() {
    let mut server = Server::start("--metrics 127.0.0.1:0");
    let address = server.metrics_address();
    let crowd = || (0..50).map(|_| TcpStream::connect(address).unwrap()).collect::<Vec<_>>();

    // Waiting for each of the crowd to time out would outlast the client's patience.
    let mut arrivals = None;
    let mut arrive = || arrivals = Some((crowd(), request(address, "/metrics"), crowd()));
    #[cfg(unix)]
    server.while_stopped(&mut arrive);
    #[cfg(windows)]
    arrive();
    let (_before, mut scrape, _after) = arrivals.unwrap();
    assert!(scrape.rest().ends_with("# EOF\n"));
}
