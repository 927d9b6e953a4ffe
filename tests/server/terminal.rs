//! The program on standard input and output.

use std::io::Write;

use crate::support::{run, tictactoe};

const TYPED: &str = include_str!("../../sessions/basic.in");

fn transcript(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = run(arguments, input.as_ref());
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_file_saved_on_windows_gives_the_same_transcript() {
    let crlf = TYPED.replace('\n', "\r\n");
    let with_bom = format!("\u{feff}{crlf}");
    for input in [
        TYPED.into(),
        TYPED.trim_end().into(),
        TYPED.replace('\n', "\r").into_bytes(),
        crlf.into_bytes(),
        with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        with_bom.into_bytes(),
    ] {
        assert_eq!(transcript(&[], input), include_str!("../../sessions/basic.out"));
    }
}

#[test]
fn no_input_at_all_is_a_goodbye() {
    assert!(transcript(&[], "").ends_with("choice> \nBye.\n"));
}

#[test]
fn a_long_line_does_not_end_the_game() {
    let output = transcript(&[], format!("2\n{}\n5\n", "x".repeat(100_000)));
    assert_eq!(output.matches("That line is too long.\nX to play").count(), 1);
    assert!(output.contains("Computer plays 1."));
}

#[test]
fn a_closed_output_pipe_ends_it_quietly() {
    let mut child = tictactoe().spawn().unwrap();
    drop(child.stdout.take());
    let _ = child.stdin.take().unwrap().write_all("3\n".repeat(5_000).as_bytes());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn flags_give_the_starting_settings() {
    let flags = ["--level", "hard", "--first", "computer", "--style", "line", "--color", "on"];
    let output = transcript(&flags, "level\n2\n");
    for expected in ["Level: perfect.", "Computer plays", "Board: ", "\x1b[", "O to play"] {
        assert!(output.contains(expected), "no {expected:?} in {output}");
    }
}

/// What a short game shows on a real terminal, with these variables set.
#[cfg(target_os = "linux")]
fn shown_on_a_terminal(variables: &[(&str, &str)]) -> Vec<u8> {
    use std::io::Read;

    let (mut screen, terminal) = crate::support::pty::open();
    let mut child = tictactoe().envs(variables.iter().copied()).stdout(terminal).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"2\n5\n").unwrap();

    let mut shown = Vec::new();
    // A terminal ends with an error, where a pipe would end quietly.
    let _ = screen.read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());
    shown
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_color_unless_it_is_dumb_or_declines() {
    let is_colored = |variables| shown_on_a_terminal(variables).contains(&b'\x1b');
    assert!(is_colored(&[("TERM", "xterm")]));
    assert!(!is_colored(&[("TERM", "dumb")]));
    assert!(!is_colored(&[("TERM", "xterm"), ("NO_COLOR", "1")]));
}

#[test]
fn a_seed_repeats_the_games_and_another_changes_them() {
    let games = |seed| transcript(&["--level", "random", "--seed", seed], "2\n5\nq\n".repeat(10));
    assert_eq!(games("7"), games("7"));
    assert_ne!(games("7"), games("8"));
}

#[test]
fn classic_plays_one_game_at_the_chosen_level() {
    let output = transcript(&["classic", "--level", "rules"], "2\n3\n");
    assert!(output.contains("Computer places X in square 5\n1. Board:\n"));
    assert!(
        output.ends_with("X O O 1 2 3\n_ X _ 4 5 6\n_ _ X 7 8 9\nX wins.\nThanks for playing\n")
    );
}

/// Each seed makes level `random` play the moves that the game needs.
fn classic(seed: &str, typed: &str) -> String {
    transcript(&["classic", "--level", "random", "--seed", seed], typed)
}

#[test]
fn the_classic_game_matches_its_transcript() {
    let output = classic("295", include_str!("../data/classic.in"));
    assert_eq!(output, include_str!("../data/classic.out"));
}

#[test]
fn the_classic_game_names_the_winner_and_ends_politely() {
    for (typed, ending) in [
        ("4\n5\n6\n", "_ X X 7 8 9\nO wins.\n"),
        ("q\n5\n", "Place O in square: q\n"),
        ("8\n", "8\nThat square is taken.\nPlace O in square: \n"),
        ("r\n", "r\nPick a free square from 1 to 9.\nPlace O in square: \n"),
    ] {
        let output = classic("2", typed);
        assert!(output.ends_with(&format!("{ending}Thanks for playing\n")), "{output}");
    }
}
