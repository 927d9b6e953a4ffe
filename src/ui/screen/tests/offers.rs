//! What the screen offers without a command, and what it shows in a small or a large window.

use std::time::Duration;

use super::{DOWN, Harness, RIGHT, Who};

#[test]
fn words_are_chat_without_tab() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.press(ada, "\tgl\ri have 2 mins\r");
    harness.assert_sees(grace, "[ada] i have 2 mins");
    harness.assert_sees(ada, "[ada] i have 2 mins");
}

#[test]
fn resigning_is_offered_to_the_mover_and_asks_first() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    assert!(!harness.seen_by(grace).contains("Resign"));
    harness.press(ada, [DOWN, DOWN, DOWN, RIGHT, "\r\r"].concat());
    harness.assert_sees(grace, "ada to move");
    harness.click(ada, "Resign the game");
    harness.assert_sees(grace, "You win");
}

#[test]
fn hint_and_undo_are_offered_against_the_computer_but_not_in_an_exam() {
    let mut harness = Harness::new("");
    let ada = harness.arrive();
    harness.press(ada, "exam\r5");
    assert!(!harness.seen_by(ada).contains("Hint") && !harness.seen_by(ada).contains("Undo"));
    harness.press(ada, "q\rjoin\rc\r");
    assert!(!harness.seen_by(ada).contains("Undo"));
    harness.press(ada, "5");
    harness.click(ada, "Hint");
    let seen = harness.seen_by(ada);
    let square = seen.split_once("Hint: play ").unwrap().1.chars().next().unwrap();
    harness.assert_sees(ada, &format!("»    {square}    «"));
    harness.click(ada, "Undo");
    harness.assert_sees(ada, "Taken back.");
    assert!(!harness.seen_by(ada).contains('»'));
}

#[test]
fn a_name_is_offered_at_the_menu_and_to_a_guest_in_a_friend_s_game() {
    let mut harness = Harness::new("");
    let [ada, grace] = [harness.arrive(), harness.arrive()];
    harness.click(ada, "Choose a name");
    harness.press(ada, "ada\rjoin lunch\r");
    harness.press(grace, "join lunch\r");
    assert!(!harness.seen_by(ada).contains("Your name"));
    harness.click(grace, "Your name");
    // The other's move does not turn the name into chat.
    harness.press(ada, "5");
    harness.press(grace, "4grace\r");
    harness.assert_sees(ada, "guest2 is now 4grace.");
}

#[test]
fn a_friend_s_room_can_be_watched_from_the_menu() {
    let (mut harness, ..) = Harness::with_a_game("join lunch");
    let alan = harness.arrive();
    harness.click(alan, "Watch a game");
    harness.click(alan, "A friend's room");
    harness.press(alan, "lunch\r");
    harness.assert_sees(alan, "ada to move");
}

#[test]
fn help_wraps_as_prose() {
    let (mut harness, ada, _) = Harness::with_a_game("join lunch");
    harness.press(ada, "help hotseat\r");
    harness.assert_sees(ada, "turns at this keyboard. Not during");
}

#[test]
fn the_input_line_stays_by_the_messages_in_a_large_window() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.resize(ada, 200, 60);
    harness.press(grace, "hello\r");
    let (column, row) = harness.place_of(ada, "[gra");
    let (caret_row, caret_column) = harness.emulator(ada).cursor_position();
    assert_eq!((usize::from(caret_column), usize::from(caret_row)), (column, row + 1));
}

#[test]
fn a_game_can_be_played_by_clicks_at_30x12() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    for (square, who) in "14253".chars().zip([ada, grace].into_iter().cycle()) {
        harness.resize(who, 30, 12);
        harness.click(who, &format!(" {square} "));
    }
    harness.assert_sees(ada, "You win");
    harness.click(ada, "Play again");
    harness.click(grace, "Accept");
    harness.assert_sees(grace, "Your move");
}

/// Returns a watcher, and the last to enter.
fn cup_of(harness: &mut Harness, entrants: usize) -> (Who, Who) {
    let host = harness.arrive();
    harness.press(host, "host cup\r");
    for number in 1..=entrants {
        let who = harness.arrive();
        harness.press(who, format!("name entrant-number{number:02}\renter cup\r"));
    }
    let watcher = harness.arrive();
    harness.press(watcher, "watch cup\r");
    harness.wait(Duration::from_secs(2));
    (watcher, watcher - 1)
}

#[test]
fn standings_hide_nobody_whom_text_shows() {
    for entrants in [25, 50] {
        let mut harness = Harness::new("");
        let (watcher, last) = cup_of(&mut harness, entrants);
        for number in 1..=entrants.min(40) {
            harness.assert_sees(watcher, &format!("entrant-number{number:02}"));
        }
        harness.press(last, "standings cup\r");
        harness.assert_sees(last, &format!("1 entrant-number{entrants}"));
        assert!(
            !harness.seen_by(last).contains("─ resume")
                && !harness.seen_by(last).contains("\n resume")
        );

        harness.resize(watcher, 30, 12);
        harness.press(watcher, DOWN.repeat(entrants));
        harness.assert_sees(watcher, &format!("entrant-number{entrants}"));
    }
}

#[test]
fn a_watcher_is_told_that_words_went_nowhere() {
    let (mut harness, ..) = Harness::with_a_game("join lunch");
    let alan = harness.arrive();
    harness.press(alan, "watch lunch\rhello there\r");
    harness.assert_sees(alan, "That is not a command.");
}

#[test]
fn the_arrows_start_afresh_when_their_button_has_gone() {
    let mut harness = Harness::new("");
    let ada = harness.arrive();
    harness.press(ada, ["join\rc\r1", DOWN, DOWN, DOWN, DOWN, RIGHT, RIGHT, "\r"].concat());
    harness.assert_sees(ada, "Taken back.");
    harness.press(ada, [DOWN, "\r"].concat());
    harness.assert_sees(ada, "played 1");
}
