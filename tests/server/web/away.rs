//! A page's socket is not the player: wherever she was, and however the socket ended.

use std::time::Duration;

use serde_json::Value;
use socket2::SockRef;
use tempfile::TempDir;

use super::{admin, page, start, start_on, vanish};
use crate::support::web::{WebClient, WebPort};
use crate::support::{Client, Server};

const HELD: &str = "ada lost the connection. Holding the game for 10 minutes (q to leave).";

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Close,
    Reset,
    /// The server has not noticed yet. `src/net/web/tests.rs` has the minute after which it does.
    Silence,
}

/// A server, and ada's page on it.
struct Ada {
    server: Server,
    port: WebPort,
    end: End,
    page: Option<WebClient>,
    resume: String,
}

/// Runs `test` once for each way in which a socket can end.
fn each_way(flags: &str, test: impl Fn(Ada)) {
    for end in [End::Close, End::Reset, End::Silence] {
        println!("{end:?}");
        let (server, port) = start(flags);
        let (page, resume) = page(&port, &["name ada"]);
        test(Ada { server, port, end, page: Some(page), resume });
    }
}

impl Ada {
    fn page(&mut self) -> &mut WebClient {
        self.page.as_mut().unwrap()
    }

    fn types(&mut self, lines: &[&str]) {
        for line in lines {
            self.page().ask(line, "ok");
        }
    }

    fn goes(&mut self) {
        match self.end {
            End::Close => self.page().0.close(None).unwrap(),
            End::Reset => {
                let socket = self.page.take().unwrap();
                SockRef::from(socket.0.get_ref()).set_linger(Some(Duration::ZERO)).unwrap();
            }
            End::Silence => return,
        }
        self.server.logged("disconnected player=ada");
    }

    fn is_missed(&self) -> bool {
        self.end != End::Silence
    }

    /// Returns the news that she is given, and then her view.
    fn returns(&mut self) -> (String, Value) {
        let (mut page, mut news) = (page(&self.port, &[]).0, String::new());
        page.send(&self.resume);
        loop {
            let object = page.next();
            match object["type"].as_str().unwrap() {
                "news" => news += object["text"].as_str().unwrap(),
                "error" => panic!("{object}"),
                "view" => {
                    self.page = Some(page);
                    return (news, object);
                }
                _ => {}
            }
        }
    }

    fn bob(&self, line: &str, expected: &str) -> Client {
        let mut bob = self.server.connect();
        bob.ask(&format!("name bob\n{line}"), expected);
        bob
    }
}

fn board(view: &Value) -> String {
    view["game"]["board"].as_str().unwrap().into()
}

fn heading(view: &Value) -> &str {
    view["now"]["heading"].as_str().unwrap_or_default()
}

#[test]
fn at_the_menu_she_keeps_her_login_her_settings_her_score_and_her_review() {
    each_way("", |mut ada| {
        ada.types(&["register", "level hard", "hotseat", "1", "4", "2", "5", "3"]);
        ada.goes();
        let (_, view) = ada.returns();
        assert_eq!((&view["name"], &view["account"]), (&"ada".into(), &"registered".into()));
        assert_eq!(view["game"]["headline"], "X wins");
        ada.page().ask("score", "X wins: 1, O wins: 0, draws: 0");
        ada.page().ask("review", "1. X 1");
        ada.page().ask("level", "Level: perfect. Choices: random, rules, patterns, perfect.");
    });
}

#[test]
fn she_plays_on_against_the_computer_or_at_one_keyboard() {
    for (start, played) in [("2", "X...O...."), ("hotseat", "X........")] {
        each_way("", |mut ada| {
            ada.types(&[start, "1"]);
            ada.goes();
            let (_, view) = ada.returns();
            assert_eq!(board(&view), played);
            ada.types(&[&format!("move 9 {}", view["game"]["turn"])]);
        });
    }
}

#[test]
fn her_named_room_stays_hers_and_a_friend_starts_the_game() {
    each_way("", |mut ada| {
        ada.types(&["join lunch"]);
        ada.goes();
        assert_eq!(heading(&ada.returns().1), "Send this link to your friend");
    });
    each_way("", |mut ada| {
        ada.types(&["join lunch"]);
        ada.goes();
        let mut bob = ada.bob("join lunch", "Playing ada. You are O.");
        assert_eq!(bob.until("Waiting for ada").contains(HELD), ada.is_missed());
        assert_eq!(ada.returns().1["game"]["headline"], "Your move");
        ada.types(&["5"]);
        assert_eq!(bob.until("X plays 5.").contains("ada is back."), ada.is_missed());
    });
}

#[test]
fn in_a_named_room_she_finds_the_same_game_offer_and_tally() {
    each_way("", |mut ada| {
        let mut bob = ada.bob("join lunch", "q: back).");
        ada.types(&["join lunch"]);
        ada.goes();
        assert_eq!(bob.ask("5", "Waiting for ada").contains(HELD), ada.is_missed());
        assert_eq!(board(&ada.returns().1), "....X....");
    });
    each_way("", |mut ada| {
        let mut bob = ada.bob("join lunch", "q: back).");
        ada.types(&["join lunch"]);
        bob.ask("resign", "choice> ");
        ada.goes();
        let answer = bob.ask("r", "Waiting for ada to accept");
        assert!(
            answer.contains(HELD) == ada.is_missed() && !answer.contains("moved on"),
            "{answer}"
        );
        let (_, view) = ada.returns();
        assert_eq!(view["game"]["tally"], "bob 0, ada 1, draws 0");
        assert_eq!(view["now"]["choices"][0]["label"], "Accept rematch");
        ada.types(&["r"]);
        bob.until("Playing ada. You are O.");
    });
    each_way("", |mut ada| {
        let mut bob = ada.bob("join lunch", "q: back).");
        ada.types(&["join lunch"]);
        bob.ask("resign", "choice> ");
        ada.types(&["r"]);
        ada.goes();
        bob.ask("r", "Playing ada. You are O.");
        assert_eq!(ada.returns().1["game"]["headline"], "Your move");
    });
}

#[test]
fn nobody_is_paired_with_her_while_she_is_away_and_then_she_waits_again() {
    each_way("--wait 1h", |mut ada| {
        ada.types(&["join"]);
        ada.goes();
        assert_eq!(heading(&ada.returns().1), "Waiting for another player");
        ada.bob("join", "Playing ada.");
    });
    each_way("--wait 1h", |mut ada| {
        ada.types(&["join"]);
        ada.goes();
        // A socket that has died unnoticed cannot be told from one that lives.
        let _bob = ada.bob("join", if ada.is_missed() { "Waiting for another" } else { "Playing" });
        assert_eq!(board(&ada.returns().1), ".........");
    });
}

#[test]
fn a_stranger_waits_no_longer_than_for_anyone_and_her_block_outlasts_the_socket() {
    each_way("--resume-time 20s", |mut ada| {
        let mut bob = ada.bob("join", "q: back).");
        ada.types(&["join", "block"]);
        ada.goes();
        let told = bob.ask("5", "Waiting for ada");
        assert_eq!(told.contains("Holding the game for 20 seconds"), ada.is_missed());
        assert_eq!(board(&ada.returns().1), "....X....");
        bob.ask("say hello", "ada has chat off; not sent.");
    });
    each_way("", |mut ada| {
        let mut bob = ada.bob("join", "q: back).");
        ada.types(&["join"]);
        bob.ask("resign", "choice> ");
        ada.goes();
        bob.ask("r", if ada.is_missed() { "ada has moved on." } else { "to accept" });
        let (news, view) = ada.returns();
        assert_eq!(view["game"]["headline"], "You win");
        assert_eq!(news.contains("away too long"), ada.is_missed());
        assert_eq!(heading(&view) == "bob wants a rematch.", !ada.is_missed());
    });
}

#[test]
fn she_is_told_how_a_game_or_a_tournament_ended() {
    each_way("", |mut ada| {
        let mut bob = ada.bob("join", "q: back).");
        ada.types(&["join"]);
        ada.goes();
        bob.ask("q", "Game left.");
        let (news, view) = ada.returns();
        assert_eq!(news, if ada.is_missed() { "bob left the game. Game over." } else { "" });
        assert_eq!(view["game"]["headline"], "Game over");
    });
    each_way("", |mut ada| {
        let mut bob = ada.bob("host cup\nenter cup", "You are in cup.");
        ada.types(&["enter cup"]);
        ada.goes();
        assert_eq!(heading(&ada.returns().1), "Waiting in tournament cup");
        ada.goes();
        bob.ask("start\nstop", "cup is over.");
        assert_eq!(ada.returns().1["standings"]["state"], "Stopped after 0 of 2 games");
    });
}

#[test]
fn when_the_others_have_waited_long_enough_she_loses_only_her_place() {
    for (line, news, outcome) in [
        ("join", "ada left the game.", "ada left the game. Game over."),
        ("host cup\nenter cup", "ada is out", "You are out of cup."),
    ] {
        let (server, port) = start("--resume-time 1ms");
        let mut bob = server.connect();
        bob.ask(line, "q: ");
        let (page, resume) = page(&port, &["name ada", line.rsplit('\n').next().unwrap()]);
        let mut ada = Ada { server, port, end: End::Reset, page: Some(page), resume };
        ada.goes();
        bob.until(news);
        let (news, view) = ada.returns();
        assert_eq!(news, format!("You were away too long to keep your place.{outcome}"));
        assert_eq!((&view["name"], heading(&view)), (&"ada".into(), "What will it be?"));
    }
}

#[test]
fn she_watches_on_or_is_told_that_it_is_over() {
    each_way("", |mut ada| {
        let (mut x, _o) = ada.server.pair("join supper");
        ada.types(&["watch supper"]);
        ada.goes();
        x.ask("5", "(O).");
        assert_eq!(board(&ada.returns().1), "....X....");

        ada.goes();
        x.ask("q", "Game left.");
        let (news, view) = ada.returns();
        assert_eq!(news.ends_with("left the game. Game over."), ada.is_missed());
        assert_eq!(
            (&*board(&view), heading(&view)),
            ("....X....", "The players have left the room.")
        );
    });
}

#[test]
fn with_no_seat_room_or_tournament_she_is_not_counted_and_keeps_no_name() {
    for line in ["name ADA", "register ada", "name \u{430}da", ""] {
        let data = TempDir::new().unwrap();
        let (server, port) = start_on(&data, "");
        let (page, resume) = page(&port, &["name ada", "2", "5"]);
        let mut ada = Ada { server, port, end: End::Close, page: Some(page), resume };
        ada.goes();
        assert_eq!(admin(&data, "who"), "");
        let mut other = ada.server.connect();
        other.ask("games", "1 online");
        if line.is_empty() {
            assert!(admin(&data, "register ada").contains("ada,"));
        } else {
            other.ask(line, if line.starts_with("name") { "You are " } else { "is yours" });
        }

        let (news, view) = ada.returns();
        assert_eq!(news, "Someone took the name ada while you were away. You are guest1.");
        assert_eq!((&view["name"], &view["account"]), (&"guest1".into(), &"guest".into()));
        assert!(board(&view).contains('X'));
    }
}

#[test]
fn with_a_room_she_is_counted_and_keeps_her_name() {
    let data = TempDir::new().unwrap();
    let (server, port) = start_on(&data, "");
    vanish(&server, page(&port, &["name ada", "join lunch"]).0);
    assert!(admin(&data, "who").ends_with("waiting for an opponent (cut off)\n"));
    server.connect().ask("name ada\ngames", "That name is in use.\r\nchoice> 2 online");
}

#[test]
fn a_watcher_who_is_away_makes_room_for_one_who_is_not() {
    let (server, port) = start("");
    let _players = server.pair("join supper");
    let (page, resume) = page(&port, &["name ada", "watch supper"]);
    let mut ada = Ada { server, port, end: End::Close, page: Some(page), resume };
    ada.goes();
    let mut watchers: Vec<_> = (0..=100).map(|_| ada.server.connect()).collect();
    for (number, watcher) in watchers.iter_mut().enumerate() {
        watcher.ask("watch supper", if number < 100 { "Watching" } else { "all the watchers" });
    }
    assert_eq!(ada.returns().0, "You were away too long to keep your place.");
}

#[test]
fn quit_a_login_and_the_operator_end_her_sooner() {
    for way in ["quit", "login", "relogin", "kick", "ban", "newkey", "unregister", "erase"] {
        let data = TempDir::new().unwrap();
        let (server, port) = start_on(&data, "");
        let (mut ada, resume) = page(&port, &["2"]);
        let key = ada.ask("register ada", "key")["key"].as_str().unwrap().to_owned();
        if way == "quit" {
            ada.ask("quit", "bye");
        }
        vanish(&server, ada);
        let mut other = server.connect();
        match way {
            "quit" => {}
            // A bot that logs in must not find itself in her game.
            "login" | "relogin" => drop(other.ask(&format!("{way} {key}\nexam"), "Exam game 1.")),
            _ => assert_ne!(admin(&data, &format!("{way} ada")), "", "{way}"),
        }
        assert_eq!(port.connect().ask(&resume, "error")["code"], "wrong_code", "{way}");
    }
}

#[test]
fn an_address_that_drops_without_end_pushes_out_only_those_with_nothing() {
    let (server, port) = start("--exempt none --max-per-address 3");
    let away = |line: &str| {
        let (page, resume) = page(&port, &[line]);
        vanish(&server, page);
        resume
    };
    let is_held = |resume: &str| {
        let mut client = server.connect();
        let answer = client.ask(&format!("{resume}\nquit"), "Bye.");
        server.logged("reason=quit");
        answer.contains("Welcome back")
    };
    let room = away("join a");
    let idle = [(); 10].map(|()| away("score"));
    assert!(!is_held(&idle[7]) && is_held(&idle[8]) && is_held(&idle[9]));

    // With every hold taken by a room, a further page gets only what TCP would.
    let [_, last, refused] = ["join b", "join c", "join d"].map(away);
    let mut bob = server.connect();
    bob.ask("join e", "q: back).");
    let seat = away("join e");
    bob.until("Holding the game for 1 minute");
    assert!(!is_held(&refused) && is_held(&seat) && is_held(&last) && is_held(&room));
}
