//! Many players who connect, type anything, vanish and time out, in virtual time.
//!
//! `SIMULATION_STEPS=1000000 cargo test --release --lib simulation` runs it for longer.

mod invariants;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use fastrand::Rng;
use strum::VariantArray;

use super::{Disconnect, Ending, GameKind, Hub, Options, PlayerId, Timing};
use crate::protocol::{Input, Mode, Settings};

const USUAL_STEPS: u64 = 60_000;
const STEPS_PER_SEED: u64 = 2_000;
const MOST_CLIENTS: usize = 12;

/// No line changes the board's style, so that screens can be compared as text.
const LINES: &str = "1|1|1|1|2|3|4|q|c|r|r|r|y|y||nonsense|help|quit|board|hint|review|hotseat|games|\
    join|join|join a|join a|join A|join b|join !|watch a|watch b|watch ada|watch bo|watch|\
    name ada|name ADA|name bo|name guest1|name|say hi|say|chat off|chat on|resume 0000-0000-0000|\
    level perfect|level patterns|level random|level x|first computer|first me";

/// What a connection has been sent.
#[derive(Default)]
struct Client {
    /// From the last board on.
    screen: String,
    was_answered: bool,
}

struct Simulation {
    hub: Hub,
    now: Instant,
    rng: Rng,
    clients: BTreeMap<PlayerId, Client>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut mostly = |seconds| Duration::from_secs(if rng.u8(..8) == 0 { 0 } else { seconds });
        let timing = Timing {
            wait: mostly(20),
            turn_time: mostly(120),
            resume_time: mostly(60),
            idle_time: mostly(300),
            drain_time: mostly(30),
        };
        let mode = if seed % 10 == 9 { Mode::Terminal } else { Mode::Server };
        let options = Options { mode, settings: Settings::default(), seed: Some(seed), timing };
        let now = Instant::now();
        Self { hub: Hub::new(options, now), now, rng, clients: BTreeMap::new() }
    }

    /// Ends with a shutdown half of the time, and always with everyone gone.
    fn run(&mut self) {
        let shutdown = self.rng.bool().then_some(STEPS_PER_SEED - 100);
        for step in 0..STEPS_PER_SEED {
            if shutdown == Some(step) {
                self.hub.shut_down(self.now);
            } else {
                self.step();
            }
            self.check();
        }
        while let Some((&id, _)) = self.clients.first_key_value() {
            self.hub.disconnect(id, Disconnect::Lost, self.now);
            self.check();
        }
        invariants::assert_empty(&self.hub);
    }

    fn step(&mut self) {
        let roll = self.rng.u8(..100);
        let someone = self.rng.choice(self.clients.keys()).copied();
        match (roll, someone) {
            (0..6, _) | (_, None) => self.connect(),
            (6..10, _) => {
                let longest = if self.rng.u8(..8) == 0 { 400 } else { 15 };
                self.now += Duration::from_secs(self.rng.u64(..longest));
                self.hub.tick(self.now);
            }
            (10, Some(id)) => self.hub.disconnect(id, Disconnect::Lost, self.now),
            (11, Some(id)) => match self.rng.u8(..4) {
                0 => self.hub.hanging_up(id, self.now),
                1 => self.hub.input(id, &Input::Interrupt, self.now),
                2 => self.hub.disconnect(id, Disconnect::EndOfInput, self.now),
                _ => self.enter(id, &Input::TooLong(String::new())),
            },
            (_, Some(id)) => {
                let line = self.line_for(id);
                self.enter(id, &Input::Line(line));
            }
        }
    }

    fn connect(&mut self) {
        if self.clients.len() < MOST_CLIENTS && !self.hub.draining {
            self.clients.insert(self.hub.connect(self.now), Client::default());
        }
    }

    /// Mostly squares in a game, so that games get finished.
    fn line_for(&mut self, id: PlayerId) -> String {
        let board = self.hub.board(id).filter(|_| self.hub.is_playing(id));
        let anyone = self.rng.choice(self.hub.players.ids()).unwrap();
        let profile = &self.hub.players[anyone].profile;
        match (self.rng.u8(..20), board, profile.code) {
            (0..15, Some(board), _) => {
                self.rng.choice(board.free().iter().collect::<Vec<_>>()).unwrap().to_string()
            }
            (15, _, Some(code)) => format!("resume {code}"),
            (16, ..) => format!("watch {}", profile.name),
            _ => self.rng.choice(LINES.split('|').collect::<Vec<_>>()).unwrap().to_owned(),
        }
    }

    fn enter(&mut self, id: PlayerId, input: &Input) {
        let client = self.clients.get_mut(&id).unwrap();
        client.screen.push('\n');
        client.was_answered = false;
        self.hub.input(id, input, self.now);
    }

    fn check(&mut self) {
        let mut gone = Vec::new();
        for output in self.hub.outputs() {
            let client = self.clients.get_mut(&output.to).expect("no output after the last");
            assert!(output.text.lines().all(|line| line.len() <= 79), "{}", output.text);
            client.was_answered = true;
            client.screen += &output.text;
            if let Some(last_rule) = client.screen.rfind("---+") {
                let board = client.screen[..last_rule].rfind("\n\n").unwrap();
                client.screen.drain(..board);
            }
            if output.is_last {
                self.clients.remove(&output.to);
                gone.push(output.to);
            }
        }
        for id in gone {
            self.hub.input(id, &Input::Line("1".into()), self.now);
            self.hub.disconnect(id, Disconnect::Lost, self.now);
            assert_eq!(self.hub.outputs().count(), 0, "events for the gone are ignored");
        }
        invariants::assert_consistent(&self.hub, &self.clients);
    }
}

#[test]
fn the_hub_stays_consistent_and_ends_empty() {
    let steps =
        std::env::var("SIMULATION_STEPS").map_or(USUAL_STEPS, |steps| steps.parse().unwrap());
    let mut totals = Vec::new();
    for seed in 0..steps.max(USUAL_STEPS) / STEPS_PER_SEED {
        println!("seed {seed}");
        let mut simulation = Simulation::new(seed);
        simulation.run();
        totals.push(simulation.hub.stats);
    }

    // The run proves little unless it got everywhere.
    for &ending in Ending::VARIANTS {
        assert!(
            totals.iter().any(|stats| stats.games(GameKind::Strangers, ending) > 0),
            "{ending}"
        );
    }
    for &kind in GameKind::VARIANTS {
        assert!(totals.iter().any(|stats| stats.games(kind, Ending::XWins) > 0), "{kind}");
    }
    for reason in [Disconnect::Idle, Disconnect::Replaced, Disconnect::Shutdown] {
        assert!(totals.iter().any(|stats| stats.disconnects(reason) > 0), "{reason}");
    }
}
