//! `tictactoe admin`, against a running server.

use tempfile::TempDir;

use crate::support::{Client, Server, resume_code, run};

struct Operator {
    data: TempDir,
}

impl Operator {
    fn new() -> Self {
        Self { data: tempfile::tempdir().unwrap() }
    }

    /// Behind a proxy, so that clients can have any address.
    fn serve(&self) -> Server {
        self.serve_with("")
    }

    fn serve_with(&self, flags: &str) -> Server {
        let data = self.data.path().display();
        Server::start(&format!("--proxy-protocol 127.0.0.1 --data {data} {flags}"))
    }

    /// Standard output on success, and standard error after exit status 1.
    fn try_order(&self, command: &str) -> Result<String, String> {
        let start = ["admin", "--data", self.data.path().to_str().unwrap()];
        let output = run(&start.into_iter().chain(command.split(' ')).collect::<Vec<_>>(), b"");
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        match output.status.code() {
            Some(0) if stderr.is_empty() => Ok(stdout),
            Some(1) if stdout.is_empty() && stderr.lines().count() == 1 => Err(stderr),
            status => panic!("{command}: {status:?} {stdout} {stderr}"),
        }
    }

    #[track_caller]
    fn run(&self, command: &str) -> String {
        self.try_order(command).unwrap()
    }
}

fn named(server: &Server, host: u8, name: &str) -> Client {
    let mut client = server.dial_from(&format!("192.0.2.{host}"));
    client.ask(&format!("name {name}"), &format!("You are {name}.\r\nchoice> "));
    client
}

#[test]
fn who_says_where_everyone_is_from_and_what_they_are_doing() {
    let operator = Operator::new();
    let server = operator.serve();
    let [mut ada, mut grace, mut alan] =
        [(1, "ada"), (2, "grace"), (3, "alan")].map(|(host, name)| named(&server, host, name));
    ada.ask("join lunch", "q: back).");
    grace.ask("join lunch", "(X).");
    alan.ask("host cup", "q: cancel).");
    grace.reset();
    ada.until("lost the connection");

    let rows = [
        "ada              192.0.2.1       tcp playing grace",
        "grace            -               -   playing ada (cut off)",
        "alan             192.0.2.3       tcp in tournament cup",
    ];
    assert_eq!(operator.run("who").lines().collect::<Vec<_>>(), rows);
    assert_eq!(operator.run("stop CUP"), "Stopped CUP.\n");
    alan.until("cup was cancelled.");
}

#[test]
fn an_announcement_reaches_everyone_as_plain_text() {
    let operator = Operator::new();
    let server = operator.serve();
    let (mut person, mut bot) = (named(&server, 1, "ada"), named(&server, 2, "bot"));
    bot.ask("format json", "}\r\n");
    assert_eq!(operator.run("announce back \x1b[2Jin\n--five"), "Announced to 2.\n");
    assert_eq!(person.until("> "), "\r\nOperator: back in --five\r\nchoice> ");
    assert_eq!(bot.until("\r\n"), "{\"type\":\"info\",\"text\":\"Operator: back in --five\"}\r\n");
    server.logged("announced");
}

#[test]
fn a_kicked_player_leaves_their_game_and_holds_no_seat() {
    let operator = Operator::new();
    let server = operator.serve();
    let (mut ada, mut grace) = (named(&server, 1, "ada"), named(&server, 2, "grace"));
    ada.ask("1", "q: back).");
    grace.ask("1", "(X).\r\n");
    assert_eq!(operator.run("kick ada"), "Kicked ada.\n");
    assert!(ada.rest().ends_with("> \r\nThe operator closed your connection.\r\n"));
    assert_eq!(grace.until("\r\n"), "ada left the game.\r\n");
    server.logged("player=ada reason=kicked");
}

#[test]
fn a_ban_kicks_a_network_and_keeps_it_out_across_a_restart_until_it_is_lifted() {
    let operator = Operator::new();
    let server = operator.serve();
    let mut clients =
        [(1, "a"), (2, "b"), (200, "c")].map(|(host, name)| named(&server, host, name));
    assert!(operator.run("ban 192.0.2.9/25 2h").ends_with("and kicked 2.\n"));
    assert!(clients[1].rest().ends_with("The operator closed your connection.\r\n"));
    clients[2].ask("games", "1 online");
    drop(clients);
    server.stop();

    let server = operator.serve();
    assert_eq!(server.dial_from("192.0.2.77").rest(), "This address is banned.\r\n");
    assert!(operator.run("bans").starts_with("192.0.2.0/25 until 2"));
    operator.run("unban 192.0.2.0/25");
    assert_eq!(operator.run("bans"), "");
    server.dial_from("192.0.2.77").until("Welcome");
}

#[test]
fn an_address_has_only_so_many_places_in_tournaments_and_a_ban_ends_the_held_ones() {
    let operator = Operator::new();
    let server = operator.serve_with("--max-per-address 2");
    let (mut host, mut eve, mut bob) =
        (named(&server, 1, "host"), named(&server, 2, "eve"), named(&server, 9, "bob"));
    host.ask("host cup", "q: cancel).");
    eve.ask("join lunch", "q: back).");
    bob.ask("join lunch", "(X).");
    // At the end of a connection's output its place under the address is free again.
    let cut_off = |mut client: Client| {
        client.end_input();
        client.rest();
    };
    cut_off(bob);
    for name in ["a", "b"] {
        let mut entrant = named(&server, 9, name);
        entrant.ask("enter cup", "You are in cup.");
        cut_off(entrant);
    }
    let mut third = named(&server, 9, "c");
    third.ask("enter cup", "Too many entrants from your address.");
    named(&server, 3, "ada").ask("enter cup", "You are in cup.");

    assert!(operator.run("ban 192.0.2.9").ends_with("and kicked 4.\n"));
    eve.until("bob left the game.");
    host.until("is out (1 in all).");
}

#[test]
fn a_player_is_banned_by_name_and_address_and_each_ban_is_lifted_by_itself() {
    let operator = Operator::new();
    let server = operator.serve();
    let mut ada = named(&server, 1, "ada");
    ada.ask("register", "type: ");
    let login = ada.until("\r\n").trim().to_owned();
    let answer = operator.run("ban ADA 2h");
    assert!(answer.starts_with("Kicked ADA.\nBanned the name ADA until 2"), "{answer}");
    assert!(answer.contains("\nBanned 192.0.2.1/32 until 2"), "{answer}");
    assert!(ada.rest().ends_with("The operator closed your connection.\r\n"));
    server.stop();

    let server = operator.serve();
    let bans = operator.run("bans");
    let banned: Vec<_> = bans.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(banned, ["192.0.2.1/32", "ada"]);
    let mut elsewhere = server.dial_from("192.0.2.2");
    elsewhere.ask(&login, "This name is banned.");
    elsewhere.ask("register ada", "That name is registered.");
    assert_eq!(
        operator.run("unban ada"),
        "Lifted the ban on ada.\nIts address is still banned. Use unban 192.0.2.1/32 to lift that.\n"
    );
    elsewhere.ask(&login, "Welcome back, ada.");
    assert_eq!(server.dial_from("192.0.2.1").rest(), "This address is banned.\r\n");
}

#[test]
fn a_ban_by_name_spares_an_address_that_is_shared_or_exempt() {
    let operator = Operator::new();
    let server = operator.serve_with("--exempt 192.0.2.9");
    let [_ada, mut grace, _alan] =
        [(1, "ada"), (1, "grace"), (9, "alan")].map(|(host, name)| named(&server, host, name));
    assert_eq!(
        operator.try_order("ban ada 45d").unwrap_err(),
        "tictactoe: nothing was banned. Kicked ada. Did not ban the name, which is not registered. \
         Did not ban 192.0.2.1/32, from which another player is connected. \
         Use ban 192.0.2.1/32 45 days to keep out everyone from there.\n"
    );
    assert!(operator.try_order("ban alan").unwrap_err().contains("192.0.2.9/32, which is exempt."));
    grace.ask("games", "1 online");
    assert_eq!(operator.run("bans"), "");
    assert!(operator.run("ban 192.0.2.1/32 45 days").ends_with("and kicked 1.\n"));
}

#[test]
fn a_ban_by_name_never_bans_this_machine_or_a_proxy() {
    let operator = Operator::new();
    let data = operator.data.path().display();
    let web =
        if cfg!(feature = "web") { "--web 127.0.0.1:0 --forwarded-for 192.0.2.2" } else { "" };
    let flags = format!("--exempt none --proxy-protocol 127.0.0.1,192.0.2.1 --data {data} {web}");
    let server = Server::start(&flags);
    let addresses = ["127.0.0.2", "192.0.2.1", "192.0.2.2"];
    for address in addresses.into_iter().take(if web.is_empty() { 2 } else { 3 }) {
        let mut troll = server.dial_from(address);
        troll.ask("name troll", "You are troll.");
        let answer = operator.try_order("ban troll").unwrap_err();
        assert!(answer.contains("behind a proxy or a tunnel"), "{answer}");
    }
    assert_eq!(operator.run("bans"), "");

    let mut registered = server.dial_from("127.0.0.1");
    registered.ask("register troll", "is yours");
    assert!(operator.run("ban troll").contains("Use ban 127.0.0.1/32 to keep"));
    assert!(operator.run("bans").starts_with("troll until"));
}

#[test]
fn a_ban_by_name_says_whose_held_seats_went_with_the_address() {
    let operator = Operator::new();
    let server = operator.serve();
    let [_troll, mut ada, mut grace] =
        [(1, "troll"), (1, "ada"), (2, "grace")].map(|(host, name)| named(&server, host, name));
    ada.ask("join lunch", "q: back).");
    grace.ask("join lunch", "(X).");
    ada.reset();
    grace.until("lost the connection");
    assert!(operator.run("ban troll").ends_with("That kicked 1 more, who had been cut off.\n"));
}

#[test]
fn only_a_time_that_is_given_shortens_a_ban_and_the_answer_names_the_old_one() {
    let operator = Operator::new();
    let _server = operator.serve();
    operator.run("register troll");
    for target in ["troll", "192.0.2.7"] {
        let long = operator.run(&format!("ban {target} 300d"));
        let listed = operator.run("bans");
        assert_eq!(operator.run(&format!("ban {target}")), long);
        assert_eq!(operator.run("bans"), listed);

        let (_, end) = listed.trim().split_once(" until ").unwrap();
        let short = operator.run(&format!("ban {target} 1h"));
        assert!(short.ends_with(&format!(".\nThat replaces a ban until {end}.\n")), "{short}");
        let hour = operator.run("bans");
        operator.run(&format!("ban {target}"));
        let day = operator.run("bans");
        assert!(hour < day && day < listed, "{hour}{day}{listed}");
        operator.run(&format!("unban {target}"));
    }
}

#[test]
fn unban_names_a_wider_ban_that_still_holds() {
    let operator = Operator::new();
    let _server = operator.serve();
    operator.run("ban 192.0.2.0/24");
    let wider = format!("under the ban on {}.\n", operator.run("bans").trim());
    operator.run("ban 192.0.2.7 2d");
    assert_eq!(
        operator.run("unban 192.0.2.7"),
        format!("Lifted the ban on 192.0.2.7/32.\nIt is still {wider}")
    );
    assert_eq!(
        operator.try_order("unban 192.0.2.7").unwrap_err(),
        format!("tictactoe: 192.0.2.7/32 has no ban of its own, but is {wider}")
    );
}

#[test]
fn a_stolen_key_is_replaced_and_a_name_is_taken_away() {
    let operator = Operator::new();
    let server = operator.serve();
    let login =
        |text: &str| text[text.find("login ").unwrap()..].lines().next().unwrap().to_owned();
    let (mut thief, mut grace) = (named(&server, 1, "ada"), named(&server, 2, "grace"));
    let old = login(&thief.ask("register", "> "));
    grace.ask("1", "q: back).");
    let game = thief.ask("1", "(X).");

    let new = login(&operator.run("newkey ada"));
    assert!(thief.rest().ends_with("The operator closed your connection.\r\n"));
    let mut ada = named(&server, 3, "someone");
    ada.ask(&format!("resume {}", resume_code(&game).unwrap()), "No game is waiting");
    ada.ask(&old, "No player has that key.");
    ada.ask(&new, "Welcome back, ada.");

    assert_eq!(operator.run("unregister ada"), "Unregistered ada.\n");
    assert!(ada.rest().ends_with("The operator closed your connection.\r\n"));
    grace.ask(&new, "No player has that key.");
    let log = server.stop().concat();
    assert!(
        log.contains("new key player=ada by=operator") && !log.contains(&new["login ".len()..])
    );
}

#[test]
fn a_bad_order_says_why_and_a_silent_client_holds_up_nobody_for_long() {
    let operator = Operator::new();
    assert!(operator.try_order("who").unwrap_err().contains("cannot reach a server"));
    let _server = operator.serve();
    #[cfg(unix)]
    assert_eq!(crate::support::mode(&operator.data.path().join("admin.sock")), 0o600);

    let _silent = crate::support::dial_admin(operator.data.path());
    for (command, why) in [
        ("dance", "expected who,"),
        ("kick", "expected who,"),
        ("kick ada", "nobody who is on"),
        ("newkey ada", "nobody has registered"),
        ("ban everyone", "nobody who is on or registered"),
        ("ban 192.0.2", "expected an address"),
        ("ban ::1 forever", "such as 30m, 2h or 365d."),
        ("unban ada", "is not banned"),
        ("ban ::1 0", "above 0"),
        ("ban ::1 2M", "such as 30m"),
        ("unban ::1", "is not banned"),
        ("stop cup", "no tournament under that name"),
        (&format!("announce {}", "x".repeat(10_000)), "512 bytes"),
    ] {
        let objection = operator.try_order(command).unwrap_err();
        assert!(objection.contains(why), "{objection}");
    }
}

#[cfg(unix)]
#[test]
fn a_path_that_is_too_long_for_a_socket_only_brings_a_warning() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(&format!("--data {}", data.path().join("x".repeat(120)).display()));
    server.logged("running without an admin socket");
    server.connect();
}
