//! A double round robin with no rounds: who still owes whom a game, and the points.
//!
//! It asks for games through [`RoundRobin::poll_game`] and is told how they ended. It knows
//! its players only by their numbers, from 0.

use std::collections::VecDeque;

use crate::game::{ByMark, Ending, Mark, Score};

pub struct RoundRobin {
    players: Vec<Standing>,
    /// At `x * players + o`, whether that game has yet to start.
    owed: Vec<bool>,
    running: Vec<ByMark<usize>>,
    /// Free players who have not been compared with the `waiting` ones yet.
    arrivals: VecDeque<usize>,
    /// Free players of whom no two owe each other a game, longest wait first.
    waiting: Vec<usize>,
    decided: usize,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    score: Score,
    timeouts_in_a_row: u8,
}

impl RoundRobin {
    pub fn new(players: usize) -> Self {
        Self {
            players: vec![Standing::default(); players],
            owed: (0..players * players).map(|game| game / players != game % players).collect(),
            running: Vec::new(),
            arrivals: VecDeque::new(),
            waiting: Vec::new(),
            decided: 0,
        }
    }

    /// Says whether a player could start a game now.
    pub fn set_free(&mut self, player: usize, is_free: bool) {
        self.arrivals.retain(|&other| other != player);
        self.waiting.retain(|&other| other != player);
        if is_free {
            self.arrivals.push_back(player);
        }
    }

    /// A game to start now. Its players are no longer free.
    pub fn poll_game(&mut self) -> Option<ByMark<usize>> {
        while let Some(arrival) = self.arrivals.pop_front() {
            let found = self.waiting.iter().enumerate().find_map(|(place, &waiter)| {
                let game = ByMark { x: waiter, o: arrival };
                let is_owed = |&game: &ByMark<usize>| self.owed[self.slot(game)];
                Some((place, [game, game.swapped()].into_iter().find(is_owed)?))
            });
            if let Some((place, game)) = found {
                self.waiting.remove(place);
                self.take(game);
                self.running.push(game);
                return Some(game);
            }
            self.waiting.push(arrival);
        }
        None
    }

    pub fn record(&mut self, game: ByMark<usize>, ending: Ending) {
        self.running.retain(|&other| other != game);
        let outcome = ending.awarded();
        for mark in Mark::BOTH {
            let Standing { score, timeouts_in_a_row } = &mut self.players[game[mark]];
            score.record(outcome.verdict_for(mark));
            *timeouts_in_a_row =
                if ending == Ending::OutOfTime(mark) { *timeouts_in_a_row + 1 } else { 0 };
        }
        self.decided += 1;
    }

    /// Gives each game that `player` has not started to its opponent.
    pub fn withdraw(&mut self, player: usize) {
        self.set_free(player, false);
        for other in 0..self.players.len() {
            let game = ByMark { x: player, o: other };
            for game in [game, game.swapped()] {
                if self.take(game) {
                    self.players[player].score.lost += 1;
                    self.players[other].score.won += 1;
                    self.decided += 1;
                }
            }
        }
    }

    /// Those who are away and have games left, if no game is left between two who are not.
    pub fn awaited(&self, is_away: impl Fn(usize) -> bool) -> Vec<usize> {
        let count = self.players.len();
        let has_games_left =
            |&player: &usize| self.players[player].score.games() < 2 * (count as u64 - 1);
        let can_be_played = |game: ByMark<usize>| !is_away(game.x) && !is_away(game.o);
        let owed = (0..self.owed.len()).filter(|&slot| self.owed[slot]);
        let owed = owed.map(|slot| ByMark { x: slot / count, o: slot % count });
        let away: Vec<_> =
            (0..count).filter(|&player| is_away(player)).filter(has_games_left).collect();
        if away.is_empty() || self.running.iter().copied().chain(owed).any(can_be_played) {
            return Vec::new();
        }
        away
    }

    pub fn has_stalled(&self, player: usize) -> bool {
        self.players[player].timeouts_in_a_row >= 2
    }

    pub fn score(&self, player: usize) -> Score {
        self.players[player].score
    }

    pub fn decided(&self) -> usize {
        self.decided
    }

    fn take(&mut self, game: ByMark<usize>) -> bool {
        let slot = self.slot(game);
        std::mem::take(&mut self.owed[slot])
    }

    fn slot(&self, game: ByMark<usize>) -> usize {
        game.x * self.players.len() + game.o
    }
}

#[test]
fn a_player_who_is_never_free_holds_up_only_their_own_games() {
    let mut robin = RoundRobin::new(5);
    (1..5).for_each(|player| robin.set_free(player, true));
    let mut played = std::collections::HashSet::new();
    while let Some(game) = robin.poll_game() {
        assert!(played.insert(game) && game.x != game.o);
        robin.record(game, Ending::Resigned(Mark::O));
        for player in game.both() {
            robin.set_free(player, true);
        }
    }
    assert_eq!((played.len(), robin.decided()), (12, 12));

    robin.withdraw(0);
    robin.withdraw(1);
    assert_eq!(robin.decided(), 20);
    assert_eq!([0, 1].map(|player| robin.score(player).won), [0, 5]);
}
