//! A *long hold* keeps a page or a WebSocket for ten minutes after its socket has gone. No limit on
//! connections covers those, so this file limits their number.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use crate::config::Address;
use crate::hub::PlayerId;

const MAX_LONG_HOLDS: usize = 10_000;

/// Everyone who is away under a long hold.
///
/// One who has no seat, room or tournament is *evictable*. She keeps nothing from anyone: she is not
/// counted as online, her name can be taken, and she goes when her hold is needed for another.
pub struct LongHolds {
    entries: BTreeMap<PlayerId, Entry>,
    counts: BTreeMap<Option<Address>, usize>,
    /// Whoever has been away longest comes first.
    evictable: BTreeSet<(u64, PlayerId)>,
    evictable_by_address: BTreeSet<(Option<Address>, u64, PlayerId)>,
    drops: u64,
    pub(in crate::hub) most: usize,
    most_per_address: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    /// This is `None` for anyone who is exempt from the limits by address.
    address: Option<Address>,
    /// Counts up with each drop.
    number: u64,
}

/// Whether there is room for one more long hold.
#[derive(Debug, PartialEq, Eq)]
pub enum Vacancy {
    Free,
    InPlaceOf(PlayerId),
    None,
}

impl LongHolds {
    pub fn new(most_per_address: Option<NonZeroUsize>) -> Self {
        let (entries, counts, evictable, evictable_by_address) = Default::default();
        let most_per_address = most_per_address.map_or(usize::MAX, NonZeroUsize::get);
        Self {
            entries,
            counts,
            evictable,
            evictable_by_address,
            drops: 0,
            most: MAX_LONG_HOLDS,
            most_per_address,
        }
    }

    pub fn contains(&self, id: PlayerId) -> bool {
        self.entries.contains_key(&id)
    }

    pub fn is_evictable(&self, id: PlayerId) -> bool {
        self.entries.get(&id).is_some_and(|entry| self.evictable.contains(&(entry.number, id)))
    }

    pub fn evictable_count(&self) -> usize {
        self.evictable.len()
    }

    /// An address that has its share pushes out only its own.
    pub(super) fn vacancy(&self, address: Option<Address>) -> Vacancy {
        let from_there = self.counts.get(&address).copied().unwrap_or_default();
        let has_its_share = address.is_some() && from_there >= self.most_per_address;
        if !has_its_share && self.entries.len() < self.most {
            return Vacancy::Free;
        }
        let own = self.evictable_by_address.range((address, 0, PlayerId::default())..).next();
        let own = own.filter(|&&(from, ..)| from == address).map(|&(.., id)| id);
        let any = self.evictable.first().map(|&(_, id)| id).filter(|_| !has_its_share);
        own.or(any).map_or(Vacancy::None, Vacancy::InPlaceOf)
    }

    pub(super) fn insert(&mut self, id: PlayerId, address: Option<Address>) {
        self.drops += 1;
        self.entries.insert(id, Entry { address, number: self.drops });
        *self.counts.entry(address).or_default() += 1;
    }

    pub(super) fn set_evictable(&mut self, id: PlayerId, is_evictable: bool) {
        let Some(&Entry { address, number }) = self.entries.get(&id) else { return };
        if is_evictable {
            self.evictable.insert((number, id));
            self.evictable_by_address.insert((address, number, id));
        } else {
            self.evictable.remove(&(number, id));
            self.evictable_by_address.remove(&(address, number, id));
        }
    }

    pub(super) fn remove(&mut self, id: PlayerId) {
        self.set_evictable(id, false);
        let Some(Entry { address, .. }) = self.entries.remove(&id) else { return };
        if let Some(count) = self.counts.remove(&address).filter(|&count| count > 1) {
            self.counts.insert(address, count - 1);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        assert_eq!(self.counts.values().sum::<usize>(), self.entries.len());
        assert_eq!(self.evictable.len(), self.evictable_by_address.len());
        self.entries.len()
    }
}

#[test]
fn the_longest_away_with_nothing_goes_and_from_the_same_address_first() {
    let limits = crate::config::Limits::default();
    let from = |host| limits.counted_as(limits.peer(([192, 0, 2, host], 1).into()));
    let player = |number: usize| PlayerId::from(slotmap::KeyData::from_ffi(number as u64));
    let mut holds = LongHolds::new(NonZeroUsize::new(2));
    for (number, host, is_evictable) in
        [(1, 1, true), (2, 2, false), (3, 2, true), (4, 3, false), (5, 3, false)]
    {
        holds.insert(player(number), from(host));
        holds.set_evictable(player(number), is_evictable);
    }
    let vacancies = |holds: &LongHolds| [1, 2, 3, 4].map(|host| holds.vacancy(from(host)));
    let instead = |number| Vacancy::InPlaceOf(player(number));
    assert_eq!(vacancies(&holds), [Vacancy::Free, instead(3), Vacancy::None, Vacancy::Free]);

    for number in 6..=MAX_LONG_HOLDS {
        assert_eq!(holds.vacancy(None), Vacancy::Free);
        holds.insert(player(number), None);
    }
    assert_eq!(vacancies(&holds), [instead(1), instead(3), Vacancy::None, instead(1)]);
    holds.set_evictable(player(1), false);
    holds.set_evictable(player(3), false);
    assert_eq!(holds.vacancy(from(4)), Vacancy::None);
    holds.remove(player(4));
    assert_eq!(holds.vacancy(from(3)), Vacancy::Free);
}
