//! Keys, sizes and events in any order.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Harness, Who};

const PEOPLE: usize = 3;
const KEYS: &str = "1|2|3|4|5|6|7|8|9|\r|\r| |\t|?|\x1b|\x1b[A|\x1b[B|\x1b[C|\x1b[D|\x1b[5~|\x1b[6~|\
    \x1bOQ|\x15|\x17|\x7f|\x1b[200~|\x1b[201~|\x1b[<0;0;0M|\x1b[<64;9;9M|\x1b[M|\x1b]0;x\x07|\
    join\r|join\r|join a\r|watch a\r|q\r|r\r|c\r|resign\r|undo\r|hint\r|exam\r|hotseat\r|logout\r|\
    host cup 5s\r|enter cup\r|start\r|watch cup\r|standings cup\r|help name\r|screen off\r|screen on\r|screen on\r|color off\r|register\r|\
    name 好好好好好好好好好好好好好好好好\r|name e\u{301}\u{301}\r|\u{9b}2J|\u{202e}|\u{3164}|👩\u{200d}👧";
const SIZES: &[u32] =
    &[0, 1, 2, 11, 12, 13, 16, 24, 29, 30, 31, 40, 64, 80, 200, 201, 65_535, u32::MAX];

#[derive(Clone, Debug)]
enum Step {
    Keys(Vec<u8>),
    Resize(u32, u32),
    Wait(u64),
}

fn step() -> impl Strategy<Value = (Who, Step)> {
    let step = prop_oneof![
        12 => select(KEYS.split('|').collect::<Vec<_>>()).prop_map(|keys| Step::Keys(keys.into())),
        2 => (0..90, 0..26).prop_map(|(x, y)| Step::Keys(format!("\x1b[<0;{x};{y}M").into())),
        1 => vec(5..=u8::MAX, 0..40).prop_map(Step::Keys),
        1 => ".{0,200}".prop_map(|text| Step::Keys(format!("\t{text}\r").into())),
        2 => (select(SIZES), select(SIZES)).prop_map(|(columns, rows)| Step::Resize(columns, rows)),
        1 => (0..30_u64).prop_map(Step::Wait),
    ];
    (0..PEOPLE, step)
}

/// Every control character belongs to a line end or to a sequence of the kinds that we send.
fn assert_only_our_sequences(sent: &str) {
    let mut pieces = sent.split('\x1b');
    let is_text = |text: &str| text.chars().all(|c| !c.is_control() || "\r\n".contains(c));
    assert!(pieces.next().is_some_and(is_text));
    for piece in pieces {
        let rest =
            piece.strip_prefix('[').unwrap().trim_start_matches(|c| "?;0123456789".contains(c));
        assert!(rest.strip_prefix(['H', 'J', 'm', 'h', 'l']).is_some_and(is_text), "{piece:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn nothing_panics_escapes_or_is_left_on_the_terminal(steps in vec(step(), 0..150)) {
        let mut harness = Harness::new("");
        let everyone = [(); PEOPLE].map(|()| harness.arrive());
        for (who, step) in steps {
            match step {
                Step::Keys(keys) => harness.press(who, keys),
                Step::Resize(columns, rows) => harness.resize(who, columns, rows),
                Step::Wait(seconds) => harness.wait(Duration::from_secs(seconds)),
            }
        }
        harness.hub.handle_stop(harness.now);
        harness.wait(Duration::ZERO);
        for who in everyone {
            assert_only_our_sequences(&harness.users[who].sent);
            harness.assert_terminal_is_as_found(who);
        }
    }
}

#[test]
fn endless_chat_takes_bounded_memory() {
    let (mut harness, ada, grace) = Harness::with_a_game("join lunch");
    for number in 0..100 {
        harness.press(ada, format!("\t{number:03} {}\r", "x".repeat(400)));
        harness.wait(Duration::from_secs(1));
    }
    harness.press(grace, super::PAGE_UP.repeat(200));
    // 16 KiB hold the last 40 messages.
    harness.assert_sees(grace, "[ada] 060");
    assert!(!harness.seen_by(grace).contains("PgUp"));
}
