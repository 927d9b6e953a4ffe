//! Sockets that drop, or die unnoticed.

use tempfile::TempDir;

use super::{start, start_on};
use crate::support::Server;
use crate::support::web::{WebClient, WebPort};

/// The page, and the line that brings it back.
fn page(port: &WebPort, lines: &[&str]) -> (WebClient, String) {
    let mut page = port.connect();
    let resume = format!("resume {}", page.ask("screen on", "view")["code"].as_str().unwrap());
    for line in lines {
        page.ask(line, "ok");
    }
    (page, resume)
}

fn vanish(server: &Server, client: WebClient) {
    drop(client);
    server.logged("disconnected");
}

#[test]
fn a_page_s_code_takes_over_from_its_ghost_wherever_that_is() {
    let (server, port) = start("");
    let _game = server.pair("join supper");
    for (line, heading, has_game) in [
        ("score", "What will it be?", false),
        ("join lunch", "Send this link to your friend", false),
        ("watch supper", "Watching", true),
        ("2", "", true),
    ] {
        let (mut ghost, resume) = page(&port, &["name ada", line]);
        let (mut ada, _) = page(&port, &[&resume]);
        let view = ada.until("view");
        assert_eq!(
            (&view["name"], &view["offers"]["now"]["heading"]),
            (&"ada".into(), &heading.into())
        );
        assert_eq!(view["game"].is_object(), has_game);
        ghost.until("Your game was resumed from another connection.");
        ada.ask("quit", "bye");
    }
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
    assert_eq!(view["game"]["headline"]["text"], "guest2 wins");
    assert_eq!(view["game"]["tally"], "guest1 0, guest2 1, draws 0");
    assert_eq!(view["offers"]["now"]["choices"][0]["label"], "Accept rematch");
    assert_eq!(ada.ask("r", "start")["you"], "O");
}

#[test]
fn an_opponent_with_no_page_who_wants_a_rematch_hears_that_she_has_moved_on() {
    for asks_first in [true, false] {
        let (server, port) = start("");
        let mut bob = server.connect();
        bob.ask("join lunch", "q: back).");
        let (ada, _) = page(&port, &["join lunch"]);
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
        let (ada, _) = page(&port, &["join lunch"]);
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
fn nothing_else_is_held_for_longer() {
    let (server, port) = start("--resume-time 20s");
    let (solo, resume) = page(&port, &["2"]);
    vanish(&server, solo);
    assert_eq!(port.connect().ask(&resume, "error")["code"], "wrong_code");
    let mut bob = server.connect();
    bob.ask("1", "q: back).");
    drop(page(&port, &["1"]));
    bob.until("Holding the game for 20 seconds");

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
fn an_address_may_leave_only_so_many_rooms_empty() {
    let (server, port) = start("--exempt none --max-per-address 4");
    let resumes = ["a", "b", "c"].map(|room| {
        let join = format!("join {room}");
        let ((x, resume), (o, _)) = (page(&port, &[&join]), page(&port, &[&join]));
        vanish(&server, x);
        vanish(&server, o);
        resume
    });
    let _second = page(&port, &[&resumes[1]]);
    assert_eq!(port.connect().ask(&resumes[2], "error")["code"], "wrong_code");
}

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
fn two_strangers_are_not_left_waiting_for_a_block_that_has_ended() {
    let (server, port) = start("--wait 1h");
    let mut bob = server.connect();
    bob.ask("1", "q: back).");
    let (_ghost, resume) = page(&port, &["1", "block", "q", "1"]);
    bob.until("Enter for the menu> ");
    bob.ask("join", "q: back).");
    // This is what the page does for someone who was waiting.
    let (_ada, _) = page(&port, &[&resume, "join"]);
    bob.until("Playing guest2.");
}
