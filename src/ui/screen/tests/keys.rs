//! What keys and clicks do, and what they must not.

use std::time::Duration;

use super::{Cafe, DOWN, LEFT, MOMENT, PAGE_UP, RIGHT, UP};
use crate::protocol::admin::AdminCommand;

#[test]
fn the_mouse_alone_gets_from_the_menu_to_a_rematch() {
    let mut cafe = Cafe::new("");
    let [ada, grace] = [cafe.arrive(), cafe.arrive()];
    cafe.click(ada, "Play a stranger");
    cafe.click(grace, "Play a stranger");
    for (square, who) in
        [" 1 ", " 4 ", " 2 ", " 5 ", " 3 "].into_iter().zip([ada, grace].into_iter().cycle())
    {
        cafe.click(who, &format!("   {square}   "));
    }
    cafe.assert_sees(ada, "You win");
    cafe.assert_sees(grace, "guest1 wins");
    cafe.click(ada, "Play again");
    cafe.click(grace, "Accept");
    cafe.assert_sees(grace, "Your move");
}

#[test]
fn the_arrows_and_enter_alone_do_too() {
    let mut cafe = Cafe::new("");
    let ada = cafe.arrive();
    cafe.press(ada, [DOWN, DOWN, "\r", DOWN, DOWN, "\r"].concat());
    assert_eq!(cafe.desks[ada].screen.view.settings().level, crate::game::computer::Level::Perfect);
    // The first arrow shows the cursor, on a free square.
    while cafe.seen_by(ada).contains("Your move") {
        cafe.press(ada, [UP, " "].concat());
    }
    cafe.assert_sees(ada, "The computer wins");
    cafe.press(ada, [RIGHT, "\r"].concat());
    cafe.assert_sees(ada, "Your move");
}

#[test]
fn a_digit_and_enter_from_habit_neither_quit_nor_start_a_game() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.press(ada, [UP, "1\r"].concat());
    cafe.play([grace, ada], "425");
    cafe.press(ada, "3\r");
    for who in [ada, grace] {
        let before = cafe.seen_by(who);
        cafe.press(who, "4\r1\r2\r\r ");
        assert_eq!(cafe.seen_by(who), before);
    }
    // The same goes for a game that the other cuts short, and for the menu.
    cafe.press(ada, "r\r");
    cafe.press(grace, "r\rq\r");
    cafe.press(ada, "4\r4\r");
    cafe.assert_sees(ada, "grace left the game.");
    cafe.press(grace, "4\r2\r");
    cafe.assert_sees(grace, "What will it be?");
}

#[test]
fn the_second_half_of_a_double_click_plays_nothing() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    let place = cafe.place_of(grace, "  5  ");
    cafe.click_at(grace, place);
    cafe.press(ada, "1");
    cafe.click_at(grace, place);
    cafe.assert_sees(grace, "Your move");
}

#[test]
fn pasted_text_goes_to_the_line_and_plays_nothing() {
    let (mut cafe, ada, _) = Cafe::with_a_game("join lunch");
    cafe.press(ada, "\x1b[200~5\r\nq\r\t\x1b[31mé\x07\x1b[201~");
    cafe.assert_sees(ada, "> 5 q  é\n");
    cafe.assert_sees(ada, "Your move");
    cafe.press(ada, format!("\x15\x1b[200~{}\x1b[201~", "x".repeat(600)));
    assert_eq!(cafe.seen_by(ada).matches("That line is too long.").count(), 1);
}

#[test]
fn the_line_can_be_edited() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.press(
        ada,
        ["one two tree\x17thre", LEFT, LEFT, "\x7fh\x1b[Fe\x1b[H\x1b[3~0\x04\t 4\r"].concat(),
    );
    cafe.assert_sees(grace, "[ada] 0ne two three 4");
    cafe.assert_sees(ada, "[ada] 0ne two three 4");
}

#[test]
fn an_older_terminal_can_click_and_use_its_keypad() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    let (column, row) = cafe.place_of(ada, "  5  ");
    let [column, row] = [column, row].map(|place| u8::try_from(place + 33).unwrap());
    cafe.press(ada, [0x1b, b'[', b'M', b' ', column, row]);
    cafe.assert_sees(grace, "played 5");
    cafe.press(grace, "\x1bOy");
    cafe.assert_sees(ada, "played 9");
}

#[test]
fn every_row_of_chat_says_whose_it_is() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.resize(grace, 40, 16);
    cafe.press(ada, format!("\thi{}Bye.\r", " ".repeat(31)));
    cafe.assert_sees(grace, " [ada] hi\n [ada] Bye.\n");
}

#[test]
fn a_long_answer_is_shown_from_its_start_and_scrolls() {
    let mut cafe = Cafe::new("");
    let ada = cafe.arrive();
    cafe.press(ada, "?");
    cafe.assert_sees(ada, "Play a square with its digit");
    cafe.press(ada, "\x1b[<65;9;9M".repeat(20));
    cafe.assert_sees(ada, "help tournaments");
    cafe.press(ada, PAGE_UP.repeat(9));
    cafe.assert_sees(ada, "Welcome, guest1.");
}

#[test]
fn a_key_frees_the_mouse_and_outlasts_the_screen_but_not_a_logout() {
    for (last_keys, is_kept) in [("x\x15\x03", true), ("logout\r\x03", false)] {
        let mut cafe = Cafe::new("");
        let ada = cafe.arrive();
        cafe.press(ada, "register ada\r");
        assert_eq!(cafe.diff(ada).mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        cafe.press(ada, LEFT);
        assert_ne!(cafe.diff(ada).mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        cafe.press(ada, last_keys);
        assert_eq!(cafe.seen_by(ada).contains("type: login "), is_kept, "{}", cafe.seen_by(ada));
    }
}

#[test]
fn however_it_ends_the_terminal_is_given_back_with_the_last_lines() {
    type Way = fn(&mut Cafe);
    let kick = |cafe: &mut Cafe| {
        _ = cafe.hub.handle_admin(AdminCommand::parse(b"kick ada").unwrap(), cafe.now);
    };
    let ways: [(Way, &str); 7] = [
        (|cafe| cafe.press(0, "quit\r"), "Bye."),
        (|cafe| cafe.press(0, "\x03"), "Bye."),
        (|cafe| cafe.press(0, "\x1b[200~endless\x03"), "Bye."),
        (|cafe| cafe.press(0, "screen off\r"), " 7 | 8 | 9\nScreen: off.\nX to play"),
        (|cafe| cafe.press(0, "format json\r"), r#"{"type":"start""#),
        (kick, "The operator closed your connection."),
        (|cafe| cafe.hub.handle_stop(cafe.now), "The server is shutting down.\nBye."),
    ];
    for (end, last_lines) in ways {
        let (mut cafe, ada, _) = Cafe::with_a_game("join lunch");
        assert!(cafe.diff(ada).alternate_screen());
        end(&mut cafe);
        cafe.wait(MOMENT);
        cafe.assert_terminal_is_as_found(ada);
        cafe.assert_sees(ada, last_lines);
    }
}

#[test]
fn it_can_be_switched_on_in_the_middle_of_a_game() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join");
    cafe.press(grace, "screen off\r");
    cafe.press(ada, "5");
    cafe.wait(Duration::from_secs(20));
    cafe.press(grace, "screen on\r");
    for text in ["Screen: on.", "played 5", "1:40", "Your move"] {
        cafe.assert_sees(grace, text);
    }
}

#[test]
fn a_login_leaves_the_screen_as_it_is_unless_the_account_has_chosen() {
    let mut cafe = Cafe::new("");
    let [ada, other] = [cafe.arrive(), cafe.arrive()];
    cafe.press(ada, "screen off\rregister ada\r");
    let seen = cafe.seen_by(ada);
    let login = seen.split("type: ").nth(1).unwrap().lines().next().unwrap();
    cafe.press(other, format!("{login}\r"));
    cafe.assert_terminal_is_as_found(other);

    let mut view = super::FullScreen::new(cafe.program, cafe.now);
    for (screen, is_on) in [(None, false), (Some(crate::protocol::Switch::On), true), (None, true)]
    {
        let settings = crate::protocol::Settings { screen, ..Default::default() };
        let event = crate::protocol::Event::Settings(settings);
        view.write(&event, &mut cafe.desks[ada].dialect, cafe.now, &mut String::new());
        assert_eq!(view.is_on(), is_on);
    }
}

#[test]
fn an_idle_screen_is_sent_nothing_but_its_clock() {
    let (mut cafe, ada, _) = Cafe::with_a_game("join");
    let alan = cafe.arrive();
    cafe.press(alan, "\x1b[<35;9;9M".repeat(100));
    let before = [ada, alan].map(|who| cafe.desks[who].sent.len());
    for _ in 0..100 {
        cafe.wait(Duration::from_millis(100));
    }
    cafe.assert_sees(ada, "1:50");
    assert_eq!(cafe.desks[ada].sent[before[0]..].matches("\x1b[?25h").count(), 10);
    assert!(cafe.desks[ada].sent.len() - before[0] < 10 * 60);
    assert_eq!(cafe.desks[alan].sent.len(), before[1]);
}

#[test]
fn a_flood_of_resizes_gets_30_frames_a_second_at_most_and_fewer_if_they_are_large() {
    for (rows, most_frames) in [(16, 300), (60, 150)] {
        let mut cafe = Cafe::new("");
        let ada = cafe.arrive();
        for step in 0..10_000 {
            cafe.desks[ada].window = (rows * 4 + step, rows);
            cafe.wait(Duration::from_millis(1));
        }
        let frames = cafe.desks[ada].sent.matches("\x1b[2J").count();
        assert!((most_frames / 2..=most_frames).contains(&frames), "{frames}");
    }
}

#[test]
fn the_bell_rings_for_the_other_s_move_and_color_can_be_off() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.press(grace, "bell on\rcolor off\r");
    cafe.desks[grace].sent.clear();
    cafe.play([ada, grace], "14");
    let sent = &cafe.desks[grace].sent;
    assert_eq!(sent.matches('\x07').count(), 1);
    assert!(!sent.contains(";31m") && !sent.contains(";36m"), "{sent:?}");
    assert!(cafe.desks[ada].sent.contains(";31m"));
}

#[test]
fn the_winning_line_is_inverted() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    let places = ["  1  ", "  3  ", "  4  "].map(|square| cafe.place_of(ada, square));
    cafe.play([ada, grace], "14253");
    let is_inverted = |(column, row): (usize, usize)| {
        cafe.diff(ada).cell(row.try_into().unwrap(), column.try_into().unwrap()).unwrap().inverse()
    };
    assert_eq!(places.map(is_inverted), [true, true, false]);
}

#[test]
fn chat_neither_moves_a_scrolled_pane_nor_pushes_out_a_key() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.press(ada, format!("resign\rregister\r{}", PAGE_UP.repeat(3)));
    cafe.press(grace, "\thello\r");
    cafe.assert_sees(ada, "Welcome, guest1.");
    for _ in 0..50 {
        cafe.press(grace, format!("\t{}\r", "x".repeat(400)));
        cafe.wait(Duration::from_secs(1));
    }
    cafe.press(ada, "\x03");
    cafe.assert_sees(ada, "type: login ");
}

#[test]
fn someone_who_is_closed_for_idling_is_left_their_code() {
    let (mut cafe, ada, _) = Cafe::with_a_game("join lunch");
    cafe.wait(Duration::from_secs(30 * 60));
    cafe.assert_terminal_is_as_found(ada);
    cafe.assert_sees(ada, "reconnect and type: resume ");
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
        let mut cafe = Cafe::new("");
        let ada = cafe.arrive();
        cafe.press(ada, format!("{DOWN}\r{line}\r"));
        cafe.assert_sees(ada, result);
    }
}

#[test]
fn the_lf_of_the_line_that_switches_it_on_picks_nothing() {
    let mut cafe = Cafe::new("");
    let ada = cafe.arrive();
    cafe.press(ada, "screen off\r\nscreen on\r\n");
    cafe.assert_sees(ada, "Play a stranger");
}

#[test]
fn neither_one_click_nor_a_key_in_a_window_that_is_too_small_spoils_a_game() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    cafe.click(ada, "Leave");
    cafe.click(ada, "Stay");
    cafe.resize(ada, 29, 15);
    cafe.press(ada, "5");
    cafe.assert_sees(grace, "ada to move");
    cafe.resize(ada, 80, 24);
    cafe.click(ada, "Leave");
    cafe.click(ada, "Leave the game");
    cafe.assert_sees(grace, "ada left the game.");
}

#[test]
fn the_code_stays_in_sight_and_is_not_left_behind_once_it_has_ended() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    for _ in 0..20 {
        cafe.press(grace, "\thello\r");
        cafe.wait(Duration::from_secs(1));
    }
    cafe.assert_sees(ada, "resume ");
    cafe.play([ada, grace], "14253");
    cafe.assert_sees(ada, "resume ");
    cafe.wait(Duration::from_secs(30 * 60));
    cafe.assert_sees(ada, "Closing: idle");
    assert!(!cafe.seen_by(ada).contains("resume "));
}

#[test]
fn a_key_is_not_sent_as_chat_with_or_without_say() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    for slip in ["logn k7qm-2xpd-9wfa-3hbt", "say k7qm 2xpd 9wfa 3hbt", "\tk7qm2xpd9wfa3hbt"] {
        cafe.press(ada, format!("{slip}\r"));
        cafe.assert_sees(ada, "That looks like a key or a code");
    }
    cafe.press(ada, "the year 2026\r");
    cafe.assert_sees(grace, "[ada] the year 2026");
    assert!(!cafe.seen_by(grace).contains("2xpd"));
}

#[test]
fn a_click_on_a_listed_game_shows_it_although_a_room_has_its_player_s_name() {
    let (mut cafe, ..) = Cafe::with_a_game("join");
    let [x, o, alan] = [(); 3].map(|()| cafe.arrive());
    for who in [x, o] {
        cafe.press(who, "join ada\r");
    }
    cafe.click(alan, "Watch a game");
    cafe.click(alan, "ada (X)");
    cafe.assert_sees(alan, "O grace");
}

#[test]
fn wrapping_a_full_pane_anew_is_paid_for_in_frames() {
    let (mut cafe, ada, grace) = Cafe::with_a_game("join lunch");
    // Marks take no room, so all 16 KiB of these are in sight at once.
    for _ in 0..40 {
        cafe.press(grace, format!("\te{}\r", "\u{301}".repeat(250)));
        cafe.wait(Duration::from_secs(1));
    }
    for step in 0..1_000 {
        cafe.desks[ada].window = (40 + step % 7, 40);
        cafe.wait(Duration::from_millis(10));
    }
    let frames = cafe.desks[ada].sent.matches("\x1b[2J").count();
    assert!((10..=30).contains(&frames), "{frames}");
}
