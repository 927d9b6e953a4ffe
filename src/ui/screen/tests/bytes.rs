//! How a terminal's bytes become keys.

use std::time::Duration;

use terminput::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{DOWN, Harness, LEFT, UP};

const F2: &str = "\x1bOQ";

#[test]
fn how_bytes_are_cut_into_packets_changes_nothing() {
    for (keys, expected) in [
        (format!("ab{LEFT}c"), "> acb\n"),
        ("ab\x1b\x1b".into(), " >\n"),
        ("ab\x1b".into(), " >\n"),
        ("ab\x1b[<0;18;11M".into(), "played 5"),
        ("ab\x1b5".into(), "played 5"),
        ("\x1bOu".into(), "played 5"),
        ("\x1bq".into(), "> q\n"),
        // In a half-typed line, this is a letter with Alt.
        ("ab\x1bf".into(), "> ab\n"),
    ] {
        for cut in 0..keys.len() {
            let (mut harness, ada, _) = Harness::with_a_game("join lunch");
            harness.press(ada, &keys[..cut]);
            harness.press(ada, &keys[cut..]);
            harness.wait(Duration::from_secs(1));
            let seen = harness.seen_by(ada);
            assert!(seen.contains(expected), "{keys:?} cut at {cut}:\n{seen}");
        }
    }
}

#[test]
fn what_comes_long_after_an_esc_is_no_part_of_it() {
    let (mut harness, ada, _) = Harness::with_a_game("join lunch");
    harness.press(ada, "ab\x1b");
    harness.wait(Duration::from_secs(1));
    harness.press(ada, "Oh");
    harness.assert_sees(ada, "> Oh\n");
}

#[test]
fn a_digit_of_any_script_plays_its_square() {
    for five in ["５", "٥", "५"] {
        let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
        harness.press(ada, five);
        harness.assert_sees(grace, "played 5");
    }
}

#[test]
fn a_wheel_that_comes_as_arrows_does_not_end_the_copying() {
    let (mut harness, ada, _) = Harness::with_a_game("join lunch");
    harness.press(ada, [F2, UP, DOWN, &UP.repeat(9)].concat());
    assert_eq!(harness.emulator(ada).mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    harness.assert_sees(ada, "Welcome, guest1.");
    harness.press(ada, "x");
    assert_ne!(harness.emulator(ada).mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

/// A Windows console reports the letter that the key would have typed without Ctrl.
#[test]
fn ctrl_c_quits_with_caps_lock_or_a_cyrillic_layout() {
    for letter in ['C', '\u{441}', '\u{421}'] {
        let mut harness = Harness::new("");
        let ada = harness.arrive();
        let key = KeyEvent::new(KeyCode::Char(letter)).modifiers(KeyModifiers::CTRL);
        harness.users[ada].screen.handle(&Event::Key(key), harness.now);
        assert_eq!(harness.users[ada].screen.next_input(), Some(crate::protocol::Input::Interrupt));
    }
}
