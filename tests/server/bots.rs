//! The exam and tournaments from end to end, and their limits.

use std::collections::HashMap;
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;
use tictactoe::{Config, Rehearsal};

use crate::support::{Client, PATIENCE, Server, tictactoe};

const TOO_MANY: &str = "Too many tournaments are open. Try again later.";

fn serve(data: &TempDir) -> Server {
    Server::spawn(Server::command("--data").arg(data.path())).reading_log()
}

/// The named columns of each exported row, with spaces between them.
fn export(data: &TempDir, table: &str, columns: &str) -> Vec<String> {
    let arguments = ["export", table, "--format", "jsonl", "--data"];
    let output = tictactoe().args(arguments).arg(data.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let row = |line: &str| {
        let row: Value = serde_json::from_str(line).unwrap();
        let cells: Vec<_> = columns.split(' ').map(|column| row[column].to_string()).collect();
        cells.join(" ").replace('"', "")
    };
    str::from_utf8(&output.stdout).unwrap().lines().map(row).collect()
}

fn standings(data: &TempDir) -> Vec<String> {
    export(data, "standings", "tournament rank name points won lost drawn")
}

fn games(data: &TempDir) -> Vec<String> {
    export(data, "games", "kind tournament x o winner reason moves")
}

/// Answers as level `rules` does, and returns the screen that follows the last game.
fn take_exam(bot: &mut Client) -> String {
    let lines = include_str!("../data/rules-moves.txt").lines();
    let answers: HashMap<_, _> = lines.filter_map(|line| line.split_once(' ')).collect();
    let mut screen = bot.ask("exam", "> ");
    while screen.ends_with("(q to leave)> ") {
        let (_, board) = screen.rsplit_once("Board: ").unwrap();
        let cells = board.chars().filter(char::is_ascii_alphanumeric).take(9);
        let board: String = cells.map(|cell| if cell.is_numeric() { '_' } else { cell }).collect();
        screen = bot.ask(answers[board.as_str()], "> ");
    }
    screen
}

#[test]
fn an_exam_names_the_shortest_loss_and_is_exported() {
    let data = TempDir::new().unwrap();
    let server = serve(&data);
    let mut bot = server.connect();
    bot.ask("name ada", "> ");
    bot.ask("style line", "> ");

    let screen = take_exam(&mut bot);
    let report = screen.lines().skip_while(|line| !line.starts_with("Exam:"));
    assert_eq!(
        report.take_while(|line| !line.is_empty()).collect::<Vec<_>>(),
        [
            "Exam: 583 games, 430 won, 141 drawn, 12 lost.",
            "Mistakes in 7 of 314 positions.",
            "Shortest loss, as O: 1 5 8 3 7 9 4. Type review to go over it.",
            "Verdict: beatable.",
            "Worst mistake: after 1 5 8 it played 3; better: 4, 6, 7, 9.",
        ]
    );
    let review = bot.ask("review", "> ");
    let squares: Vec<_> = review.lines().filter_map(|line| line.split(' ').nth(2)).collect();
    assert_eq!(squares.join(" "), "1 5 8 3 7 9 4", "{review}");

    server.logged("exam over player=ada won=430 drawn=141 lost=12 mistakes=7");
    server.stop();
    let exams = export(&data, "exams", "name games won drawn lost mistakes");
    assert_eq!(exams, ["ada 583 430 141 12 7"]);
    assert!(games(&data).is_empty());
}

/// Returns ada and grace at the start of their second game, ada having won the first.
fn play_half_a_tournament(server: &Server) -> [Client; 2] {
    let [mut ada, mut grace] = [server.connect(), server.connect()];
    // In JSON there is no rest between games.
    ada.ask("format json\nname ada\nhost cup\nenter cup", "You are in cup.");
    grace.ask("format json\nname grace\nenter cup", "You are in cup.");
    ada.send("start\n");
    let mut players = [ada, grace];
    for (turn, square) in [1, 4, 2, 5, 3].into_iter().enumerate() {
        players[turn % 2].until(r#""type":"turn""#);
        players[turn % 2].send(format!("move {square}\n"));
    }
    players[1].until(r#""type":"turn""#);
    players
}

const FIRST_GAME: &str = "tournament cup ada grace X line 1 4 2 5 3";

#[test]
fn a_tournament_is_logged_and_exported() {
    let data = TempDir::new().unwrap();
    let server = serve(&data);
    let [_ada, mut grace] = play_half_a_tournament(&server);
    grace.ask("resign", r#""over":true"#);

    server.logged("tournament begun tournament=cup players=2");
    server.logged("tournament over tournament=cup decided=2 games=2");
    server.stop();
    assert_eq!(games(&data), [FIRST_GAME, "tournament cup grace ada O resigned "]);
    assert_eq!(standings(&data), ["cup 1 ada 4 2 0 0", "cup 2 grace 0 0 2 0"]);
}

#[test]
fn a_crash_stops_a_tournament_with_the_standings_as_they_were() {
    let data = TempDir::new().unwrap();
    let server = serve(&data);
    let _players = play_half_a_tournament(&server);
    let halfway = ["cup 1 ada 2 1 0 0", "cup 2 grace 0 0 1 0"];
    let start = Instant::now();
    while standings(&data) != halfway {
        assert!(start.elapsed() < PATIENCE, "running standings were not saved");
    }
    server.crash();
    assert_eq!(games(&data), [FIRST_GAME]);

    // The names are free again, and the next tournament's rows replace none of these.
    let server = serve(&data);
    let players = play_half_a_tournament(&server);
    server.stop();
    drop(players);
    assert_eq!(games(&data), [FIRST_GAME; 2]);
    assert_eq!(standings(&data), halfway.repeat(2));
}

fn rehearsal() -> Rehearsal {
    Rehearsal::new(&Config::from_flags([""; 0]).unwrap())
}

#[track_caller]
fn newcomer(server: &mut Rehearsal, line: &str, expected: &str) -> tictactoe::Client {
    let client = server.connect();
    server.send(client, &format!("{line}\n"));
    let screen = server.take_output(client);
    assert!(screen.contains(expected), "{screen}");
    client
}

#[test]
fn a_tournament_takes_256_entrants() {
    let mut server = rehearsal();
    let host = newcomer(&mut server, "host cup", "Hosting cup");
    let entrants = [(); 256].map(|()| newcomer(&mut server, "enter cup", "You are in cup."));
    newcomer(&mut server, "enter cup", "cup is full.");

    server.send(entrants[0], "q\n");
    newcomer(&mut server, "enter cup", "You are in cup.");
    server.send(host, "start\n");
    assert!(server.take_output(host).contains("cup begins: 256 players, 65280 games."));
}

#[test]
fn a_server_takes_100_open_tournaments() {
    let mut server = rehearsal();
    let hosts: [_; 100] =
        std::array::from_fn(|number| newcomer(&mut server, &format!("host t{number}"), "Hosting"));
    newcomer(&mut server, "host cup", TOO_MANY);

    server.send(hosts[0], "q\n");
    newcomer(&mut server, "host cup", "Hosting cup");
}

#[test]
fn an_address_takes_4_open_tournaments_unless_it_is_exempt() {
    for (flags, fifth) in [("--exempt none", TOO_MANY), ("", "Hosting e")] {
        let server = Server::start(flags);
        let host = |name: &str, expected: &str| {
            let mut host = server.connect();
            host.ask(&format!("host {name}"), expected);
            host
        };
        let mut hosts = ["a", "b", "c", "d"].map(|name| host(name, "Hosting"));
        host("e", fifth);

        hosts[0].ask("q", "a was cancelled.");
        host("f", "Hosting f");
    }
}
