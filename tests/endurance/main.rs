//! Whether the records stay true through ten minutes of play, bad clients and `kill -9`.
//!
//! It runs only when asked: `cargo test --release --test endurance -- --ignored --nocapture`.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test")]

mod audit;
mod class;
mod news;
mod player;
mod screens;
#[path = "../support/mod.rs"]
mod support;
mod web;

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use tokio::runtime::Builder;
use tokio::sync::watch;

use self::class::Class;
use self::player::{Player, Ports};
use crate::support::ssh::SshPort;
use crate::support::web::WebPort;
use crate::support::{Flooder, PATIENCE, Server};

const PLAYERS: usize = 2_000;
const AT_THE_FULL_SCREEN: usize = 100;
const SERVERS: usize = 10;
const LIFETIME: Duration = Duration::from_secs(60);
/// Loopback has no line rate, so unpaced floods would crowd the players out.
const FLOOD_PAUSE: Duration = Duration::from_millis(100);

#[test]
#[ignore = "it takes ten minutes"]
fn the_records_stay_true() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    println!("{PLAYERS} players and {SERVERS} servers in turn, each for {LIFETIME:?}");
    let data = support::folder_on_disk();
    // Nobody is handed to the computer, and no game is pruned.
    let flags = "--wait 10m --keep-games 10000000 --web 127.0.0.1:0";
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let (announce, ports) = watch::channel(None);
    let players: Vec<_> =
        (0..PLAYERS).map(|number| runtime.spawn(Player::new(number).play(ports.clone()))).collect();
    let screens: Vec<_> =
        (0..AT_THE_FULL_SCREEN).map(|_| runtime.spawn(screens::play(ports.clone()))).collect();
    let (hand_in, logs) = mpsc::channel();
    thread::spawn(move || {
        let logs = players.into_iter().map(|player| runtime.block_on(player).unwrap());
        let results = screens.into_iter().map(|screen| runtime.block_on(screen).unwrap());
        hand_in.send((logs.collect::<Vec<_>>(), results.sum::<usize>())).unwrap();
    });

    let (mut kills, mut class) = (Vec::new(), None);
    let last = loop {
        let (mut server, ssh) = SshPort::open(data.path(), flags);
        let web = WebPort::announced_by(&mut server).address;
        let server = server.discarding_log();
        announce.send_replace(Some(Ports { server: kills.len(), tcp: server.address, ssh, web }));
        let (class, address) =
            (class.get_or_insert_with(|| Class::register(data.path())), server.address);
        thread::scope(|scope| {
            scope.spawn(|| {
                class.sit_exams(address);
                audit::check_a_backup(data.path());
                // The kill must not come before the last exam is saved.
                thread::sleep(audit::LOSS_WINDOW);
            });
            misbehave_for_a_lifetime(&server);
        });
        announce.send_replace(None);
        if kills.len() + 1 == SERVERS {
            break server;
        }
        kills.push(Instant::now());
        // Dropping the server kills it as `kill -9` does.
        drop(server);
    };
    // The players outlast the last server, so that no game ends unseen.
    drop(announce);
    last.stop();
    let (logs, results) = logs.recv_timeout(PATIENCE).expect("every player finishes");
    audit::check(data.path(), &logs, &kills);
    class.unwrap().check_marks(data.path());
    println!("  {:30}{results}", "results on the full screen");
    assert!(results > 0);
}

fn misbehave_for_a_lifetime(server: &Server) {
    let start = Instant::now();
    let mut quitter = Flooder::new(server, b"xxxx", true);
    quitter.send(b"quit\n");
    let mut flooders = [
        quitter,
        Flooder::new(server, b"", false),
        Flooder::new(server, b"help\n", true),
        Flooder::new(server, b"help\n", false),
        Flooder::new(server, b"xxxx", true),
        Flooder::new(server, b"\xff\xfd\x01", true),
    ];
    while start.elapsed() < LIFETIME {
        flooders.iter_mut().for_each(Flooder::pump);
        thread::sleep(FLOOD_PAUSE);
    }
}
