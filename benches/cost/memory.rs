//! Memory while crowds come, play and go.

use crate::crowd::Crowd;
use crate::{probe, start_server};

const PLAYERS: usize = 10_000;

pub fn round_after_round() {
    let server = start_server();
    println!("Resident memory, in rounds of {PLAYERS} who connect, play and leave");
    println!("  empty      {} KiB", probe::resident_kib(&server));

    let slab_before = probe::slab_kib();
    let mut next_guest = 1;
    for round in 1..=20 {
        let mut crowd = Crowd::connect(&server, PLAYERS, next_guest);
        crowd.play(1);
        let resident = probe::resident_kib(&server);
        let each = resident * 1024.0 / PLAYERS as f64;
        println!(
            "  round {round:2}   {resident} KiB in games, {each:.0} bytes a connection in all"
        );
        if round == 1 {
            // Both ends of each connection are on this machine.
            let each = (probe::slab_kib() - slab_before) * 1024.0 / (2 * PLAYERS) as f64;
            println!("             and about {each:.0} bytes of kernel objects a socket");
        }
        crowd.leave();

        let mut last = server.connect();
        let is_alone = |_| last.ask("games", "choice> ").starts_with("1 online");
        assert!((0..1_000_000).any(is_alone), "the crowd must be gone");
        last.ask("quit", "Bye.");
        next_guest += PLAYERS + 1;
    }
}
