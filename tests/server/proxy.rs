//! `--proxy-protocol`.

use std::net::TcpStream;

use crate::support::{Client, Server};

const BINARY: &[u8] = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x7f\0\0\x01\0\x09\x0d\x05";

#[test]
fn the_header_stands_for_the_client_in_limits_and_logs() {
    let server =
        Server::start("--proxy-protocol 127.0.0.0/8 --max-per-address 1 --exempt 192.0.2.9");
    let mut first = server.dial();
    first.send([BINARY, b"3\n"].concat());
    first.until("X wins: 0");
    server.logged("peer=192.0.2.7:9");

    assert_eq!(server.dial_from("192.0.2.7").rest(), "Too many connections from your address.\r\n");
    let mut others =
        ["192.0.2.8", "192.0.2.9", "192.0.2.9"].map(|address| server.dial_from(address));
    for other in &mut others {
        other.until("Welcome");
    }
}

#[test]
fn a_connection_that_has_sent_no_header_yet_holds_a_place_but_not_the_exit() {
    let server = Server::start("--proxy-protocol 127.0.0.1 --max-connections 1");
    let _silent = server.dial();
    assert_eq!(server.dial().rest(), "The server is full. Try again later.\r\n");
    server.stop();
}

#[test]
fn a_missing_or_bad_header_closes_the_connection() {
    let server = Server::start("--proxy-protocol 127.0.0.1");
    for opening in ["name ada\n1\n2\n3\n", "PROXY TCP4 nowhere\r\n"] {
        let mut client = server.dial();
        client.send(opening);
        assert_eq!(client.rest(), "");
        assert!(server.logged("--proxy-protocol").contains("wrong_protocol"));
    }
}

#[test]
fn a_header_from_anywhere_else_closes_the_connection() {
    let server = Server::start("--proxy-protocol 192.0.2.1");
    for header in [BINARY, b"PROXY TCP4 192.0.2.7 127.0.0.1 9 3333\r\n"] {
        let mut client = server.connect();
        client.send([header, b"2\n"].concat());
        let answer = client.rest();
        assert!(!answer.contains("Bye.") && !answer.contains("to play"), "{answer}");
        server.logged("not in --proxy-protocol");
        server.logged("reason=wrong_protocol");
    }
    server.connect().ask("\r\n\r\n\r\nname ada", "You are ada.");
}

#[cfg(feature = "ssh")]
#[test]
fn a_header_from_anywhere_else_closes_an_ssh_connection_too() {
    let (_data, server, port) = crate::ssh::start("");
    for header in [BINARY, b"PROXY UNKNOWN\r\n"] {
        let mut client = Client::new(TcpStream::connect(port.address).unwrap());
        client.send(header);
        client.take(usize::MAX);
        server.logged("not in --proxy-protocol");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs haproxy installed"]
fn the_documented_haproxy_works_after_debians_defaults_in_either_version() {
    use std::net::TcpListener;
    use std::os::fd::OwnedFd;
    use std::process::{Command, Stdio};

    use crate::programs::Program;

    for option in ["send-proxy", "send-proxy-v2"] {
        let mut server = Server::start("--proxy-protocol 127.0.0.1 --metrics 127.0.0.1:0");
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("haproxy.cfg");
        let stock = std::fs::read_to_string("/etc/haproxy/haproxy.cfg").unwrap();
        let defaults = &stock[stock.find("\ndefaults").unwrap()..];
        let manual = include_str!("../../docs/operating.md");
        let example =
            manual[manual.find("listen tictactoe").unwrap()..].split("```").next().unwrap();
        let example = example
            .replace(":3333", "fd@0")
            .replace("127.0.0.1:4333", &server.address.to_string())
            .replace("9333", &server.metrics_address().port().to_string())
            .replace("send-proxy-v2", option);
        let settings = format!("global\n maxconn 10{defaults}\n{example}");
        std::fs::write(&file, settings).unwrap();

        // Handing it a socket that is listening already leaves nothing to wait for.
        let front = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(front.local_addr().unwrap()).unwrap();
        let peer = stream.local_addr().unwrap();
        let mut command = Command::new("/usr/sbin/haproxy");
        command.args(["-db", "-f"]).arg(file).stdin(OwnedFd::from(front)).stderr(Stdio::null());
        let _haproxy = Program(command.spawn().unwrap());

        Client::new(stream).ask("2\n1\n9\n7\n4", "You win.");
        // No health check has become a guest.
        assert!(server.logged(&format!("peer={peer}")).contains("player=guest1 "));
    }
}
