//! Elo ratings, and the order of the players who have one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::AccountId;
use crate::game::Verdict;

const K: f64 = 32.0;

/// What a game adds to the rating `own`, and takes from `other`.
#[expect(clippy::cast_possible_truncation, reason = "it is between -K and K")]
pub fn elo_change(own: i16, other: i16, verdict: Verdict) -> i16 {
    let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(other) - f64::from(own)) / 400.0));
    let scored = match verdict {
        Verdict::Win => 1.0,
        Verdict::Draw => 0.5,
        Verdict::Loss => 0.0,
    };
    (K * (scored - expected)).round() as i16
}

#[derive(Default)]
pub struct Ranking {
    /// Of equal ratings, the older account comes first.
    order: BTreeSet<(Reverse<i16>, AccountId)>,
    /// How many have each rating, so that a rank takes no walk over the players.
    counts: Vec<u32>,
}

impl Ranking {
    pub fn insert(&mut self, rating: i16, id: AccountId) {
        if self.counts.is_empty() {
            self.counts = vec![0; 1 << i16::BITS];
        }
        self.order.insert((Reverse(rating), id));
        self.counts[slot(rating)] += 1;
    }

    pub fn remove(&mut self, rating: i16, id: AccountId) {
        if self.order.remove(&(Reverse(rating), id)) {
            self.counts[slot(rating)] -= 1;
        }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn best(&self) -> impl Iterator<Item = AccountId> {
        self.order.iter().map(|&(_, id)| id)
    }

    /// One more than the number of players with a higher rating.
    pub fn rank(&self, rating: i16) -> u32 {
        let highest = self.order.first().map_or(rating, |&(Reverse(highest), _)| highest);
        1 + self.counts.get(slot(highest)..slot(rating)).map_or(0, |higher| higher.iter().sum())
    }
}

/// The highest rating has the first slot.
fn slot(rating: i16) -> usize {
    i16::MAX.abs_diff(rating).into()
}

#[test]
fn elo_gives_the_textbook_changes() {
    for (own, other, changes) in
        [(1500, 1500, [16, 0, -16]), (1516, 1484, [15, -1, -17]), (1400, 1800, [29, 13, -3])]
    {
        let verdicts = [Verdict::Win, Verdict::Draw, Verdict::Loss];
        assert_eq!(verdicts.map(|verdict| elo_change(own, other, verdict)), changes);
    }
}

#[test]
fn equal_ratings_share_a_rank_and_the_next_is_skipped() {
    let mut ranking = Ranking::default();
    let ratings = [i16::MAX, 1516, 1516, 1500, i16::MIN];
    for (rating, number) in ratings.into_iter().zip(1..) {
        ranking.insert(rating, AccountId(number.try_into().unwrap()));
    }
    assert_eq!(ratings.map(|rating| ranking.rank(rating)), [1, 2, 2, 4, 5]);
}
