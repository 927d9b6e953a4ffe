//! Seats on the web that are held for a page or for a program.

use super::{page, start, vanish};
use crate::support::web::{WebClient, WebPort};

/// A WebSocket with no page, in a game in room `lunch`, and the line that brings it back.
fn program(port: &WebPort) -> (WebClient, String) {
    let mut program = port.connect();
    let code = program.ask("join lunch", "resume_code");
    (program, format!("resume {}", code["code"].as_str().unwrap()))
}

#[test]
fn a_friend_s_seat_is_held_however_often_and_opens_only_to_her_code() {
    let (server, port) = start("");
    let mut bob = server.connect();
    bob.ask("join lunch", "q: back).");
    let (mut ada, resume) = page(&port, &["join lunch"]);
    for _ in 0..12 {
        vanish(&server, ada);
        let mut stranger = port.connect();
        assert_eq!(stranger.ask("join lunch", "error")["code"], "room_held");
        vanish(&server, stranger);
        ada = page(&port, &[&resume]).0;
    }
    let told = bob.ask("5", "Waiting for");
    assert_eq!(told.matches("Holding the game for 10 minutes").count(), 10);
    assert_eq!(ada.until("turn")["board"], "....X....");
}

#[test]
fn both_may_be_away_between_games_and_find_the_result_the_tally_and_a_wish() {
    let (server, port) = start("");
    let ((mut ada, adas), (bob, bobs)) =
        (page(&port, &["join lunch"]), page(&port, &["join lunch"]));
    ada.ask("resign", "end");
    vanish(&server, ada);
    vanish(&server, bob);
    let _bob = page(&port, &[&bobs, "r"]);
    let (mut ada, _) = page(&port, &[&adas]);
    let view = ada.until("view");
    assert_eq!(view["game"]["headline"], "guest2 wins");
    assert_eq!(view["game"]["tally"], "guest1 0, guest2 1, draws 0");
    assert_eq!(view["now"]["choices"][0]["label"], "Accept rematch");
    assert_eq!(ada.ask("r", "start")["you"], "O");
}

#[test]
fn an_opponent_with_no_page_who_wants_a_rematch_hears_that_a_program_has_moved_on() {
    for asks_first in [true, false] {
        let (server, port) = start("");
        let mut bob = server.connect();
        bob.ask("join lunch", "q: back).");
        let (ada, _) = program(&port);
        bob.ask("resign", "choice> ");
        if asks_first {
            bob.ask("r", "to accept");
        }
        vanish(&server, ada);
        bob.ask(if asks_first { "" } else { "r" }, "guest2 has moved on.");
    }
}

#[test]
fn so_does_one_who_asked_on_the_page_and_then_left_it() {
    for moves_to_nc in [true, false] {
        let (server, port) = start("");
        let (mut bob, resume) = page(&port, &["join lunch"]);
        let (ada, _) = program(&port);
        bob.ask("resign", "ok");
        bob.ask("r", "ok");
        vanish(&server, ada);
        if moves_to_nc {
            server.connect().ask(&resume, "guest2 has moved on.");
        } else {
            bob.ask("screen off", "guest2 has moved on.");
        }
    }
}

#[test]
fn a_program_is_held_for_long_only_in_a_named_room() {
    let (server, port) = start("--resume-time 20s");
    let mut bob = server.connect();
    bob.ask("1", "q: back).");
    port.connect().ask("1", "ok");
    bob.until("Holding the game for 20 seconds");
    bob.ask("q\njoin lunch", "Waiting in room");
    let (ada, resume) = program(&port);
    drop(ada);
    bob.until("Holding the game for 10 minutes");
    bob.ask("resign", "choice> ");
    port.connect().ask(&resume, "guest1 0, guest3 1, draws 0. Type r for a rematch.");

    for (flags, news) in [("--resume-time 0", "left the game."), ("--resume-time 1h", "for 1 hour")]
    {
        let (server, port) = start(flags);
        let mut bob = server.connect();
        bob.ask("join lunch", "q: back).");
        port.connect().ask("join lunch", "ok");
        bob.until(news);
    }
}

#[test]
fn with_no_resume_time_a_page_is_not_held() {
    let (server, port) = start("--resume-time 0");
    let mut ada = port.connect();
    ada.ask("screen on", "ok");
    ada.ask("join lunch", "ok");
    vanish(&server, ada);
    server.connect().ask("join lunch", "Waiting in room lunch");
}
