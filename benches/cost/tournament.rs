//! Whether a game costs more in a larger tournament.

use crate::bots::Bots;
use crate::rounds::Spread;
use crate::{probe, start_server};

const FEW: usize = 16;
const MANY: usize = 256;
/// Half come before the large one and half after, so that drift favours neither size.
const SMALL_TOURNAMENTS: usize = 40;

pub fn large_against_small() {
    println!("CPU microseconds for a game in a tournament of JSON bots");
    let small_half = || (0..SMALL_TOURNAMENTS / 2).map(|_| micros_per_game(FEW));
    let mut small: Vec<_> = small_half().collect();
    let large = micros_per_game(MANY);
    small.extend(small_half());

    let small = Spread::of(&small, |&micros| micros);
    println!("  {:22}{small}, median of {SMALL_TOURNAMENTS}", format!("{FEW} bots"));
    println!("  {:22}{large:.2}", format!("{MANY} bots"));
    println!("  ratio                 {:.2}; target 2 or less", large / small.median);
}

fn micros_per_game(entrants: usize) -> f64 {
    let server = start_server();
    let mut host = server.connect();
    host.ask("host cup", "Hosting cup");
    let mut bots = Bots::entrants(&server, entrants, "cup");
    host.until(&format!("({entrants} in all)."));

    let games = entrants * (entrants - 1);
    let cpu_before = probe::cpu_time(&server);
    host.ask("start", "cup begins");
    bots.play(games);
    host.until("cup is over.");
    probe::cpu_time(&server).saturating_sub(cpu_before).as_secs_f64() * 1e6 / games as f64
}
