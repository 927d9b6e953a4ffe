//! The protocol, a message at a time.

use std::io::Write;

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::start;

#[test]
fn it_starts_in_json_and_stays_there() {
    let (_server, port) = start("--screen on");
    let mut bot = port.upgrade(&[]).unwrap();
    let greeting = "Welcome, guest1. Type help for names, rooms and more.";
    assert_eq!(
        [bot.next(), bot.next()],
        [json!({"type": "info", "text": greeting}), json!({"type": "menu"})]
    );
    assert_eq!(bot.ask("format text", "error")["code"], "json_only");
    assert_eq!(bot.ask("", "error")["code"], "not_on_the_menu");
    bot.ask("screen", "Screen: off. Choices: on, off.");
    bot.ask("level hard", "Level: perfect.");
}

#[test]
fn a_web_socket_plays_a_text_client() {
    let (server, port) = start("");
    let (mut ada, mut bot) = (server.connect(), port.connect());
    ada.ask("1", "q: back).");
    bot.ask("1", "start");
    for (square, reply) in [("1", "4"), ("2", "5")] {
        ada.ask(square, "(O).");
        let turn = bot.until("turn");
        bot.ask(&format!("move {reply} {}", turn["id"]), "ok");
        ada.until(&format!("O plays {reply}."));
    }
    ada.ask("3", "X wins.");
    assert_eq!(bot.until("end")["winner"], "X");
    assert_eq!((bot.ask("quit", "bye")["text"].as_str(), bot.close_code()), (Some("Bye."), 1000));
}

#[test]
fn a_message_is_never_two_commands() {
    let (server, port) = start("");
    let (mut ada, mut bot) = (server.connect(), port.connect());
    ada.ask("join lunch", "q: back).");
    bot.ask("join lunch\r\n", "ok");
    bot.ask("say a\nquit\r\x03\x15\x08\x7f\x1b[2J\tb\u{9b}", "ok");
    ada.until("[guest2] aquit[2J b\r\n");
}

#[test]
fn what_is_too_long_or_not_text_gets_its_answer() {
    let (_server, port) = start("");
    let mut bot = port.connect();
    for length in [513, 64 * 1024] {
        assert_eq!(bot.ask(&"x".repeat(length), "error")["code"], "line_too_long");
    }
    bot.ask(&format!("{:512}", "games"), "ok");
    bot.0.send(Message::binary(vec![1])).unwrap();
    assert_eq!(bot.close_code(), 1003);

    // The first is only the header of a message of 65,537 bytes.
    for (frame, code) in [
        (&b"\x81\xff\0\0\0\0\0\x01\0\x01\0\0\0\0"[..], 1009),
        (b"\x81\x81\0\0\0\0\xff", 1007),
        (b"\x81\x01q", 1002),
    ] {
        let mut bot = port.connect();
        bot.0.get_mut().write_all(frame).unwrap();
        assert_eq!(bot.close_code(), code);
    }
}

#[test]
fn a_client_s_close_is_answered() {
    let (server, port) = start("");
    let mut bot = port.connect();
    bot.0.close(None).unwrap();
    assert!(matches!(bot.0.read(), Ok(Message::Close(_))));
    server.logged("reason=end_of_input");
}

#[test]
fn the_screen_adds_a_view_and_belongs_to_the_connection() {
    let (_server, port) = start("");
    let mut page = port.connect();
    page.ask("screen on", "Screen: on.");
    let code = page.until("resume_code")["code"].clone();
    assert_eq!(page.until("view")["code"], code);
    page.send("");
    assert_eq!(page.next(), json!({"type": "ok"}));
    let key = page.ask("register ada", "key")["key"].clone();

    let mut bot = port.connect();
    bot.ask(&format!("login {}", key.as_str().unwrap()), "ok");
    bot.send("screen");
    assert_eq!(bot.next()["text"], "Screen: off. Choices: on, off.");
}

#[test]
fn a_shutdown_says_goodbye() {
    let (server, port) = start("");
    let mut bot = port.connect();
    server.ask_to_stop();
    bot.until("The server is shutting down.");
    bot.until("bye");
    assert_eq!(bot.close_code(), 1000);
    assert!(server.exited().0.success());
}

#[test]
fn a_room_that_is_opened_with_a_star_has_a_name_of_its_own() {
    let (server, port) = start("--seed 1");
    let open = || {
        let mut ada = port.connect();
        ada.ask("screen on", "view");
        ada.ask("join *", "ok");
        (ada.until("view")["permalink"]["name"].as_str().unwrap().to_owned(), ada)
    };
    let ((first, mut ada), (second, _other)) = (open(), open());
    assert!(first.len() == 12 && first != second, "{first} {second}");
    let mut bob = server.connect();
    bob.send(format!("join {first}\n"));
    ada.until("turn");
}

#[test]
fn a_view_is_sent_only_when_it_has_changed() {
    let (_server, port) = start("");
    let mut ada = port.connect();
    ada.ask("screen on", "view");
    ada.ask("nonsense", "error");
    assert_eq!(ada.ask("name ada", "view")["name"], "ada");
}
