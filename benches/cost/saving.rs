//! What `--data` takes from the moves that a CPU-second buys.

use crate::crowd::Crowd;
use crate::rounds::{Spread, take_turns};
use crate::support::Server;
use crate::{probe, start_server, start_server_on};

const PLAYERS: usize = 200;
const ROUNDS: usize = 41;
/// For each pair. A round must span many commits for the writer to have its true share.
const GAMES: usize = 80;

pub fn against_not_saving() {
    println!("Moves per CPU-second of {PLAYERS} players, median of {ROUNDS} rounds");
    let saving = || {
        let data = crate::support::folder_on_disk();
        moves_per_cpu_second(&start_server_on(data.path()))
    };
    let rounds = take_turns(ROUNDS, [&saving, &|| moves_per_cpu_second(&start_server())]);
    println!("  with --data           {:.0}", Spread::of(&rounds, |[with, _]| *with).median);
    println!("  without               {:.0}", Spread::of(&rounds, |[_, without]| *without).median);
    let ratio = Spread::of(&rounds, |[with, without]| with / without);
    println!("  ratio                 {ratio}");
}

fn moves_per_cpu_second(server: &Server) -> f64 {
    let mut crowd = Crowd::connect(server, PLAYERS, 1);
    crowd.play(1);

    let cpu_before = probe::cpu_time(server);
    let play = crowd.play(GAMES);
    play.moves as f64 / probe::cpu_time(server).saturating_sub(cpu_before).as_secs_f64()
}
