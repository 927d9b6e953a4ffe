//! What a move costs in JSON, against one in text.

use crate::bots::Bots;
use crate::crowd::Crowd;
use crate::rounds::{Spread, take_turns};
use crate::support::Server;
use crate::{probe, start_server};

pub const PLAYERS: usize = 200;
pub const ROUNDS: usize = 21;
/// For each pair.
const GAMES: usize = 20;

pub fn against_text() {
    println!("CPU microseconds for a move of {PLAYERS} players, median of {ROUNDS} rounds");
    let in_text = || {
        let server = start_server();
        let mut crowd = Crowd::connect(&server, PLAYERS, 1);
        micros_per_move(&server, |games| crowd.play(games).moves)
    };
    let rounds = take_turns(ROUNDS, [&in_json, &in_text]);
    println!("  JSON                  {:.1}", Spread::of(&rounds, |[json, _]| *json).median);
    println!("  text                  {:.1}", Spread::of(&rounds, |[_, text]| *text).median);
    let ratio = Spread::of(&rounds, |[json, text]| json / text);
    println!("  ratio                 {ratio}");
}

pub fn in_json() -> f64 {
    let server = start_server();
    micros_per_bot_move(&server, Bots::strangers(&server, PLAYERS))
}

pub fn micros_per_bot_move(server: &Server, mut bots: Bots) -> f64 {
    micros_per_move(server, |games| bots.play(games * PLAYERS / 2))
}

/// `play` takes the games for each pair, and returns the moves made.
fn micros_per_move(server: &Server, mut play: impl FnMut(usize) -> usize) -> f64 {
    play(1);
    let cpu_before = probe::cpu_time(server);
    let moves = play(GAMES);
    probe::cpu_time(server).saturating_sub(cpu_before).as_secs_f64() * 1e6 / moves as f64
}
