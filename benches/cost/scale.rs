//! The hub alone, at sizes for which one process could not open the sockets.

use std::cell::RefCell;
use std::time::Duration;

use tictactoe::{Client, Config, Rehearsal};

use crate::probe;
use crate::rounds::{Spread, mean_micros, take_turns, time};

const SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];
const ROUNDS: usize = 21;
const VISITS: u32 = 1_000;
const REQUESTS: [&str; 4] = ["a move", "a pairing", "games", "a drop"];

/// A server whose players are all at the start of a game.
struct Arena {
    server: Rehearsal,
    /// X, then O.
    pairs: Vec<[Client; 2]>,
    dice: fastrand::Rng,
}

pub fn up_to_a_million() {
    println!("Microseconds with {SIZES:?} players in games, median of {ROUNDS} rounds");
    let mut bytes = Vec::new();
    let [small, medium, large] = SIZES.map(|size| {
        let before = probe::own_resident_kib();
        let arena = RefCell::new(Arena::new(size));
        bytes.push(((probe::own_resident_kib() - before) * 1024.0 / size as f64).round());
        arena
    });
    let contenders = [&small, &medium, &large].map(|arena| || arena.borrow_mut().micros());
    let rounds = take_turns(ROUNDS, [&contenders[0], &contenders[1], &contenders[2]]);
    for (request, name) in REQUESTS.into_iter().enumerate() {
        let medians =
            [0, 1, 2].map(|size| Spread::of(&rounds, |round| round[size][request]).median);
        let ratio = Spread::of(&rounds, |[small, _, large]| large[request] / small[request]);
        println!("  {name:22}{medians:.2?}, ratio {ratio}; target 3 or less");
    }
    println!("  {:22}{bytes:?}", "bytes a player");
}

impl Arena {
    fn new(players: usize) -> Self {
        let (server, dice) = (Rehearsal::new(&Config::default()), fastrand::Rng::with_seed(1));
        let mut arena = Self { server, pairs: Vec::new(), dice };
        arena.pairs = (0..players / 2).map(|_| arena.pair().0).collect();
        arena
    }

    /// Two new players in a game, and the time that the second one's `1` took.
    fn pair(&mut self) -> ([Client; 2], Duration) {
        let [x, o] = [(); 2].map(|()| self.server.connect());
        self.server.send(x, "1\n");
        let time = time(&mut self.server, |server| server.send(o, "1\n"), o, "You are O.");
        self.server.take_output(x);
        ([x, o], time)
    }

    /// The mean time of each of the [`REQUESTS`].
    fn micros(&mut self) -> [f64; 4] {
        mean_micros(VISITS, || self.visit())
    }

    /// Each request is by a game drawn at random, so that none finds its own in the cache.
    /// Those games are then replaced, which keeps the size.
    fn visit(&mut self) -> [Duration; 4] {
        let drawn = [(); 3].map(|()| self.pairs.swap_remove(self.dice.usize(..self.pairs.len())));
        let [[mover, its_opponent], [asker, _], [dropper, left_behind]] = drawn;
        let a_move =
            time(&mut self.server, |server| server.send(mover, "5\n"), its_opponent, "X plays 5.");
        let games =
            time(&mut self.server, |server| server.send(asker, "games\n"), asker, " online, ");
        let a_drop = time(
            &mut self.server,
            |server| server.close(dropper),
            left_behind,
            "lost the connection",
        );

        let mut paired = Duration::ZERO;
        for old in drawn {
            for client in old {
                self.server.send(client, "quit\n");
                self.server.take_output(client);
            }
            let new;
            (new, paired) = self.pair();
            self.pairs.push(new);
        }
        [a_move, paired, games, a_drop]
    }
}
