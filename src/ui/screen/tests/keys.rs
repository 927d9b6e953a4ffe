//! What keys and clicks do, and what they must not.

use std::time::Duration;

use super::{DOWN, Harness, LEFT, MOMENT, PAGE_UP, RIGHT, UP};
use crate::protocol::admin::AdminCommand;

#[test]
fn the_mouse_alone_gets_from_the_menu_to_a_rematch() {
    let mut harness = Harness::new("");
    let [ada, grace] = [harness.arrive(), harness.arrive()];
    harness.click(ada, "Play a stranger");
    harness.click(grace, "Play a stranger");
    for (square, who) in
        [" 1 ", " 4 ", " 2 ", " 5 ", " 3 "].into_iter().zip([ada, grace].into_iter().cycle())
    {
        harness.click(who, &format!("   {square}   "));
    }
    harness.assert_sees(ada, "You win");
    harness.assert_sees(grace, "guest1 wins");
    harness.click(ada, "Play again");
    harness.click(grace, "Accept");
    harness.assert_sees(grace, "Your move");
}

#[test]
fn the_arrows_and_enter_alone_do_too() {
    let mut harness = Harness::new("");
    let ada = harness.arrive();
    harness.press(ada, [DOWN, DOWN, "\r", DOWN, DOWN, "\r"].concat());
    assert_eq!(
        harness.users[ada].screen.view.settings().level,
        crate::game::computer::Level::Perfect
    );
    // The first arrow shows the cursor, on a free square.
    while harness.seen_by(ada).contains("Your move") {
        harness.press(ada, [UP, " "].concat());
    }
    harness.assert_sees(ada, "The computer wins");
    harness.press(ada, [RIGHT, "\r"].concat());
    harness.assert_sees(ada, "Your move");
}

#[test]
fn a_digit_and_enter_from_habit_neither_quit_nor_start_a_game() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.press(ada, [UP, "1\r"].concat());
    harness.play([grace, ada], "425");
    harness.press(ada, "3\r");
    for who in [ada, grace] {
        let before = harness.seen_by(who);
        harness.press(who, "4\r1\r2\r\r ");
        assert_eq!(harness.seen_by(who), before);
    }
    // The same goes for a game that the other cuts short, and for the menu.
    harness.press(ada, "r\r");
    harness.press(grace, "r\rq\r");
    harness.press(ada, "4\r4\r");
    harness.assert_sees(ada, "grace left the game.");
    harness.press(grace, "4\r2\r");
    harness.assert_sees(grace, "What will it be?");
}

#[test]
fn the_second_half_of_a_double_click_plays_nothing() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    let place = harness.place_of(grace, "  5  ");
    harness.click_at(grace, place);
    harness.press(ada, "1");
    harness.click_at(grace, place);
    harness.assert_sees(grace, "Your move");
}

#[test]
fn pasted_text_goes_to_the_line_and_plays_nothing() {
    let (mut harness, ada, _) = Harness::with_a_game("join lunch");
    harness.press(ada, "\x1b[200~5\r\nq\r\t\x1b[31mé\x07\x1b[201~");
    harness.assert_sees(ada, "> 5 q  é\n");
    harness.assert_sees(ada, "Your move");
    harness.press(ada, format!("\x15\x1b[200~{}\x1b[201~", "x".repeat(600)));
    assert_eq!(harness.seen_by(ada).matches("That line is too long.").count(), 1);
}

#[test]
fn the_line_can_be_edited() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.press(
        ada,
        ["one two tree\x17thre", LEFT, LEFT, "\x7fh\x1b[Fe\x1b[H\x1b[3~0\x04\t 4\r"].concat(),
    );
    harness.assert_sees(grace, "[ada] 0ne two three 4");
    harness.assert_sees(ada, "[ada] 0ne two three 4");
}

#[test]
fn an_older_terminal_can_click_and_use_its_keypad() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    let (column, row) = harness.place_of(ada, "  5  ");
    let [column, row] = [column, row].map(|place| u8::try_from(place + 33).unwrap());
    harness.press(ada, [0x1b, b'[', b'M', b' ', column, row]);
    harness.assert_sees(grace, "played 5");
    harness.press(grace, "\x1bOy");
    harness.assert_sees(ada, "played 9");
}

#[test]
fn every_row_of_chat_says_whose_it_is() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.resize(grace, 40, 16);
    harness.press(ada, format!("\thi{}Bye.\r", " ".repeat(31)));
    harness.assert_sees(grace, " [ada] hi\n [ada] Bye.\n");
}

#[test]
fn a_long_answer_is_shown_from_its_start_and_scrolls() {
    let mut harness = Harness::new("");
    let ada = harness.arrive();
    harness.press(ada, "?");
    harness.assert_sees(ada, "Play a square with its digit");
    harness.press(ada, "\x1b[<65;9;9M".repeat(20));
    harness.assert_sees(ada, "help tournaments");
    harness.press(ada, PAGE_UP.repeat(9));
    harness.assert_sees(ada, "Welcome, guest1.");
}

#[test]
fn a_key_frees_the_mouse_and_outlasts_the_screen_but_not_a_logout() {
    for (last_keys, is_kept) in [("x\x15\x03", true), ("logout\r\x03", false)] {
        let mut harness = Harness::new("");
        let ada = harness.arrive();
        harness.press(ada, "register ada\r");
        assert_eq!(harness.emulator(ada).mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        harness.press(ada, LEFT);
        assert_ne!(harness.emulator(ada).mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        harness.press(ada, last_keys);
        assert_eq!(
            harness.seen_by(ada).contains("type: login "),
            is_kept,
            "{}",
            harness.seen_by(ada)
        );
    }
}

#[test]
fn however_it_ends_the_terminal_is_given_back_with_the_last_lines() {
    type Way = fn(&mut Harness);
    let kick = |harness: &mut Harness| {
        _ = harness.hub.handle_admin(AdminCommand::parse(b"kick ada").unwrap(), harness.now);
    };
    let ways: [(Way, &str); 7] = [
        (|harness| harness.press(0, "quit\r"), "Bye."),
        (|harness| harness.press(0, "\x03"), "Bye."),
        (|harness| harness.press(0, "\x1b[200~endless\x03"), "Bye."),
        (|harness| harness.press(0, "screen off\r"), " 7 | 8 | 9\nScreen: off.\nX to play"),
        (|harness| harness.press(0, "format json\r"), r#"{"type":"start""#),
        (kick, "The operator closed your connection."),
        (|harness| harness.hub.handle_stop(harness.now), "The server is shutting down.\nBye."),
    ];
    for (end, last_lines) in ways {
        let (mut harness, ada, _) = Harness::with_a_game("join lunch");
        assert!(harness.emulator(ada).alternate_screen());
        end(&mut harness);
        harness.wait(MOMENT);
        harness.assert_terminal_is_as_found(ada);
        harness.assert_sees(ada, last_lines);
    }
}

#[test]
fn it_can_be_switched_on_in_the_middle_of_a_game() {
    let (mut harness, ada, grace) = Harness::with_a_game("join");
    harness.press(grace, "screen off\r");
    harness.press(ada, "5");
    harness.wait(Duration::from_secs(20));
    harness.press(grace, "screen on\r");
    for text in ["Screen: on.", "played 5", "1:40", "Your move"] {
        harness.assert_sees(grace, text);
    }
}

#[test]
fn a_login_leaves_the_screen_as_it_is_unless_the_account_has_chosen() {
    let mut harness = Harness::new("");
    let [ada, other] = [harness.arrive(), harness.arrive()];
    harness.press(ada, "screen off\rregister ada\r");
    let seen = harness.seen_by(ada);
    let login = seen.split("type: ").nth(1).unwrap().lines().next().unwrap();
    harness.press(other, format!("{login}\r"));
    harness.assert_terminal_is_as_found(other);

    let mut view = super::FullScreen::new(harness.program, harness.now);
    for (screen, is_on) in [(None, false), (Some(crate::protocol::Switch::On), true), (None, true)]
    {
        let settings = crate::protocol::Settings { screen, ..Default::default() };
        let event = crate::protocol::Event::Settings(settings);
        view.write(&event, &mut harness.users[ada].dialect, harness.now, &mut String::new());
        assert_eq!(view.is_on(), is_on);
    }
}

#[test]
fn an_idle_screen_is_sent_nothing_but_its_clock() {
    let (mut harness, ada, _) = Harness::with_a_game("join");
    let alan = harness.arrive();
    harness.press(alan, "\x1b[<35;9;9M".repeat(100));
    let before = [ada, alan].map(|who| harness.users[who].sent.len());
    for _ in 0..100 {
        harness.wait(Duration::from_millis(100));
    }
    harness.assert_sees(ada, "1:50");
    assert_eq!(harness.users[ada].sent[before[0]..].matches("\x1b[?25h").count(), 10);
    assert!(harness.users[ada].sent.len() - before[0] < 10 * 60);
    assert_eq!(harness.users[alan].sent.len(), before[1]);
}

#[test]
fn a_flood_of_resizes_gets_30_frames_a_second_at_most_and_fewer_if_they_are_large() {
    for (rows, most_frames) in [(16, 300), (60, 150)] {
        let mut harness = Harness::new("");
        let ada = harness.arrive();
        for step in 0..10_000 {
            harness.users[ada].window = (rows * 4 + step, rows);
            harness.wait(Duration::from_millis(1));
        }
        let frames = harness.users[ada].sent.matches("\x1b[2J").count();
        assert!((most_frames / 2..=most_frames).contains(&frames), "{frames}");
    }
}

#[test]
fn the_bell_rings_for_the_other_s_move_and_color_can_be_off() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.press(grace, "bell on\rcolor off\r");
    harness.users[grace].sent.clear();
    harness.play([ada, grace], "14");
    let sent = &harness.users[grace].sent;
    assert_eq!(sent.matches('\x07').count(), 1);
    assert!(!sent.contains(";31m") && !sent.contains(";36m"), "{sent:?}");
    assert!(harness.users[ada].sent.contains(";31m"));
}

#[test]
fn the_winning_line_is_inverted() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    let places = ["  1  ", "  3  ", "  4  "].map(|square| harness.place_of(ada, square));
    harness.play([ada, grace], "14253");
    let is_inverted = |(column, row): (usize, usize)| {
        harness
            .emulator(ada)
            .cell(row.try_into().unwrap(), column.try_into().unwrap())
            .unwrap()
            .inverse()
    };
    assert_eq!(places.map(is_inverted), [true, true, false]);
}

#[test]
fn chat_neither_moves_a_scrolled_pane_nor_pushes_out_a_key() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.press(ada, format!("resign\rregister\r{}", PAGE_UP.repeat(3)));
    harness.press(grace, "\thello\r");
    harness.assert_sees(ada, "Welcome, guest1.");
    for _ in 0..50 {
        harness.press(grace, format!("\t{}\r", "x".repeat(400)));
        harness.wait(Duration::from_secs(1));
    }
    harness.press(ada, "\x03");
    harness.assert_sees(ada, "type: login ");
}

#[test]
fn someone_who_is_closed_for_idling_is_left_their_code() {
    let (mut harness, ada, _) = Harness::with_a_game("join lunch");
    harness.wait(Duration::from_secs(30 * 60));
    harness.assert_terminal_is_as_found(ada);
    harness.assert_sees(ada, "reconnect and type: resume ");
}

#[test]
fn the_prompt_for_a_room_still_takes_what_can_only_be_a_command() {
    for (line, result) in [
        ("top", "Waiting in room top"),
        ("42", "Waiting in room 42"),
        ("join lunch", "Waiting in room lunch"),
        ("q", "Play a stranger"),
        ("quit", "Bye."),
    ] {
        let mut harness = Harness::new("");
        let ada = harness.arrive();
        harness.press(ada, format!("{DOWN}\r{line}\r"));
        harness.assert_sees(ada, result);
    }
}

#[test]
fn the_lf_of_the_line_that_switches_it_on_picks_nothing() {
    let mut harness = Harness::new("");
    let ada = harness.arrive();
    harness.press(ada, "screen off\r\nscreen on\r\n");
    harness.assert_sees(ada, "Play a stranger");
}

#[test]
fn neither_one_click_nor_a_key_in_a_window_that_is_too_small_spoils_a_game() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    harness.click(ada, "Leave");
    harness.click(ada, "Stay");
    harness.resize(ada, 29, 15);
    harness.press(ada, "5");
    harness.assert_sees(grace, "ada to move");
    harness.resize(ada, 80, 24);
    harness.click(ada, "Leave");
    harness.click(ada, "Leave the game");
    harness.assert_sees(grace, "ada left the game.");
}

#[test]
fn the_code_stays_in_sight_and_is_not_left_behind_once_it_has_ended() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    for _ in 0..20 {
        harness.press(grace, "\thello\r");
        harness.wait(Duration::from_secs(1));
    }
    harness.assert_sees(ada, "resume ");
    harness.play([ada, grace], "14253");
    harness.assert_sees(ada, "resume ");
    harness.wait(Duration::from_secs(30 * 60));
    harness.assert_sees(ada, "Closing: idle");
    assert!(!harness.seen_by(ada).contains("resume "));
}

#[test]
fn a_key_is_not_sent_as_chat_with_or_without_say() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    for slip in ["logn k7qm-2xpd-9wfa-3hbt", "say k7qm 2xpd 9wfa 3hbt", "\tk7qm2xpd9wfa3hbt"] {
        harness.press(ada, format!("{slip}\r"));
        harness.assert_sees(ada, "That looks like a key or a code");
    }
    harness.press(ada, "the year 2026\r");
    harness.assert_sees(grace, "[ada] the year 2026");
    assert!(!harness.seen_by(grace).contains("2xpd"));
}

#[test]
fn a_click_on_a_listed_game_shows_it_although_a_room_has_its_player_s_name() {
    let (mut harness, ..) = Harness::with_a_game("join");
    let [x, o, alan] = [(); 3].map(|()| harness.arrive());
    for who in [x, o] {
        harness.press(who, "join ada\r");
    }
    harness.click(alan, "Watch a game");
    harness.click(alan, "ada (X)");
    harness.assert_sees(alan, "O grace");
}

#[test]
fn wrapping_a_full_pane_anew_is_paid_for_in_frames() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    // Marks take no room, so all 16 KiB of these are in sight at once.
    for _ in 0..40 {
        harness.press(grace, format!("\te{}\r", "\u{301}".repeat(250)));
        harness.wait(Duration::from_secs(1));
    }
    for step in 0..1_000 {
        harness.users[ada].window = (40 + step % 7, 40);
        harness.wait(Duration::from_millis(10));
    }
    let frames = harness.users[ada].sent.matches("\x1b[2J").count();
    assert!((10..=30).contains(&frames), "{frames}");
}
