//! A store that cannot be written while the server runs.

use std::time::Instant;

use super::{Data, REFUSAL, register};
use crate::support::PATIENCE;

#[test]
fn play_goes_on_under_a_held_write_lock_and_saving_catches_up() {
    let data = Data::new();
    let mut server = data.serve("--metrics 127.0.0.1:0");
    let metrics = server.metrics_address();
    let errors_are_zero = || {
        let text = crate::operating::request(metrics, "/metrics").rest();
        assert!(text.contains("\ntictactoe_store_dropped_games_total 0\n"));
        text.contains("\ntictactoe_store_errors_total 0\n")
    };
    let (mut x, mut o) = server.pair("1");
    data.wait_for(1, "rooms");
    assert!(errors_are_zero());

    // Nothing is waiting to be saved, so it is the probe that finds out.
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.logged("cannot save records");
    assert!(!errors_are_zero());
    server.connect().ask("register ada", REFUSAL);
    x.play_series(&mut o, 4);

    drop(other_program);
    server.logged("saving records again");
    data.wait_for(4, "games");
    register(&server, "ada");
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_loses_nothing_and_gives_out_no_key() {
    let data = Data::new();
    let server = data.serve("");
    let (mut x, mut o) = server.pair("1");
    data.wait_for(1, "rooms");

    let (mut ada, key) = register(&server, "ada");

    // Nothing has failed yet, so only waiting for the save can keep this key from her.
    server.limit_file_size(Some(0));
    ada.ask(&format!("newkey {key}"), REFUSAL);
    server.logged("cannot save records");
    server.connect().ask("register grace", REFUSAL);
    x.play_series(&mut o, 4);

    server.limit_file_size(None);
    server.logged("saving records again");
    assert_eq!(data.count("games"), 4);
    drop(server);
    super::log_in(&data.serve(""), &key);
}

#[test]
fn after_a_failed_last_save_nobody_is_told_that_their_game_is_saved() {
    let data = Data::new();
    let server = data.serve("--drain-time 0");
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let (mut x, _o) = server.pair("1");

    server.ask_to_stop();
    let last_words = x.rest();
    assert!(last_words.contains("shutting down") && !last_words.contains("saved"), "{last_words}");
    let (status, log) = server.exited();
    assert_eq!(status.code(), Some(1));
    assert!(log.last().unwrap().contains("the last changes could not be saved"), "{log:?}");
}

#[test]
fn a_ban_ends_while_saving_fails_and_nobody_plays() {
    let data = Data::new();
    let server = data.serve("");
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.logged("cannot save records");

    data.admin("ban 127.0.0.1 1s").unwrap_err();
    // Only a refused client comes, and that is no step of the hub's.
    let began = Instant::now();
    while server.dial().until("\r\n").contains("banned") {
        assert!(began.elapsed() < PATIENCE);
    }
}

#[test]
fn a_key_that_cannot_be_saved_changes_nothing_and_later_lines_wait_for_the_answer() {
    let data = Data::new();
    let server = data.serve("");
    let mut bot = server.connect();
    bot.ask("format json", "}\r\n");
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let answers = bot.ask("register ada\nhistory", "keep your record.\"}\r\n");
    assert!(answers.starts_with(r#"{"type":"error","code":"not_saving""#), "{answers}");
    assert!(data.admin("who").unwrap().starts_with("guest1 "));

    drop(other_program);
    server.logged("saving records again");
    let answers = bot.ask("register ada\nhistory", r#""type":"history""#);
    assert!(answers.starts_with(r#"{"type":"key""#) && answers.contains(r#"{"type":"ok"}"#));
    assert_eq!(data.count("players"), 1);
}
