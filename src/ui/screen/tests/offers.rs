//! What the screen offers without a command, and what it shows in a small or a large window.

use std::time::Duration;

use super::{Cafe, DOWN, RIGHT, Who};

#[test]
fn words_are_chat_without_tab() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.press(ada, "\tgl\ri have 2 mins\r");
    cafe.assert_sees(grace, "[ada] i have 2 mins");
    cafe.assert_sees(ada, "[ada] i have 2 mins");
}

#[test]
fn resigning_is_offered_to_the_mover_and_asks_first() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    assert!(!cafe.seen_by(grace).contains("Resign"));
    cafe.press(ada, [DOWN, DOWN, DOWN, RIGHT, "\r\r"].concat());
    cafe.assert_sees(grace, "ada to move");
    cafe.click(ada, "Resign the game");
    cafe.assert_sees(grace, "You win");
}

#[test]
fn hint_and_undo_are_offered_against_the_computer_but_not_in_an_exam() {
    let mut cafe = Cafe::new("");
    let ada = cafe.arrive();
    cafe.press(ada, "exam\r5");
    assert!(!cafe.seen_by(ada).contains("Hint") && !cafe.seen_by(ada).contains("Undo"));
    cafe.press(ada, "q\rjoin\rc\r");
    assert!(!cafe.seen_by(ada).contains("Undo"));
    cafe.press(ada, "5");
    cafe.click(ada, "Hint");
    let seen = cafe.seen_by(ada);
    let square = seen.split_once("Hint: play ").unwrap().1.chars().next().unwrap();
    cafe.assert_sees(ada, &format!("»    {square}    «"));
    cafe.click(ada, "Undo");
    cafe.assert_sees(ada, "Taken back.");
    assert!(!cafe.seen_by(ada).contains('»'));
}

#[test]
fn a_name_is_offered_at_the_menu_and_to_a_guest_in_a_friend_s_game() {
    let mut cafe = Cafe::new("");
    let [ada, grace] = [cafe.arrive(), cafe.arrive()];
    cafe.click(ada, "Choose a name");
    cafe.press(ada, "ada\rjoin lunch\r");
    cafe.press(grace, "join lunch\r");
    assert!(!cafe.seen_by(ada).contains("Your name"));
    cafe.click(grace, "Your name");
    // The other's move does not turn the name into chat.
    cafe.press(ada, "5");
    cafe.press(grace, "4grace\r");
    cafe.assert_sees(ada, "guest2 is now 4grace.");
}

#[test]
fn a_friend_s_room_can_be_watched_from_the_menu() {
    let (mut cafe, ..) = Cafe::with_a_game("join lunch");
    let alan = cafe.arrive();
    cafe.click(alan, "Watch a game");
    cafe.click(alan, "A friend's room");
    cafe.press(alan, "lunch\r");
    cafe.assert_sees(alan, "ada to move");
}

#[test]
fn help_wraps_as_prose() {
    let (mut cafe, ada, _) = Cafe::with_a_game("join lunch");
    cafe.press(ada, "help hotseat\r");
    cafe.assert_sees(ada, "turns at this keyboard. Not during");
}

#[test]
fn the_input_line_stays_by_the_messages_in_a_large_window() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.resize(ada, 200, 60);
    cafe.press(grace, "hello\r");
    let (column, row) = cafe.place_of(ada, "[gra");
    let (caret_row, caret_column) = cafe.diff(ada).cursor_position();
    assert_eq!((usize::from(caret_column), usize::from(caret_row)), (column, row + 1));
}

#[test]
fn a_game_can_be_played_by_clicks_at_30x12() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    for (square, who) in "14253".chars().zip([ada, grace].into_iter().cycle()) {
        cafe.resize(who, 30, 12);
        cafe.click(who, &format!(" {square} "));
    }
    cafe.assert_sees(ada, "You win");
    cafe.click(ada, "Play again");
    cafe.click(grace, "Accept");
    cafe.assert_sees(grace, "Your move");
}

/// Returns a watcher, and the last to enter.
fn cup_of(cafe: &mut Cafe, entrants: usize) -> (Who, Who) {
    let host = cafe.arrive();
    cafe.press(host, "host cup\r");
    for number in 1..=entrants {
        let who = cafe.arrive();
        cafe.press(who, format!("name entrant-number{number:02}\renter cup\r"));
    }
    let watcher = cafe.arrive();
    cafe.press(watcher, "watch cup\r");
    cafe.wait(Duration::from_secs(2));
    (watcher, watcher - 1)
}

#[test]
fn standings_hide_nobody_whom_text_shows() {
    for entrants in [25, 50] {
        let mut cafe = Cafe::new("");
        let (watcher, last) = cup_of(&mut cafe, entrants);
        for number in 1..=entrants.min(40) {
            cafe.assert_sees(watcher, &format!("entrant-number{number:02}"));
        }
        cafe.press(last, "standings cup\r");
        cafe.assert_sees(last, &format!("1 entrant-number{entrants}"));
        assert!(
            !cafe.seen_by(last).contains("─ resume") && !cafe.seen_by(last).contains("\n resume")
        );

        cafe.resize(watcher, 30, 12);
        cafe.press(watcher, DOWN.repeat(entrants));
        cafe.assert_sees(watcher, &format!("entrant-number{entrants}"));
    }
}

#[test]
fn a_watcher_is_told_that_words_went_nowhere() {
    let (mut cafe, ..) = Cafe::with_a_game("join lunch");
    let alan = cafe.arrive();
    cafe.press(alan, "watch lunch\rhello there\r");
    cafe.assert_sees(alan, "That is not a command.");
}

#[test]
fn the_arrows_start_afresh_when_their_button_has_gone() {
    let mut cafe = Cafe::new("");
    let ada = cafe.arrive();
    cafe.press(ada, ["join\rc\r1", DOWN, DOWN, DOWN, DOWN, RIGHT, RIGHT, "\r"].concat());
    cafe.assert_sees(ada, "Taken back.");
    cafe.press(ada, [DOWN, "\r"].concat());
    cafe.assert_sees(ada, "played 1");
}
