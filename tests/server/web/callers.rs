//! Who a client is taken to be, and whether it is let in.

use tempfile::TempDir;

use super::{admin, start, start_on};

const FORWARDED: &str = "x-forwarded-for";

#[test]
fn only_the_server_s_own_page_may_open_a_web_socket() {
    let (server, port) = start("--public-web https://example.org/game/");
    for (origin, host, is_welcome) in [
        ("http://den:8080", "DEN:8080", true),
        ("https://den", "den", true),
        ("https://den", "den:443", true),
        ("http://[::1]:8080", "[::1]:8080", true),
        ("https://example.org", "127.0.0.1:8080", true),
        ("http://den:8081", "den:8080", false),
        ("http://den:8080", "den", false),
        ("http://example.org", "den", false),
        ("https://example.org.evil.test", "den", false),
        ("null", "den", false),
    ] {
        let refusal = port.upgrade(&[("origin", origin), ("host", host)]).err();
        assert_eq!(refusal, (!is_welcome).then_some(403), "{origin} at {host}");
    }
    server.logged("--public-web");
}

#[test]
fn behind_a_listed_proxy_a_client_is_the_last_address_that_is_no_proxy_s() {
    let data = TempDir::new().unwrap();
    let (_server, port) = start_on(&data, "--forwarded-for 127.0.0.1,10.0.0.0/8");
    let cases: [(&[&str], &str); 7] = [
        (&["192.0.2.1"], "192.0.2.1"),
        (&["192.0.2.9, 192.0.2.2 ,10.0.0.1"], "192.0.2.2"),
        (&["192.0.2.9", "192.0.2.3:55", "10.0.0.1"], "192.0.2.3"),
        (&["made up, ::ffff:192.0.2.4"], "192.0.2.4"),
        (&["2001:db8::5"], "2001:db8::5"),
        (&["192.0.2.9, unknown"], "127.0.0.1"),
        (&[], "127.0.0.1"),
    ];
    for (lists, address) in cases {
        let headers: Vec<_> = lists.iter().map(|&list| (FORWARDED, list)).collect();
        let mut client = port.upgrade(&headers).unwrap();
        client.until("menu");
        let who = admin(&data, "who");
        assert_eq!(who.split_whitespace().collect::<Vec<_>>()[1..3], [address, "web"], "{who}");
        client.ask("quit", "bye");
    }
}

#[test]
fn a_limit_or_a_ban_is_a_bye_and_the_doors_are_counted_together() {
    let data = TempDir::new().unwrap();
    let (server, port) =
        start_on(&data, "--forwarded-for 127.0.0.1 --max-per-address 1 --max-connections 3");
    let first_object = |address| {
        let mut client = port.upgrade(&[(FORWARDED, address)]).unwrap();
        (client.next()["text"].as_str().unwrap().to_owned(), client)
    };
    let (_, mut troll) = first_object("192.0.2.1");
    let (text, mut second) = first_object("192.0.2.1");
    assert_eq!(
        (text.as_str(), second.close_code()),
        ("Too many connections from your address.", 1000)
    );
    let _others = (first_object("192.0.2.2"), server.connect());
    assert_eq!(first_object("192.0.2.3").0, "The server is full. Try again later.");

    admin(&data, "ban guest1");
    assert_eq!(troll.until("bye")["text"], "The operator closed your connection.");
    assert_eq!(first_object("192.0.2.1").0, "This address is banned.");
}

#[test]
fn the_header_from_anywhere_else_is_not_believed_and_ends_the_exemption() {
    let (server, port) = start("--max-per-address 1");
    let mut first = port.upgrade(&[(FORWARDED, "192.0.2.1")]).unwrap();
    first.until("menu");
    let mut second = port.upgrade(&[(FORWARDED, "192.0.2.2")]).unwrap();
    assert_eq!(second.next()["text"], "Too many connections from your address.");
    drop((first, second, port.connect()));
    let log = server.stop().concat();
    assert!(log.matches("--forwarded-for").count() == 1 && !log.contains("192.0.2."), "{log}");
}
