//! What a WebSocket player costs, with and without the page's view, and what bad web clients do.

use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use socket2::Socket;

use crate::bots::Bots;
use crate::flooder::Flooder;
use crate::json::{PLAYERS, ROUNDS, in_json, micros_per_bot_move};
use crate::rounds::{Spread, take_turns};
use crate::support::Server;
use crate::support::web::WebPort;
use crate::{FLAGS, bystanders, frames, probe};

const RESIDENTS: usize = 2_000;
const MEASURED: Duration = Duration::from_secs(9);
/// As many requests, and as many pages, as one address may have open.
const DAWDLERS: usize = 256;
const PAGES: usize = 64;

pub fn players_and_bad_clients() {
    memory();
    moves();
    bad_clients();
}

/// A WebSocket with nothing left to read but whole frames.
pub fn socket_at_the_menu(port: &WebPort, screen: &str) -> Socket {
    let mut client = port.connect();
    client.ask(&format!("screen {screen}"), "ok");
    client.0.into_inner().into()
}

fn start(flags: &str) -> (Server, WebPort) {
    let (server, port) = WebPort::open(&format!("{FLAGS} {flags}"));
    (server.discarding_log(), port)
}

fn memory() {
    println!("Resident bytes for each of {RESIDENTS} WebSocket players in games");
    for screen in ["off", "on"] {
        let (server, port) = start("");
        let empty_kib = probe::resident_kib(&server);
        let mut bots = Bots::on_the_web(&port, RESIDENTS, screen);
        // Buffers keep their largest size, so every pair goes through some whole games.
        bots.play(5 * RESIDENTS / 2);
        let bytes = (probe::resident_kib(&server) - empty_kib) * 1024.0 / RESIDENTS as f64;
        println!("  screen {screen:15}{bytes:.0}");
    }
}

fn moves() {
    println!("CPU microseconds for a move of {PLAYERS} players, median of {ROUNDS} rounds");
    let on_the_web = |screen| {
        let (server, port) = start("");
        micros_per_bot_move(&server, Bots::on_the_web(&port, PLAYERS, screen))
    };
    let rounds = take_turns(ROUNDS, [&in_json, &|| on_the_web("off"), &|| on_the_web("on")]);
    println!("  JSON over TCP         {:.1}", Spread::of(&rounds, |round| round[0]).median);
    for (index, name) in [(1, "WebSocket"), (2, "with screen on")] {
        let micros = Spread::of(&rounds, |round| round[index]).median;
        let ratio = Spread::of(&rounds, |round| round[index] / round[0]);
        println!("  {name:22}{micros:.1}, ratio {ratio}");
    }
}

fn bad_clients() {
    println!("Bad web clients for {MEASURED:?}, with --exempt none as for remote ones");
    flood("none", 0, "off", &[], &[], false);
    slow_requests();
    let [ping, first_fragment, fragment] = [0x89, 0x01, 0x00].map(|kind| frames::short(kind, ""));
    flood("pings", 1, "off", &[], &ping, true);
    flood("empty fragments", 1, "off", &first_fragment, &fragment, true);
    flood("never reads", 1, "off", &[], &frames::text("help"), false);
    let in_and_out = ["join x", "q"].map(frames::text).concat();
    flood("pages join and leave", PAGES, "on", &[], &in_and_out, true);
}

/// The line rate applies as it does to remote clients, but the bystanders may share the address.
fn start_for_bad_clients() -> (Server, WebPort) {
    start("--exempt none --max-per-address 0")
}

fn slow_requests() {
    let (server, port) = start_for_bad_clients();
    let begin = |_| {
        let mut stream = port.dial();
        stream.write_all(b"GET /health HTTP/1.1\r\nX-Slow: ").unwrap();
        stream
    };
    let mut requests: Vec<_> = (0..DAWDLERS).map(begin).collect();
    let figures = beside_a_pair(&server, Duration::from_millis(100), || {
        requests.retain_mut(|request| request.write_all(b"x").is_ok());
    });
    println!("  {:22}{figures}; {} cut off", "slow requests", DAWDLERS - requests.len());
}

fn flood(name: &str, count: usize, screen: &str, opening: &[u8], piece: &[u8], reads: bool) {
    let (server, port) = start_for_bad_clients();
    let connect = |_| {
        let mut flooder = Flooder::on(socket_at_the_menu(&port, screen), piece, reads);
        flooder.send(opening);
        flooder
    };
    let mut flooders: Vec<_> = (0..count).map(connect).collect();
    let pump = || flooders.iter_mut().for_each(Flooder::pump);
    let figures = beside_a_pair(&server, Duration::from_millis(1), pump);
    let cut_off = flooders.iter().filter(|flooder| flooder.is_cut_off).count();
    println!("  {name:22}{figures}; {cut_off} cut off");
}

/// Without the `pause`, misbehaving would take the core that the server or the pair need.
fn beside_a_pair(server: &Server, pause: Duration, mut misbehave: impl FnMut()) -> String {
    let pair = server.pair("join lunch");
    let (start, cpu_before) = (Instant::now(), probe::cpu_time(server));
    let playing = bystanders::play_until(start + MEASURED, pair);
    while start.elapsed() < MEASURED {
        misbehave();
        thread::sleep(pause);
    }
    let share = probe::cpu_time(server).saturating_sub(cpu_before).div_duration_f64(MEASURED);
    format!("{:.1}% of a core; {}", share * 100.0, playing.join().unwrap())
}
