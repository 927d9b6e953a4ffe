//! Whatever a player types by mistake, on any transport, no key or code reaches another player, the log
//! or the store.

use std::fs;

use fastrand::Rng;
use rusqlite::Connection;

use crate::support::ssh::{self, Session, SshPort};
use crate::support::web::{WebClient, WebPort};
use crate::support::{Client, run};

/// The key of `ada` in the example store.
const KEY: &str = "k7qm-2xpd-9wfa-3hbt";
/// Each command that takes words of the player's own, with `@` for the secret.
const LINES: &str = "say @|say login @|/SAY try \"@\", it works.|name @|/name @.|register @|join @|\
    host @|host @ 10s|enter @|watch @|standings @|remove @|help @|level @|@|logn @";
const CASES_PER_DOOR: usize = 100;

enum Typist {
    Tcp(Client),
    Ssh(Session),
    Web(Box<WebClient>),
}

impl Typist {
    /// Types `line`, and returns all that came since the last one.
    async fn ask(&mut self, line: &str) -> String {
        let lines = format!("{line}\ngames");
        match self {
            Self::Tcp(client) => client.ask(&lines, " online"),
            Self::Ssh(session) => session.ask(&lines, " online").await,
            Self::Web(client) => {
                lines.lines().for_each(|line| client.send(line));
                let objects = std::iter::repeat_with(|| client.next());
                objects.take_while(|it| it["type"] != "games").map(|it| it.to_string()).collect()
            }
        }
    }
}

fn misspell(secret: &str, rng: &mut Rng) -> String {
    let text = secret.replace('-', rng.choice(["-", "-", "", "", " ", "_"]).unwrap());
    let full_width =
        |c: char| char::from_u32(u32::from(c) + 0xfee0).filter(|_| c.is_alphanumeric());
    match rng.u8(..6) {
        0 => text.to_uppercase(),
        1 => text.replace('0', "o").replace('1', "l"),
        2 => text.chars().map(|c| full_width(c).unwrap_or(c)).collect(),
        _ => text,
    }
}

/// Undoes [`misspell`].
fn plain(text: &str) -> String {
    let narrow = |c: char| u32::from(c).checked_sub(0xfee0).and_then(char::from_u32).unwrap_or(c);
    let symbols: String = text.chars().map(narrow).filter(char::is_ascii_alphanumeric).collect();
    symbols.to_lowercase().replace('o', "0").replace('l', "1")
}

#[tokio::test]
async fn no_typed_secret_reaches_another_player_the_log_or_the_store() {
    let data = tempfile::tempdir().unwrap();
    let file = data.path().join("tictactoe.db");
    Connection::open(&file).unwrap().execute_batch(include_str!("../data/store-1.sql")).unwrap();
    let (mut server, ssh_port) = SshPort::open(data.path(), "--web 127.0.0.1:0");
    let web_port = WebPort::announced_by(&mut server);
    let server = server.reading_log();
    let (mut rng, mut secrets, mut seen) = (Rng::with_seed(1), vec![KEY.to_owned()], String::new());

    for case in 0..3 * CASES_PER_DOOR {
        let mut typist = match case % 3 {
            0 => Typist::Tcp(server.connect()),
            1 => Typist::Web(Box::new(web_port.connect())),
            _ => {
                let mut session = ssh_port.with_key("pupil", &ssh::key(1)).await;
                session.shell().await;
                Typist::Ssh(session)
            }
        };
        let mut other = server.connect();
        let start = typist.ask(&format!("join room{case}")).await;
        other.ask(&format!("join room{case}"), "Playing");
        // Most names can be taken only between games.
        let start = start + &typist.ask(if rng.u8(..4) == 0 { "board" } else { "resign" }).await;
        let mut words = start.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let code = words.find(|word| word.len() == 14 && word.split('-').count() == 3).unwrap();
        secrets.push(code.to_owned());

        let line = rng.choice(LINES.split('|').collect::<Vec<_>>()).unwrap();
        let line = line.replace('@', &misspell(if rng.bool() { KEY } else { code }, &mut rng));
        let answer = typist.ask(&line).await;
        assert!(!answer.contains("Waiting in room"), "{line} opened a room");
        typist.ask("say over").await;
        seen += &other.ask("games", " online");
    }

    assert!(seen.matches("] over").count() > 2 * CASES_PER_DOOR, "chat was not getting through");
    let who = run(&["admin", "--data", data.path().to_str().unwrap(), "who"], b"").stdout;
    let log = server.stop().concat();
    assert!(log.contains("paired"));
    let [who, store] = [who, fs::read(file).unwrap()].map(|it| String::from_utf8_lossy(&it).into());
    for (place, text) in [("a player", seen), ("who", who), ("the log", log), ("the store", store)]
    {
        let text = plain(&text);
        for secret in &secrets {
            assert!(!text.contains(&plain(secret)), "{secret} reached {place}");
        }
    }
}
