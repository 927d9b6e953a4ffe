//! What a WebSocket player costs, with and without the page's view.

use socket2::Socket;

use crate::bots::Bots;
use crate::json::{PLAYERS, ROUNDS, in_json, micros_per_bot_move};
use crate::rounds::{Spread, take_turns};
use crate::support::Server;
use crate::support::web::WebPort;
use crate::{FLAGS, probe};

const RESIDENTS: usize = 2_000;

pub fn players() {
    memory();
    moves();
}

/// A WebSocket with nothing left to read but whole frames.
pub fn socket_at_the_menu(port: &WebPort, screen: &str) -> Socket {
    let mut client = port.connect();
    client.ask(&format!("screen {screen}"), "ok");
    client.0.into_inner().into()
}

pub fn start(flags: &str) -> (Server, WebPort) {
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
