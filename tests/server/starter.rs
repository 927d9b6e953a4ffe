//! examples/bot.py, as a student runs it: `cargo test --test server -- --ignored`.

use std::process::Command;

use tempfile::TempDir;

use crate::programs::Program;
use crate::support::{Client, Server, run};

const STARTER: &str = include_str!("../../examples/bot.py");
const FIRST_FREE: &str = r#"return board.index(".") + 1"#;

fn command(source: &str, server: &Server, lines: &[&str]) -> Command {
    let mut python = Command::new("python3");
    python.args(["-u", "-c", source, "127.0.0.1", &server.address.port().to_string()]).args(lines);
    python
}

fn start(source: &str, server: &Server, lines: &[&str]) -> (Program, Client) {
    Program::start(&mut command(source, server, lines))
}

/// The exit status, stdout and stderr.
fn finish(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

/// A server whose class is ada, and her key.
fn class_of_one() -> (TempDir, Server, String) {
    let data = TempDir::new().unwrap();
    let server = Server::spawn(Server::command("--data").arg(data.path())).reading_log();
    let keys = run(&["admin", "--data", data.path().to_str().unwrap(), "register", "ada"], b"");
    let key = String::from_utf8(keys.stdout).unwrap().rsplit(',').next().unwrap().trim().to_owned();
    (data, server, key)
}

#[test]
#[ignore = "needs python3 installed"]
fn it_logs_in_from_the_environment_and_sums_up_an_exam_in_a_few_lines() {
    let (_data, server, key) = class_of_one();
    let (status, shown, _) =
        finish(command(STARTER, &server, &["login", "exam"]).env("TICTACTOE_KEY", key));
    let summary = "283 won, 52 drawn, 487 lost, 92 mistakes.\nVerdict: beatable.\nThe moves of its shortest loss are below.\nThis exam is in ada's marks.\n1. X ";
    assert!(status == 0 && shown.contains(summary) && shown.lines().count() < 20, "{shown}");
    let mistake = "Worst mistake: as O on this board it played 2; better: 5.\n  X 2 3\n  4 5 6\n";
    for text in ["This exam will be in ada's marks.", "Exam game 800", mistake] {
        assert!(shown.contains(text), "{shown}");
    }
}

#[test]
#[ignore = "needs python3 installed"]
fn it_fails_and_says_why() {
    let server = Server::start("");
    for (choice, line, why) in [
        (FIRST_FREE, "name guest7", "The server refused a line: That name is in use.\n"),
        (
            "return 1",
            "name a",
            "choose('XO.......', 'X') returned 1, but the free squares are [3, ",
        ),
        ("return None", "name b", "returned None"),
        ("return True", "name c", "returned True"),
        ("return '5'", "name d", "returned '5'"),
        ("return 1 // 0", "name e", "ZeroDivisionError"),
    ] {
        let source = STARTER.replace(FIRST_FREE, choice);
        let (status, _, complaint) = finish(&mut command(&source, &server, &[line, "exam"]));
        assert!(status == 1 && complaint.contains(why), "{complaint}");
    }

    let mut waiting = command(STARTER, &server, &["name last", "join lunch"]);
    let bot = std::thread::spawn(move || finish(&mut waiting));
    server.logged("to=last");
    server.crash();
    let (status, _, complaint) = bot.join().unwrap();
    assert!(status == 1 && complaint.contains("onnection"), "{complaint}");
}

#[test]
#[ignore = "needs python3 installed"]
fn a_bot_that_fails_in_a_tournament_is_mended_and_carries_on() {
    let (_data, server, key) = class_of_one();
    let mut host = server.connect();
    host.ask("host cup", "Hosting cup");
    let (_grace, mut grace_sees) = start(STARTER, &server, &["name grace", "enter cup"]);
    let run_ada = |source: &str| {
        let mut ada = command(source, &server, &["login", "enter cup"]);
        ada.env("TICTACTOE_KEY", &key);
        std::thread::spawn(move || finish(&mut ada))
    };
    let broken = run_ada(&STARTER.replace(FIRST_FREE, "return 0"));
    host.until("(2 in all).");
    host.ask("start", "cup begins");
    assert_eq!(broken.join().unwrap().0, 1);

    let (status, shown, complaint) = run_ada(STARTER).join().unwrap();
    assert!(status == 0 && shown.contains("1. ada 2\n"), "{shown}{complaint}");
    assert!(grace_sees.rest().contains("1. grace 2\n"));
}

#[test]
#[ignore = "needs python3 installed"]
fn a_guest_that_is_killed_comes_back_with_the_code_that_it_printed() {
    let server = Server::start("");
    let mut person = server.connect();
    person.ask("join duel", "q: back).");
    let (killed, mut screen) = start(STARTER, &server, &["join duel"]);
    screen.until("run it again with only \"");
    let resume = screen.until("\"");
    drop(killed);
    person.until("lost the connection");
    let _bot = start(STARTER, &server, &[resume.trim_end_matches('"')]);
    person.ask("7", "O plays 1.");
}

#[test]
#[ignore = "needs python3 installed"]
fn no_name_or_chat_can_crash_it() {
    let server = Server::start("");
    let mut person = server.connect();
    person.ask("name 太郎\njoin duel", "q: back).");
    let (_bot, mut screen) =
        Program::start(command(STARTER, &server, &["join duel"]).env("PYTHONIOENCODING", "ascii"));
    person.until("X to play");
    person.ask("say {0} é\n7", "O plays 1.");
    person.ask("8", "O plays 2.");
    person.ask("9", "X wins.");
    let shown = screen.rest();
    assert!(
        shown.contains(r"{0} \xe9") && shown.contains("OO....XXX  winner: X (line)\n"),
        "{shown}"
    );
}

#[test]
#[ignore = "needs python3 installed"]
fn the_starter_of_0_2_0_still_works() {
    let (_data, server, key) = class_of_one();
    let old = include_str!("../data/starter-0.2.0.py");
    let (status, shown, _) = finish(&mut command(old, &server, &[&format!("login {key}"), "exam"]));
    assert!(status == 0 && shown.contains("487 lost, 92 mistakes.") && shown.ends_with("Bye.\n"));
}
