//! Flags, environment variables and what the server prints at start.

use std::process::Output;

use crate::support::{Server, run};

#[track_caller]
pub fn assert_fails_in_one_line(output: &Output, expected: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    assert!(message.lines().count() == 1 && message.contains(expected), "{message}");
}

#[test]
fn the_server_says_how_to_reach_it() {
    let mut server = Server::start("");
    let command = format!("To play, run: nc 127.0.0.1 {}", server.address.port());
    assert_eq!(server.next_stdout_line(), command);
}

#[test]
fn a_port_in_use_is_explained() {
    let server = Server::start("");
    let address = server.address.to_string();
    let output = run(&["serve", "--listen", &address], b"");
    assert_fails_in_one_line(&output, &format!("{address} is already in use"));
}

#[test]
fn a_bad_flag_says_what_would_be_right() {
    for (arguments, expected) in [
        ("--level best", "random, rules, patterns, perfect"),
        ("--style round", "grid, keyed, line"),
        ("classic --color blue", "on, off"),
        ("serv", "serve"),
        ("serve --wiat 5s", "--wait"),
        ("serve --wait 5", "such as 20s"),
        ("serve --idle-time 999999999years", "365 days"),
        ("serve --turn-time 2M", "such as 2m"),
        ("serve --wait 18446744073709551615s1000000000ns", "365 days"),
        ("serve --listen nowhere", "such as 0.0.0.0:3333"),
        ("serve --exempt everyone", "or none"),
    ] {
        let arguments: Vec<_> = arguments.split(' ').collect();
        let output = run(&arguments, b"");
        assert_fails_in_one_line(&output, expected);
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
    }
}

#[test]
fn an_exempt_ipv4_address_may_be_written_as_ipv6() {
    let server = Server::start("--max-per-address 1 --exempt ::ffff:127.0.0.1");
    let _both = (server.connect(), server.connect());
}

#[test]
fn a_variable_stands_in_for_a_flag_and_the_flag_wins() {
    for (flags, wait) in [("", "7 seconds"), ("--wait 2m", "2 minutes")] {
        let variables =
            [("TICTACTOE_WAIT", "7s"), ("TICTACTOE_HOT_SEAT", "0"), ("TICTACTOE_METRICS", "")];
        let server = Server::spawn(Server::command(flags).envs(variables));
        server.connect().ask("1", &format!("If nobody comes in {wait},"));
    }
}

#[test]
fn a_bad_variable_is_named() {
    let output = Server::command("").env("TICTACTOE_TURN_TIME", "soon").output().unwrap();
    assert_fails_in_one_line(&output, "TICTACTOE_TURN_TIME: invalid value 'soon'");
}

#[test]
fn every_serve_flag_has_a_variable_a_default_and_a_place_in_the_docs() {
    let help = String::from_utf8(run(&["serve", "--help"], b"").stdout).unwrap();
    let entries: Vec<_> = help.split("\n      --").skip(1).collect();
    assert!(entries.len() >= 18, "{help}");
    for entry in entries {
        let flag = entry.split_whitespace().next().unwrap();
        let variable = format!("TICTACTOE_{}", flag.to_uppercase().replace('-', "_"));
        assert!(entry.contains(&variable) && entry.contains("[default:"), "{entry}");
        assert!(include_str!("../../docs/operating.md").contains(&format!("`--{flag}")), "{flag}");
    }
}

#[test]
fn the_message_of_the_day_is_one_line_of_plain_text() {
    let mut command = Server::command("--motd");
    let server = Server::spawn(command.arg("Back \x1b[2Jat\nfive"));
    let greeting = server.dial().until("== Tic");
    assert!(greeting.ends_with("more.\r\nOperator: Back at five\r\n\r\n== Tic"), "{greeting}");
    assert_fails_in_one_line(&run(&["serve", "--motd", &"x".repeat(513)], b""), "512 bytes");
}
