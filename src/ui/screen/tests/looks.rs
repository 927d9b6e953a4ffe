//! A snapshot of each state. `REWRITE=1 cargo test --lib screen` writes them anew.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use super::{Cafe, DOWN, RIGHT, Who};
use crate::hub::Disconnect;
use crate::protocol::ResumeCode;

/// Compares what `who` sees at the usual size, at a small one and at the smallest.
#[track_caller]
fn assert_looks(cafe: &mut Cafe, who: Who, name: &str) {
    assert_looks_at(cafe, who, name, &[(30, 12), (40, 16), (80, 24)]);
}

#[track_caller]
fn assert_looks_at(cafe: &mut Cafe, who: Who, name: &str, windows: &[(u32, u32)]) {
    let mut seen = String::new();
    for &(columns, rows) in windows {
        cafe.resize(who, columns, rows);
        write!(seen, "== {columns}x{rows}\n{}", cafe.seen_by(who)).unwrap();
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
    let (mut cafe, ..) = Cafe::with_a_game("join");
    let alan = cafe.arrive();
    assert_looks(&mut cafe, alan, "menu");
    for (item, name) in [("the computer", "levels"), ("a friend", "room-name"), ("Watch", "games")]
    {
        cafe.click(alan, item);
        assert_looks(&mut cafe, alan, name);
        cafe.click(alan, "Back");
    }
    cafe.press(alan, "?");
    assert_looks(&mut cafe, alan, "help");
}

#[test]
fn the_local_menu() {
    let mut cafe = Cafe::new("--hot-seat");
    let alan = cafe.arrive();
    assert_looks(&mut cafe, alan, "local-menu");
    cafe.click(alan, "Two at");
    cafe.press(alan, "14253");
    assert_looks(&mut cafe, alan, "local-result");
}

#[test]
fn waiting() {
    let mut cafe = Cafe::new("--public-ssh example.org:2222");
    let ada = cafe.arrive();
    cafe.press(ada, "join lunch\r");
    assert_looks(&mut cafe, ada, "waiting-for-a-friend");
    cafe.press(ada, "join\r");
    assert_looks(&mut cafe, ada, "waiting-for-a-stranger");
}

#[test]
fn a_game_from_its_first_move_to_the_rematch() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join");
    cafe.play([ada, grace], "15");
    cafe.press(grace, "\tgood luck\r");
    cafe.wait(Duration::from_secs(8));
    cafe.press(ada, [DOWN, RIGHT].concat());
    assert_looks_at(
        &mut cafe,
        ada,
        "playing",
        &[(30, 12), (50, 12), (38, 24), (40, 16), (60, 24), (70, 16), (200, 60), (80, 24)],
    );
    cafe.play([ada, grace], "293");
    assert_looks(&mut cafe, ada, "won");
    cafe.press(ada, "r\r");
    assert_looks(&mut cafe, ada, "asking-for-a-rematch");
    assert_looks(&mut cafe, grace, "lost-and-asked");
}

#[test]
fn a_held_seat() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.press(ada, "5");
    cafe.hub.handle_disconnect(cafe.desks[grace].session, Disconnect::Lost, cafe.now);
    assert_looks(&mut cafe, ada, "held-seat");
    cafe.wait(Duration::from_secs(60));
    assert_looks(&mut cafe, ada, "cut-short");
}

#[test]
fn watching() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join");
    cafe.play([ada, grace], "51");
    cafe.wait(Duration::from_secs(30));
    let alan = cafe.arrive();
    cafe.press(alan, "watch ada\r");
    assert_looks(&mut cafe, alan, "watching");
}

#[test]
fn an_exam() {
    let mut cafe = Cafe::new("");
    let ada = cafe.arrive();
    cafe.press(ada, "exam\r");
    let play_lowest = |cafe: &mut Cafe| {
        let board = cafe.desks[ada].screen.view.running_board()?;
        cafe.press(ada, board.free().first()?.to_string());
        Some(())
    };
    for _ in 0..6 {
        play_lowest(&mut cafe);
    }
    assert_looks(&mut cafe, ada, "exam");
    while play_lowest(&mut cafe).is_some() {}
    assert_looks(&mut cafe, ada, "exam-over");
}

#[test]
fn a_tournament() {
    let mut cafe = Cafe::new("");
    let [host, ada, grace] = [(); 3].map(|()| cafe.arrive());
    cafe.press(host, "host cup 30s\r");
    cafe.press(ada, "name ada\renter cup\r");
    cafe.press(grace, "name grace\renter cup\r");
    assert_looks(&mut cafe, host, "hosting");
    assert_looks(&mut cafe, ada, "entered");
    cafe.click(host, "Start");
    assert_looks(&mut cafe, ada, "tournament-game");
    for _ in 0..2 {
        let is_x = |who: &Who| cafe.seen_by(*who).contains("Your move");
        let players = if is_x(&ada) { [ada, grace] } else { [grace, ada] };
        cafe.play(players, "14253");
        cafe.wait(Duration::from_secs(5));
    }
    assert_looks(&mut cafe, ada, "tournament-over");
}

#[test]
fn too_small() {
    let mut cafe = Cafe::new("");
    let ada = cafe.arrive();
    assert_looks_at(&mut cafe, ada, "too-small", &[(29, 12), (80, 11), (20, 5)]);
}
