//! Starting it, and what is not a WebSocket.

use std::io::{Read, Write};

use super::start;
use crate::support::{Server, run};

#[test]
fn it_announces_its_real_port_and_a_link() {
    let (_server, port) = start("");
    assert_eq!(port.url, format!("http://{}/", port.address));
    let (server, port) = start("--public-web https://example.org/game");
    assert_eq!(port.url, "https://example.org/game/");

    server.connect().ask(
        "join lunch",
        "join lunch\r\nOr opens: https://example.org/game/#join=lunch\r\nWaiting",
    );
    let mut bot = port.connect();
    bot.ask("join supper", "Your friend connects and types: join supper");
    assert_eq!(bot.next()["text"], "Waiting in room supper (q: back).");
}

#[test]
fn a_bad_flag_says_what_would_be_right() {
    for (flag, value, expected) in [
        ("--web", "65536", "expected a port, or an address"),
        ("--public-web", "example.org", "expected the page's URL"),
        ("--forwarded-for", "all", "expected networks"),
    ] {
        let output = run(&["serve", flag, value], b"");
        assert!(String::from_utf8_lossy(&output.stderr).contains(expected), "{output:?}");
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn each_request_gets_its_status_and_makes_no_guest() {
    let (server, port) = start("");
    for (request, status) in [
        ("GET /health", "200"),
        ("HEAD /health", "200"),
        ("POST /health", "405"),
        ("GET /metrics", "404"),
        ("GET /../Cargo.toml", "404"),
        ("GET /ws", "426"),
        ("nonsense", "400"),
    ] {
        let answer = port.fetch(&format!("{request} HTTP/1.1\r\nHost: a\r\n\r\n"));
        assert!(answer.starts_with(&format!("HTTP/1.1 {status} ")), "{request}: {answer}");
    }
    assert!(port.fetch("GET /health HTTP/1.0\r\n\r\n").ends_with("\r\n\r\nok"));
    let padded = |bytes| format!("GET /health HTTP/1.1\r\nPad: {}\r\n\r\n", "x".repeat(bytes));
    assert!(port.fetch(&padded(31 * 1024)).starts_with("HTTP/1.1 200"));
    assert!(port.fetch(&padded(33 * 1024)).starts_with("HTTP/1.1 431"));
    server.dial().until("Welcome, guest1.");
}

#[test]
fn dawdlers_keep_out_no_player_and_a_class_behind_one_address_is_served_at_once() {
    let (server, port) = start("--exempt none --max-connections 2 --connect-rate 1");
    let mut sockets: Vec<_> = (0..100).map(|_| port.dial()).collect();
    for socket in &mut sockets {
        socket.write_all(b"GET /health HTTP/1.1\r\n").unwrap();
    }
    let _players = (server.connect(), port.connect());
    for mut socket in sockets.into_iter().rev().take(20) {
        let mut answer = String::new();
        socket.write_all(b"\r\n").unwrap();
        socket.read_to_string(&mut answer).unwrap();
        assert!(answer.ends_with("ok"), "{answer}");
    }
}

#[test]
fn no_cache_may_keep_the_page_or_its_scripts() {
    let (_server, port) = start("");
    for path in ["/", "/main.js", "/look.css"] {
        let answer = port.fetch(&format!("GET {path} HTTP/1.1\r\n\r\n"));
        assert!(answer.contains("\r\ncache-control: private, no-store\r\n"), "{path}");
    }
}

#[test]
fn a_proxy_that_drops_the_upgrade_is_warned_of_once() {
    let (server, port) = start("");
    // This is what nginx makes of a browser's request, unless it is told to pass the upgrade on.
    let request = "GET /ws HTTP/1.0\r\nConnection: close\r\nSec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
    for request in ["GET /ws HTTP/1.1\r\n\r\n", request, request] {
        let answer = port.fetch(request);
        assert!(answer.contains(" 426 ") && answer.contains("\r\nconnection: upgrade"), "{answer}");
    }
    let log = server.stop();
    let warnings: Vec<_> =
        log.iter().filter(|line| line.contains("not passing WebSockets")).collect();
    assert!(matches!(warnings[..], [line] if line.contains("docs/hosting.md")), "{log:?}");
}

#[test]
fn the_log_names_the_port_that_a_lost_browser_wants() {
    let (server, port) = start("");
    let mut browser = server.connect();
    browser.send("GET / HTTP/1.1\r\n");
    assert!(server.logged("wrong port").contains(&format!("web_port={}", port.address.port())));

    let server = Server::start("");
    server.connect().send("GET / HTTP/1.1\r\n");
    server.logged("wrong_protocol");
    assert!(!server.stop().concat().contains("wrong port"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_the_link_s_qr_code_in_black_on_white() {
    let (mut screen, terminal) = crate::support::pty::open();
    let mut child = Server::command("--web 127.0.0.1:0").stdout(terminal).spawn().unwrap();
    let (mut shown, mut piece) = (Vec::new(), [0; 4096]);
    while !String::from_utf8_lossy(&shown).contains('█') {
        let length = screen.read(&mut piece).unwrap();
        shown.extend(&piece[..length]);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(String::from_utf8_lossy(&shown).contains("/\r\n\x1b[38;5;16;48;5;231m    "));
}
