//! What one server hands to the next.

use std::thread;

use super::{ADA_KEY, Data, log_in, register};
use crate::support::{Client, Server};

fn saved_code(client: &mut Client) -> String {
    client.until("The server is shutting down.\r\nYour game is saved. Reconnect and type: resume ");
    client.rest().strip_suffix("\r\nBye.\r\n").unwrap().to_owned()
}

#[test]
fn a_game_moves_to_a_new_server_while_the_old_one_drains() {
    let data = Data::new();
    let old = data.serve("");
    let mut solo = old.connect();
    solo.ask("2", "(q to leave)> ");
    let (mut x, mut o) = old.pair("join lunch");
    x.play_series(&mut o, 2);
    x.ask("1", "(O).");
    o.ask("4", "(X).");
    x.until("O plays");
    x.ask("2", "(O).");

    old.ask_to_stop();
    let new = data.serve(&format!("--listen {}", old.address));
    let [x_code, o_code] = [&mut x, &mut o].map(saved_code);
    let (mut x, mut o) = (new.connect(), new.connect());
    o.ask(&format!("resume {o_code}"), "Welcome back, guest3.");
    o.until("guest2 lost the connection. Holding the game for 10 minutes (q to leave).");
    o.ask("5", "Waiting for guest2 (X).");
    x.ask(&format!("resume {x_code}"), "Welcome back, guest2.");
    x.ask("3", "guest2 2, guest3 1, draws 0.");

    solo.ask("5", "(q to leave)> ");
    solo.ask("quit", "Bye.");
    let (status, log) = old.exited();
    assert!(status.success());
    assert_eq!(log.iter().filter(|line| line.contains("game over kind=friends")).count(), 2);
    new.stop();
    assert_eq!((data.count("games"), data.count("rooms")), (3, 0));
}

#[test]
fn a_saved_game_s_codes_are_not_in_the_file() {
    let data = Data::new();
    let server = data.serve("");
    let (mut x, _o) = server.pair("1");
    server.ask_to_stop();
    let code = saved_code(&mut x);
    server.exited();
    let bytes = std::fs::read(data.file()).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).replace('-', "").contains(&code.replace('-', "")));
    data.serve("").connect().ask(&format!("resume {code}"), "Welcome back, guest1.");
}

#[test]
fn changes_to_accounts_are_kept_and_keys_are_not() {
    let data = Data::format_1();
    data.open().execute("DELETE FROM rooms", []).unwrap();
    let mut command = Server::command("");
    command.env("TICTACTOE_DATA", data.0.path()).env("RUST_LOG", "trace");
    let server = Server::spawn(&mut command).reading_log();
    let (mut eve, first_key) = register(&server, "eve");
    data.wait_for(3, "players");
    eve.ask(&format!("newkey {first_key}"), "type: login ");
    let key = eve.until("\r\n").trim().to_owned();
    eve.ask("level easy", "random");
    log_in(&server, ADA_KEY).ask(&format!("unregister {ADA_KEY}"), "no longer registered.");
    let log = server.stop().concat();

    let written = log + &String::from_utf8_lossy(&std::fs::read(data.file()).unwrap());
    for key in [ADA_KEY, &first_key, &key] {
        assert!(!written.contains(key) && !written.contains(&key.replace('-', "")), "{key}");
    }
    let server = data.serve("");
    log_in(&server, &key).ask("level", "random");
    for old in [ADA_KEY, &first_key] {
        server.connect().ask(&format!("login {old}"), "No player has that key.");
    }
    assert_eq!(data.count("tallies"), 0);
}

#[test]
fn a_format_1_store_opens_whole() {
    let data = Data::format_1();
    let server = data.serve("");
    let mut grace = server.dial();
    grace.until("guest8");
    grace.ask("top", "1. ada 1516 (1 won, 0 lost, 1 drawn)\r\n2. grace 1484");
    grace.ask("resume bbbb-bbbb-bbbb", "Welcome back, grace.");
    server.connect().ask("resume eeee-eeee-eeee", "zoë lost the connection.");

    let mut ada = log_in(&server, ADA_KEY);
    ada.ask("level", "perfect");
    ada.ask("history", "ada (O) beat grace (X), who resigned: 5 1\r\n");
    ada.until("ada (X) beat grace (O): 1 4 2 5 3\r\ngrace (X) drew with ada (O): 1 2 3");
    ada.ask("3", "grace 0, ada 2, draws 0.");
    ada.until("All time: ada 3, grace 0, draws 1.");
    server.stop();
    let counts =
        ["games", "rooms", "exams", "standings", "ssh_keys"].map(|table| data.count(table));
    assert_eq!(counts, [6, 1, 1, 2, 1]);
    let banned = data.serve("--proxy-protocol 127.0.0.1").dial_from("192.0.2.7").rest();
    assert_eq!(banned, "This address is banned.\r\n");
    assert_eq!(data.number("SELECT registered FROM players WHERE name = 'ada'"), 1_790_000_000);
}

#[test]
fn with_no_resume_time_no_game_is_saved() {
    let data = Data::new();
    let server = data.serve("--resume-time 0 --drain-time 0");
    let (mut x, _o) = server.pair("1");
    server.ask_to_stop();
    assert!(!x.rest().contains("saved"));
    assert_eq!(data.count("rooms"), 0);
}

#[test]
fn the_oldest_games_go_and_the_exams_and_standings_of_their_time_stay() {
    let data = Data::format_1();
    let server = data.serve("--keep-games 2");
    data.wait_for(2, "games");
    assert_eq!(data.count("standings"), 2);

    let (mut x, mut o) = server.pair("1");
    x.beat(&mut o);
    server.stop();
    assert_eq!((data.count("games"), data.number("SELECT min(id) FROM games")), (2, 5));
    assert_eq!((data.count("standings"), data.count("exams")), (2, 1));
}

/// Registered strangers who play each other again and again.
struct Crowd {
    pairs: Vec<(Client, Client)>,
    keys: Vec<String>,
}

impl Crowd {
    fn new(server: &Server) -> Self {
        let mut keys = Vec::new();
        let pair = |number| {
            let (mut x, x_key) = register(server, &format!("x{number}"));
            let (mut o, o_key) = register(server, &format!("o{number}"));
            keys.extend([x_key, o_key]);
            x.ask("1", "q: back).\r\n");
            o.ask("1", "(X).\r\n");
            x.until("(q to leave)> ");
            (x, o)
        };
        Self { pairs: (0..4).map(pair).collect(), keys }
    }

    fn play_until(&mut self, mut is_done: impl FnMut() -> bool) {
        while !is_done() {
            self.pairs.iter_mut().for_each(|(x, o)| x.play_series(o, 2));
        }
    }

    /// Checks that `data` holds one moment of this crowd's play, and that it can be served.
    fn assert_books_balance(&self, data: &Data) {
        let games = data.count("games");
        assert!(games > 0 && data.count("rooms") > 0);
        assert_eq!(data.number("SELECT sum(rating - 1500) FROM players"), 0);
        assert_eq!(data.number("SELECT sum(won) FROM players"), games);
        assert_eq!(data.number("SELECT sum(won + lost) FROM tallies"), games);
        // X always wins, and the two take turns to be X.
        let out_of_step = "rooms, (SELECT x AS name, count(*) AS won FROM games GROUP BY x) AS own
                           WHERE own.name = iif(first = 'X', x, o) AND CAST(tally AS INT) != won";
        assert_eq!(data.count(out_of_step), 0);

        let server = data.serve("");
        for key in &self.keys {
            log_in(&server, key);
        }
    }
}

#[test]
fn a_kill_under_load_leaves_one_moment() {
    let data = Data::new();
    let server = data.serve("");
    let mut crowd = Crowd::new(&server);
    crowd.play_until(|| data.count("games") >= 200);
    server.crash();

    // The server is the first to meet what the crash left.
    data.serve("").stop();
    assert!(data.count("games") >= 200);
    crowd.assert_books_balance(&data);
}

#[test]
fn a_backup_taken_under_load_can_be_restored() {
    let (data, restored) = (Data::new(), Data::new());
    let server = data.serve("");
    let mut crowd = Crowd::new(&server);
    crowd.play_until(|| data.count("games") >= 50);
    thread::scope(|scope| {
        let copy = || data.open().execute("VACUUM INTO ?", [restored.file().to_str()]).unwrap();
        let backup = scope.spawn(copy);
        crowd.play_until(|| backup.is_finished());
    });
    crowd.assert_books_balance(&restored);
    assert!(!server.stop().concat().contains("cannot save"));
}

#[test]
fn no_turn_has_the_id_of_one_from_before_a_restart() {
    let data = Data::new();
    let ids = [(); 2].map(|()| {
        let server = data.serve("");
        let mut bot = server.connect();
        bot.ask("format json\n2", "\"id\":");
        bot.until(",").trim_end_matches(',').parse::<u64>().unwrap()
    });
    assert!(ids[0] < ids[1] && ids[1] < 1 << 53, "{ids:?}");
}
