//! Whether a request costs more when more players are registered.

use std::cell::RefCell;
use std::time::Duration;

use tictactoe::{Client, Config, Rehearsal};

use crate::rounds::{Spread, mean_micros, take_turns, time};

const FEW: usize = 100;
const MANY: usize = 100_000;
const ROUNDS: usize = 31;
const VISITS: u32 = 200;
const REQUESTS: [&str; 3] = ["login", "top", "a rated game's end"];

/// A server whose players are all registered and rated.
struct Club {
    server: Rehearsal,
    keys: Vec<String>,
    dice: fastrand::Rng,
}

pub fn few_against_many() {
    println!("Microseconds at {FEW} and {MANY} registered players, median of {ROUNDS} rounds");
    let [few, many] = [FEW, MANY].map(|size| RefCell::new(Club::new(size)));
    let rounds =
        take_turns(ROUNDS, [&|| few.borrow_mut().micros(), &|| many.borrow_mut().micros()]);
    for (request, name) in REQUESTS.into_iter().enumerate() {
        let [few, many] =
            [0, 1].map(|side| Spread::of(&rounds, |round| round[side][request]).median);
        let ratio = Spread::of(&rounds, |[few, many]| many[request] / few[request]);
        println!("  {name:22}{few:.1} and {many:.1}, ratio {ratio}; target 2 or less");
    }
}

impl Club {
    fn new(size: usize) -> Self {
        let server = Rehearsal::new(&Config::default());
        let mut club = Self { server, keys: Vec::new(), dice: fastrand::Rng::with_seed(1) };
        for first in (0..size).step_by(2) {
            let pair = [first, first + 1].map(|number| club.register(number));
            club.play_and_leave(pair);
        }
        club
    }

    fn register(&mut self, number: usize) -> Client {
        let client = self.server.connect();
        self.server.send(client, &format!("register player{number}\n"));
        let answer = self.server.take_output(client);
        let key = answer.split_once("type: login ").unwrap().1.lines().next().unwrap();
        self.keys.push(key.to_owned());
        client
    }

    /// The mean time of each of the [`REQUESTS`].
    fn micros(&mut self) -> [f64; 3] {
        mean_micros(VISITS, || self.visit())
    }

    /// The two are drawn at random, so that a large club is not served from the CPU's cache.
    fn visit(&mut self) -> [Duration; 3] {
        let size = self.keys.len();
        let first = self.dice.usize(..size);
        let second = (first + self.dice.usize(1..size)) % size;
        let [(x, login), (o, _)] = [first, second].map(|number| {
            let (client, line) = (self.server.connect(), format!("login {}\n", self.keys[number]));
            (client, self.time(client, &line, "Welcome back"))
        });
        let top = self.time(x, "top\n", &format!("({size} rated)"));
        [login, top, self.play_and_leave([x, o])]
    }

    /// Returns the time that the game's end took.
    fn play_and_leave(&mut self, pair: [Client; 2]) -> Duration {
        for client in pair {
            self.server.send(client, "1\n");
        }
        let end = self.time(pair[0], "resign\n", "Ratings:");
        for client in pair {
            self.server.send(client, "quit\n");
            assert!(self.server.take_output(client).ends_with("Bye.\n"));
        }
        end
    }

    fn time(&mut self, client: Client, line: &str, expected: &str) -> Duration {
        time(&mut self.server, |server| server.send(client, line), client, expected)
    }
}
