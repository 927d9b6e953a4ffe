//! CPU and latency for a move, against the floor or another build, and beside a flood.

use crate::crowd::{Crowd, DRAWN_GAME};
use crate::floor;
use crate::rounds::{Spread, take_turns};
use crate::support::Flooder;
use crate::support::{Server, piped};
use crate::{FLAGS, probe, start_server};

/// Players, and rounds. Many short rounds ride out a noisy machine better than a few long.
const SIZES: [(usize, usize); 3] = [(200, 61), (2_000, 31), (10_000, 11)];
const LEAST_MOVES: usize = 18_000;

struct Sample {
    moves_per_cpu_second: f64,
    p50_ms: f64,
    p99_ms: f64,
    bytes_per_player: f64,
}

pub fn against_the_floor() {
    for (players, count) in SIZES {
        println!("{players} players, median of {count} rounds");
        let rounds = take_turns(
            count,
            [&|| sample(&start_server(), players, false), &|| {
                sample(&floor::start(), players, false)
            }],
        );
        let ratio = Spread::of(&rounds, |[ours, floor]| {
            ours.moves_per_cpu_second / floor.moves_per_cpu_second
        });
        let row = |name: &str, decimals: usize, figure: fn(&Sample) -> f64| {
            let [ours, floor] =
                [0, 1].map(|side| Spread::of(&rounds, |round| figure(&round[side])).median);
            println!("  {name:22}{ours:.decimals$} (floor {floor:.decimals$})");
        };
        println!("  ratio to the floor    {ratio}");
        row("moves per CPU-second", 0, |sample| sample.moves_per_cpu_second);
        row("latency p50, ms", 2, |sample| sample.p50_ms);
        row("latency p99, ms", 2, |sample| sample.p99_ms);
        row("bytes per connection", 0, |sample| sample.bytes_per_player);
    }
}

/// Compares this build with the binary that the variable `BASELINE` names, such as a release.
pub fn against_a_baseline() {
    let binary = std::env::var("BASELINE").expect("BASELINE is the path of a tictactoe binary");
    let start_baseline =
        || Server::spawn(&mut Server::serving(piped(&binary), FLAGS)).discarding_log();
    let (players, count) = SIZES[0];
    println!("Moves per CPU-second of {players} players, median of {count} rounds");
    let speed = |server: Server| sample(&server, players, false).moves_per_cpu_second;
    let rounds = take_turns(count, [&|| speed(start_server()), &|| speed(start_baseline())]);
    println!("  this build            {:.0}", Spread::of(&rounds, |[ours, _]| *ours).median);
    println!("  the baseline          {:.0}", Spread::of(&rounds, |[_, theirs]| *theirs).median);
    println!("  ratio                 {}", Spread::of(&rounds, |[ours, theirs]| ours / theirs));
}

pub fn beside_a_flood() {
    let (players, count) = SIZES[0];
    println!("p99 of {players} players, median of {count} rounds");
    let rounds = take_turns(
        count,
        [&|| sample(&start_server(), players, false), &|| sample(&start_server(), players, true)],
    );
    println!("  alone, ms             {}", Spread::of(&rounds, |[calm, _]| calm.p99_ms));
    println!("  beside a flood, ms    {}", Spread::of(&rounds, |[_, flooded]| flooded.p99_ms));
    println!(
        "  ratio                 {}",
        Spread::of(&rounds, |[calm, flooded]| flooded.p99_ms / calm.p99_ms)
    );
}

fn sample(server: &Server, players: usize, flooded: bool) -> Sample {
    let empty_kib = probe::resident_kib(server);
    let mut crowd = Crowd::connect(server, players, 1);
    crowd.flooder = flooded.then(|| Flooder::new(server, b"help\n", true));
    crowd.play(1);

    let cpu_before = probe::cpu_time(server);
    let play = crowd.play(LEAST_MOVES.div_ceil(DRAWN_GAME.len() * players / 2));
    let cpu = probe::cpu_time(server).saturating_sub(cpu_before);
    assert!(crowd.flooder.as_ref().is_none_or(|flooder| flooder.bytes_read > 0));
    Sample {
        moves_per_cpu_second: play.moves as f64 / cpu.as_secs_f64(),
        p50_ms: play.latency.value_at_quantile(0.50) as f64 / 1e3,
        p99_ms: play.latency.value_at_quantile(0.99) as f64 / 1e3,
        bytes_per_player: (probe::resident_kib(server) - empty_kib) * 1024.0 / players as f64,
    }
}
