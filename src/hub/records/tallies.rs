//! The all-time score between each two registered players.

use std::collections::HashMap;

use super::{AccountId, Journal};
use crate::game::{ByMark, Score, Verdict};

/// Past this many opponents a player's shortest tally goes, so a rivalry outlasts any
/// number of chance meetings.
const MAX_RIVALS: usize = 100;

/// Each tally is here twice, once as each of its players sees it.
#[derive(Default)]
pub struct Tallies(HashMap<AccountId, Vec<(AccountId, Score)>>);

impl Tallies {
    pub fn get(&self, own: AccountId, rival: AccountId) -> Option<Score> {
        self.0.get(&own)?.iter().find(|&&(other, _)| other == rival).map(|&(_, score)| score)
    }

    /// Sets a tally, as `own` sees it.
    pub fn set(&mut self, own: AccountId, rival: AccountId, score: Score) {
        for (own, rival, score) in [(own, rival, score), (rival, own, score.reversed())] {
            let rivals = self.0.entry(own).or_default();
            rivals.retain(|&(other, _)| other != rival);
            rivals.push((rival, score));
        }
    }

    /// Counts a game, and returns the tally as X sees it.
    pub fn add(&mut self, pair: ByMark<AccountId>, for_x: Verdict, journal: &mut Journal) -> Score {
        let mut score = self.get(pair.x, pair.o).unwrap_or_default();
        if score == Score::default() {
            for own in pair.both() {
                self.make_room(own, journal);
            }
        }
        score.record(for_x);
        self.set(pair.x, pair.o, score);
        journal.tally_changed(pair.x, pair.o);
        score
    }

    pub fn remove_all(&mut self, own: AccountId, journal: &mut Journal) {
        for (rival, _) in self.0.remove(&own).unwrap_or_default() {
            self.remove(own, rival, journal);
        }
    }

    fn make_room(&mut self, own: AccountId, journal: &mut Journal) {
        if let Some(rivals) = self.0.get(&own).filter(|rivals| rivals.len() >= MAX_RIVALS)
            && let Some(&(rival, _)) = rivals.iter().min_by_key(|(_, score)| score.games())
        {
            self.remove(own, rival, journal);
        }
    }

    fn remove(&mut self, a: AccountId, b: AccountId, journal: &mut Journal) {
        for (own, rival) in [(a, b), (b, a)] {
            self.0.entry(own).and_modify(|rivals| rivals.retain(|&(other, _)| other != rival));
        }
        journal.tally_changed(a, b);
    }
}

#[test]
fn chance_meetings_do_not_push_out_a_rivalry() {
    let id = |number: u32| AccountId(number.try_into().unwrap());
    let (mut tallies, mut journal) = (Tallies::default(), Journal::default());
    for rival in [2, 2].into_iter().chain(3..300) {
        tallies.add(ByMark { x: id(1), o: id(rival) }, Verdict::Win, &mut journal);
    }
    assert_eq!(tallies.0[&id(1)].len(), MAX_RIVALS);
    assert_eq!(tallies.get(id(2), id(1)), Some(Score { won: 0, drawn: 0, lost: 2 }));
    assert_eq!(tallies.get(id(3), id(1)), None);
}
