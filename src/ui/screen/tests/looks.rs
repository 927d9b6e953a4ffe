//! A snapshot of each state. `REWRITE=1 cargo test --lib screen` writes them anew.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use super::{DOWN, Harness, RIGHT, Who};
use crate::hub::Disconnect;
use crate::protocol::ResumeCode;

/// Compares what `who` sees at the usual size, at a small one and at the smallest.
#[track_caller]
fn assert_looks(harness: &mut Harness, who: Who, name: &str) {
    assert_looks_at(harness, who, name, &[(30, 12), (40, 16), (80, 24)]);
}

#[track_caller]
fn assert_looks_at(harness: &mut Harness, who: Who, name: &str, windows: &[(u32, u32)]) {
    let mut seen = String::new();
    for &(columns, rows) in windows {
        harness.resize(who, columns, rows);
        write!(seen, "== {columns}x{rows}\n{}", harness.seen_by(who)).unwrap();
    }
    let is_code = |word: &&str| word.len() == 14 && ResumeCode::parse(word).is_some();
    if let Some(code) = seen.split_whitespace().find(is_code) {
        seen = seen.replace(code, "xxxx-xxxx-xxxx");
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("src/ui/screen/tests/snapshots/{name}.txt"));
    if env::var_os("REWRITE").is_some() {
        fs::write(&file, &seen).unwrap();
    }
    similar_asserts::assert_eq!(seen, fs::read_to_string(file).unwrap());
}

#[test]
fn the_menu_and_its_pages() {
    let (mut harness, ..) = Harness::with_a_game("join");
    let alan = harness.arrive();
    assert_looks(&mut harness, alan, "menu");
    for (item, name) in [("the computer", "levels"), ("a friend", "room-name"), ("Watch", "games")]
    {
        harness.click(alan, item);
        assert_looks(&mut harness, alan, name);
        harness.click(alan, "Back");
    }
    harness.press(alan, "?");
    assert_looks(&mut harness, alan, "help");
}

#[test]
fn the_local_menu() {
    let mut harness = Harness::new("--hot-seat");
    let alan = harness.arrive();
    assert_looks(&mut harness, alan, "local-menu");
    harness.click(alan, "Two at");
    harness.press(alan, "14253");
    assert_looks(&mut harness, alan, "local-result");
}

#[test]
fn waiting() {
    let mut harness = Harness::new("--public-ssh example.org:2222");
    let ada = harness.arrive();
    harness.press(ada, "join lunch\r");
    assert_looks(&mut harness, ada, "waiting-for-a-friend");
    harness.press(ada, "join\r");
    assert_looks(&mut harness, ada, "waiting-for-a-stranger");
}

#[test]
fn a_game_from_its_first_move_to_the_rematch() {
    let (mut harness, ada, grace) = Harness::with_a_game("join");
    harness.play([ada, grace], "15");
    harness.press(grace, "\tgood luck\r");
    harness.wait(Duration::from_secs(8));
    harness.press(ada, [DOWN, RIGHT].concat());
    assert_looks_at(
        &mut harness,
        ada,
        "playing",
        &[(30, 12), (50, 12), (38, 24), (40, 16), (60, 24), (70, 16), (200, 60), (80, 24)],
    );
    harness.play([ada, grace], "293");
    assert_looks(&mut harness, ada, "won");
    harness.press(ada, "r\r");
    assert_looks(&mut harness, ada, "asking-for-a-rematch");
    assert_looks(&mut harness, grace, "lost-and-asked");
}

#[test]
fn a_held_seat() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.press(ada, "5");
    harness.hub.handle_disconnect(harness.users[grace].session, Disconnect::Lost, harness.now);
    assert_looks(&mut harness, ada, "held-seat");
    harness.wait(Duration::from_secs(60));
    assert_looks(&mut harness, ada, "cut-short");
}

#[test]
fn watching() {
    let (mut harness, ada, grace) = Harness::with_a_game("join");
    harness.play([ada, grace], "51");
    harness.wait(Duration::from_secs(30));
    let alan = harness.arrive();
    harness.press(alan, "watch ada\r");
    assert_looks(&mut harness, alan, "watching");
}

#[test]
fn an_exam() {
    let mut harness = Harness::new("");
    let ada = harness.arrive();
    harness.press(ada, "exam\r");
    let play_lowest = |harness: &mut Harness| {
        let board = harness.users[ada].screen.view.running_board()?;
        harness.press(ada, board.free().first()?.to_string());
        Some(())
    };
    for _ in 0..6 {
        play_lowest(&mut harness);
    }
    assert_looks(&mut harness, ada, "exam");
    while play_lowest(&mut harness).is_some() {}
    assert_looks(&mut harness, ada, "exam-over");
}

#[test]
fn a_tournament() {
    let mut harness = Harness::new("");
    let [host, ada, grace] = [(); 3].map(|()| harness.arrive());
    harness.press(host, "host cup 30s\r");
    harness.press(ada, "name ada\renter cup\r");
    harness.press(grace, "name grace\renter cup\r");
    assert_looks(&mut harness, host, "hosting");
    assert_looks(&mut harness, ada, "entered");
    harness.click(host, "Start");
    assert_looks(&mut harness, ada, "tournament-game");
    for _ in 0..2 {
        let is_x = |who: &Who| harness.seen_by(*who).contains("Your move");
        let players = if is_x(&ada) { [ada, grace] } else { [grace, ada] };
        harness.play(players, "14253");
        harness.wait(Duration::from_secs(5));
    }
    assert_looks(&mut harness, ada, "tournament-over");
}

#[test]
fn too_small() {
    let mut harness = Harness::new("");
    let ada = harness.arrive();
    assert_looks_at(&mut harness, ada, "too-small", &[(29, 12), (80, 11), (20, 5)]);
}
