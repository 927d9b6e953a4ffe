//! A named room with a page in it, across a restart.

use tempfile::TempDir;

use super::{page, start_on};
use crate::support::Client;

#[test]
fn a_game_outlasts_a_restart_and_its_seat_still_opens_only_to_her_code() {
    let data = TempDir::new().unwrap();
    let (server, port) = start_on(&data, "");
    let ((mut ada, adas), (mut bob, bobs)) =
        (page(&port, &["join lunch"]), page(&port, &["join lunch"]));
    ada.ask("5", "ok");
    server.ask_to_stop();
    bob.until("bye");
    drop((ada, bob));
    server.exited();

    let (_server, port) = start_on(&data, "");
    let _ada = page(&port, &[&adas]);
    assert_eq!(port.connect().ask("join lunch", "error")["code"], "room_held");
    assert_eq!(port.connect().ask(&bobs, "turn")["board"], "....X....");
}

#[test]
fn a_series_outlasts_restarts_between_two_games_with_its_result_and_its_offer() {
    for is_ada_back_first in [true, false] {
        let data = TempDir::new().unwrap();
        let (server, port) = start_on(&data, "");
        let mut bob = server.connect();
        bob.ask("name bob\njoin lunch", "q: back).");
        let (mut ada, adas) = page(&port, &["name ada", "join lunch"]);
        bob.ask("5", "(O).");
        ada.ask("resign", "ok");
        bob.ask("r", "to accept");
        drop(ada);
        bob.until("ada lost the connection.");
        server.ask_to_stop();
        bob.until("Your game is saved. Reconnect and type: ");
        let bobs = bob.until("\r\n");
        server.exited();
        start_on(&data, "").0.stop();

        let (server, port) = start_on(&data, "");
        let bob_returns = || -> Client {
            let mut bob = server.connect();
            bob.ask(bobs.trim(), "Welcome back, bob.\r\nbob 1, ada 0, draws 0.");
            bob.until("Waiting for ada to accept");
            bob
        };
        let early_bob = (!is_ada_back_first).then(bob_returns);
        let (mut ada, _) = page(&port, &[&adas]);
        let view = ada.until("view");
        assert_eq!(view["game"]["headline"], "bob wins");
        assert_eq!(view["now"]["choices"][0]["label"], "Accept rematch");
        ada.ask("review", "1. X 5");
        let mut bob = early_bob.unwrap_or_else(bob_returns);
        ada.ask("r", "turn");
        ada.ask("resign", "ok");
        bob.until("bob 2, ada 0, draws 0.");
    }
}

#[test]
fn a_page_outlasts_the_seat_that_a_restart_brought_back() {
    let data = TempDir::new().unwrap();
    let (server, port) = start_on(&data, "");
    let (mut ada, _) = page(&port, &["register ada"]);
    let adas = format!("resume {}", ada.ask("help", "resume_code")["code"].as_str().unwrap());
    ada.ask("join lunch", "ok");
    let (bob, bobs) = page(&port, &["name bob", "join lunch"]);
    server.ask_to_stop();
    ada.until("bye");
    drop((ada, bob));
    server.exited();

    let (_server, port) = start_on(&data, "");
    let (mut bob, _) = page(&port, &[&bobs, "q"]);
    assert_eq!(bob.ask("games", "games")["online"], 1);
    let (mut ada, _) = page(&port, &[]);
    assert_eq!(ada.ask(&adas, "news")["text"], "bob left the game. Game over.");
    assert_eq!(ada.until("view")["account"], "registered");
}

#[test]
fn a_room_with_no_page_in_it_is_not_saved_between_games() {
    let data = TempDir::new().unwrap();
    let (server, _port) = start_on(&data, "");
    let (mut x, _o) = server.pair("join lunch");
    x.ask("resign", "choice> ");
    server.ask_to_stop();
    assert!(!x.rest().contains("saved"));
    server.exited();
    start_on(&data, "").0.connect().ask("join lunch", "Waiting in room lunch");
}
