//! Runs everything in `sessions/`, one test for each file or folder.
//!
//! `REWRITE=1 cargo test --test sessions` writes the `.out` files instead of checking them.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "test code")]

mod restart;
mod scenario;
mod script;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use similar_asserts::assert_eq;
use support::Server;
use tictactoe::{Config, Rehearsal};

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("sessions");
    let mut trials = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let run: fn(&Path) = match path.extension() {
            Some(extension) if extension == "in" => one_person,
            _ if path.is_dir() => scenario::run,
            _ => continue,
        };
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        trials.push(Trial::test(name, move || {
            run(&path);
            Ok(())
        }));
    }
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Plays `NAME.in` through the terminal program, then through a hot-seat socket.
fn one_person(path: &Path) {
    let typed = fs::read_to_string(path).unwrap();
    let local = support::run(&["--seed", "1"], typed.as_bytes());
    assert!(local.status.success() && local.stderr.is_empty());
    let transcript = String::from_utf8(local.stdout).unwrap();
    check(&path.with_extension("out"), &transcript);

    // The socket gets the same text without the echoed lines, which this tells apart.
    let flags = ["--hot-seat", "--seed", "1"];
    let mut rehearsal = Rehearsal::new(&Config::from_flags(flags).unwrap());
    let person = rehearsal.connect();
    let mut sent = rehearsal.take_output(person);
    let (mut seen, mut is_json) = (sent.clone(), false);
    for line in typed.split_inclusive('\n') {
        rehearsal.send(person, line);
        let answer = rehearsal.take_output(person);
        if answer.is_empty() {
            break; // The line before was the last that anyone read.
        }
        sent += &answer;
        // Nothing is echoed in JSON, and the answer to `format json` ends that line itself.
        let echo = match (is_json, line) {
            (true, _) => "",
            (false, "format json\n") => line.trim_end(),
            (false, _) => line,
        };
        is_json = answer.ends_with("}\n");
        seen.extend([echo, &answer]);
    }
    rehearsal.close(person);
    let farewell = rehearsal.take_output(person);
    assert_eq!(seen + &farewell, transcript);

    let server = Server::start(&flags.join(" "));
    let mut client = server.dial();
    client.send(&typed);
    client.end_input();
    assert_eq!(client.rest(), with_crlf(&(sent + &farewell)));
}

fn check(path: &Path, actual: &str) {
    if env::var_os("REWRITE").is_some() {
        fs::write(path, actual).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap_or_default();
    assert_eq!(expected: expected, actual: actual, "in {}", path.display());
}

fn with_crlf(text: &str) -> String {
    text.replace('\n', "\r\n")
}
