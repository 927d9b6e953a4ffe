use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::protocol::{Answer, Command, Dialect, Program, Refusal, Request};

type Decoded = (Vec<Frame>, Option<Disconnect>);

fn decode<'a>(packets: impl IntoIterator<Item = &'a [u8]>) -> Decoded {
    let (mut codec, mut frames) = (Codec::new(TransportKind::Tcp), Vec::new());
    let run = || {
        for mut packet in packets {
            while !packet.is_empty() {
                let (used, frame) = codec.decode(packet)?;
                frames.extend(frame);
                packet = &packet[used..];
            }
        }
        frames.extend(codec.finish()?);
        Ok(())
    };
    let end = { run }().err();
    (frames, end)
}

fn without_chunks(bytes: &[u8]) -> Decoded {
    let (mut frames, end) = decode([bytes]);
    frames.retain(|frame| *frame != Frame::Chunk);
    (frames, end)
}

fn line(text: &str) -> Frame {
    Frame::Input(Input::Line(text.into()))
}

/// What the server makes of each line in `bytes`.
fn requests(bytes: &[u8]) -> Vec<Request> {
    let mut dialect = Dialect::new(Program::Server);
    let read = |frame| match frame {
        Frame::Input(input) => Some(dialect.read(&input)),
        _ => None,
    };
    decode([bytes]).0.into_iter().filter_map(read).collect()
}

#[test]
fn every_connection_can_afford_a_codec() {
    assert!(size_of::<Codec>() <= 40);
}

#[test]
fn names_and_chat_in_another_encoding_are_refused() {
    for bytes in [
        &b"name Jos\xe9\n"[..],
        b"say sch\xf6n\n",
        b"join \xe4\xee\xec\n",
        b"/watch \xe9ve\n",
        b"say \xef\xf0\xff\xec\xee\n",
        b"say \xec\xee\xff\n",
        b"say \xe0\xff\xff\xf3\xff\xfa\n",
        b"say \xff\xec\n",
        b"say \xff\xff\n",
    ] {
        let expected = [Request::Invalid(Refusal::NotUtf8), Request::Answer(Answer::Digit(5))];
        assert_eq!(requests(&[bytes, b"\xc35\n"].concat()), expected, "{}", bytes.escape_ascii());
    }
    let long = [b"say ", &[0xe0; 600][..], b"\xff\xee\n"].concat();
    assert_eq!(without_chunks(&long).0, [Frame::Input(Input::TooLong("say ".into()))]);
}

#[test]
fn ctrl_c_works_in_a_line_of_another_encoding() {
    assert_eq!(without_chunks(b"say \xe0\xff\xf4").0[0], Frame::Interrupt(END_OF_DISCARD));
}

#[test]
fn are_you_there_leaves_the_line_alone() {
    assert_eq!(
        without_chunks(b"he\xff\xf6lp\n").0,
        [Frame::Input(Input::AreYouThere), line("help")]
    );
}

#[test]
fn an_honest_first_line_may_mention_http() {
    for text in ["say try HTTP/2", "SAY TRY HTTP/2", "say http://a HTTP/2", "GET READY"] {
        assert_eq!(without_chunks(text.as_bytes()), (vec![line(text)], None));
    }
}

#[test]
fn offers_are_refused_and_refusals_are_not_answered() {
    let bytes = b"\xff\xfb\x1f\xff\xfd\x01\xff\xfc\x03\xff\xfe\x0a\xff\xfd\xff5\r\n";
    let replies = [*b"\xff\xfe\x1f", *b"\xff\xfc\x01", *b"\xff\xfc\xff"].map(Frame::Reply);
    assert_eq!(without_chunks(bytes), ([&replies[..], &[line("5")]].concat(), None));
}

#[test]
fn other_telnet_commands_edit_or_vanish() {
    let long_subnegotiation = [b"\xff\xfa", &vec![b'x'; 100_000][..], b"\xff\xf05\n"].concat();
    for bytes in [
        &b"\xff\xfa\x1f\n\r\x03\xff\xff\xf0\xff\xf05\n"[..],
        &long_subnegotiation,
        b"4\xff\xf75\n",
        b"junk\xff\xf85\n",
        b"\xff\xf1\xff\xf2\xff\xed\xff\xff5\n",
        b"5\r\xff\xf1\n",
    ] {
        assert_eq!(without_chunks(bytes), (vec![line("5")], None));
    }
}

#[test]
fn telnet_keys_interrupt() {
    for key in [0xf4, 0xf3, 0xee] {
        assert_eq!(without_chunks(&[0xff, key]).0, [Frame::Interrupt(*b"\xff\xfc\x06")]);
    }
    assert_eq!(without_chunks(b"\xff\xec").0, [Frame::Input(Input::Interrupt)]);
}

#[test]
fn other_protocols_yield_no_line() {
    let long_url = format!("POST /{} HTTP/1.1\r\n\r\n1\r\n", "a".repeat(2_000));
    for bytes in [
        &b"GET / HTTP/1.1\r\n1\r\n"[..],
        b"PROPFIND / HTTP/1.1\r\n",
        b"GET /\xe9 HTTP/1.1\r\n",
        b"CONNECT example.org:443 HTTP/1.1\r\n",
        b"PRI * HTTP/2.0\r\n",
        long_url.as_bytes(),
        b"\x16\x03\x01\n1\n",
        b"SSH-2.0-client",
    ] {
        assert_eq!(without_chunks(bytes), (vec![], Some(Disconnect::WrongProtocol)));
    }
    let later = without_chunks(b"1\nGET / HTTP/1.1\n");
    assert_eq!(later, (vec![line("1"), line("GET / HTTP/1.1")], None));
}

#[test]
fn a_line_past_64_kib_ends_the_connection() {
    for (length, end) in [(ENDLESS_LINE, None), (ENDLESS_LINE + 1, Some(Disconnect::EndlessLine))] {
        let refused = Frame::Input(Input::TooLong("x".repeat(LineEditor::MAX_LINE)));
        assert_eq!(without_chunks(&vec![b'x'; length]), (vec![refused], end));
    }
}

/// Arbitrary bytes, enriched with the ones that mean something.
fn traffic() -> impl Strategy<Value = Vec<u8>> {
    let meaningful =
        select(&b"\r\n\0\x08\x17\x1b[O]\x07\xff\xff\xfa\xf0\xfb\xfd\xf7\xc2\x9b\xe2\x80\xae"[..]);
    let phrases = ["\nsay ", "\nname ", "\n/", "colour ", "５", "٥", "ｑ", ".", "。", "\u{200c}"];
    let keys = [&b"\x1bOu"[..], b"\x1bOM", b"\x1b$(", b"\x15", b"\xff\xf6", b"\xff\xec", b"\xe9"];
    let piece = prop_oneof![
        15 => select(phrases.to_vec()).prop_map(Vec::from),
        5 => select(keys.to_vec()).prop_map(Vec::from),
        10 => vec(any::<u8>(), 1..4),
        30 => vec(meaningful, 1..4),
        1 => (200..600_usize).prop_map(|length| vec![b'x'; length]),
    ];
    vec(piece, 0..80).prop_map(|pieces| pieces.concat())
}

/// A control sequence or an escape sequence with intermediate bytes, by ECMA-48's grammar.
const SEQUENCE: &str = r"\x1b(\[\?[0-?]{0,6}[ -/]{0,2}[@-~]|[ -.][ -/]{0,2}[0-~])";

/// A square, and one of the many ways to type it.
fn typed_square() -> impl Strategy<Value = (u8, String)> {
    let zero = select(&["0", "０", "٠", "۰", "०", "๐", "\x1bOp"][..]);
    let before = select(&["", " ", "/", "\x1b", "junk\x15"][..]);
    let after = select(&["", ".", ". ", "。"][..]);
    let enter = select(&["\n", "\r\0", "\x1bOM"][..]);
    (1..=9_u8, zero, before, after, enter).prop_map(|(square, zero, before, after, enter)| {
        let mut key = zero.to_owned();
        let digit = key.pop().and_then(|zero| (zero..).nth(square.into())).unwrap();
        (square, format!("{before}{key}{digit}{after}{enter}"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(3333),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn taking_a_plain_start_at_once_makes_no_difference(bytes in traffic()) {
        let mut codec = Codec::new(TransportKind::Tcp);
        let one_by_one = bytes.iter().map_while(|&byte| codec.push(byte).ok());
        let frames: Vec<_> = one_by_one.flatten().collect();
        prop_assert!(without_chunks(&bytes).0.starts_with(&frames));
    }

    #[test]
    fn packet_boundaries_make_no_difference(bytes in traffic(), sizes in vec(1..40_usize, 1..8)) {
        let mut rest = &bytes[..];
        let packets = sizes.iter().cycle().map_while(|&size| {
            rest.split_off(..size.min(rest.len())).filter(|packet| !packet.is_empty())
        });
        prop_assert_eq!(decode(packets), decode([&bytes[..]]));
    }

    #[test]
    fn a_square_is_read_however_it_is_typed((square, keys) in typed_square(), noise in SEQUENCE) {
        let expected = [Request::Answer(Answer::Digit(square))];
        prop_assert_eq!(requests((noise + &keys).as_bytes()), expected);
    }

    #[test]
    fn chat_arrives_as_typed(say in "/?(say|ｓａｙ)", text in "[a５٥/.。][a５٥/.。 ]{0,20}[a５.。]") {
        let line = format!("{say} {text}\n");
        prop_assert_eq!(requests(line.as_bytes()), [Request::Command(Command::Say(text))]);
    }

    #[test]
    fn any_bytes_can_be_read_and_garbled_ones_are_never_passed_on(bytes in traffic()) {
        for frame in decode([&bytes[..]]).0 {
            let Frame::Input(input) = frame else { continue };
            let request = Dialect::new(Program::Server).read(&input);
            let is_passed_on = matches!(request, Request::Command(Command::Say(_) | Command::Name(_)));
            prop_assert!(!(is_passed_on && matches!(input, Input::Garbled(_))));
        }
    }

    #[test]
    fn any_bytes_give_short_plain_lines_and_are_counted(bytes in traffic()) {
        let (frames, end) = decode([&bytes[..]]);
        for frame in &frames {
            if let Frame::Input(input) = frame && let Some(text) = input.text() {
                prop_assert!(text.len() <= LineEditor::MAX_LINE);
                let is_harmful = |c: char| (c.is_control() && c != '\t') || c == '\u{202e}';
                prop_assert!(!text.contains(is_harmful));
            }
        }
        let chunks = frames.iter().filter(|&frame| *frame == Frame::Chunk).count();
        prop_assert!(end.is_some() || chunks == bytes.len().saturating_sub(1) / 64);
    }
}
