//! Who holds which name, and which names could be mistaken for theirs.

use std::collections::BTreeMap;

use crate::protocol::{Name, NameKey, Skeleton};

/// Uses B-trees, because a hash table grows from its tombstones as names come and go.
pub struct NameIndex<Id> {
    by_key: BTreeMap<NameKey, (Name, Id)>,
    /// Sorted so that a search can pass over all the ASCII names of one look at once.
    by_look: BTreeMap<(Skeleton, Alphabet, NameKey), Id>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Alphabet {
    Ascii,
    Wider,
}

impl<Id: Copy + Eq> NameIndex<Id> {
    /// Gives `name` to `id`, in place of anyone who held it.
    pub fn insert(&mut self, name: &Name, id: Id) {
        self.remove(name);
        self.by_key.insert(name.key(), (name.clone(), id));
        self.by_look.extend(looks(name).map(|look| (look, id)));
    }

    pub fn remove(&mut self, name: &Name) {
        // The name that is held may be in another case, and so have another look.
        if let Some((held, _)) = self.by_key.remove(&name.key()) {
            for look in looks(&held) {
                self.by_look.remove(&look);
            }
        }
    }

    /// The holder of `name` in any case or encoding, but not of a look-alike.
    pub fn get(&self, name: &Name) -> Option<Id> {
        self.by_key.get(&name.key()).map(|&(_, id)| id)
    }

    /// Anyone who holds `name` or a *double*: a name that looks the same.
    ///
    /// Two ASCII names are never doubles, or `Ian` would shut out `lan`, and `corn` `com`.
    pub fn double_of(&self, name: &Name) -> Option<Id> {
        self.find_double(name, |_| true)
    }

    /// A holder of `name` or its double who is `wanted`.
    pub fn find_double(&self, name: &Name, wanted: impl Fn(&Id) -> bool) -> Option<Id> {
        let first_rival = if name.is_ascii() { Alphabet::Wider } else { Alphabet::Ascii };
        let look_alike = |skeleton: Skeleton| {
            self.by_look
                .range((skeleton.clone(), first_rival, NameKey::default())..)
                .take_while(|((held, ..), _)| *held == skeleton)
                .map(|(_, &id)| id)
                .find(&wanted)
        };
        self.get(name).filter(&wanted).or_else(|| name.skeletons().into_iter().find_map(look_alike))
    }

    /// In order of name.
    pub fn iter(&self) -> impl Iterator<Item = &(Name, Id)> {
        self.by_key.values()
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.by_key.len()
    }
}

impl<Id> Default for NameIndex<Id> {
    fn default() -> Self {
        Self { by_key: BTreeMap::new(), by_look: BTreeMap::new() }
    }
}

fn looks(name: &Name) -> [(Skeleton, Alphabet, NameKey); 2] {
    let alphabet = if name.is_ascii() { Alphabet::Ascii } else { Alphabet::Wider };
    let key = name.key();
    name.skeletons().map(|skeleton| (skeleton, alphabet, key.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        Name::parse(text).unwrap()
    }

    fn clash(held: &str, wanted: &str) -> bool {
        let mut index = NameIndex::default();
        index.insert(&name(held), 1);
        assert!(
            index.find_double(&name(wanted), |&id| id != 1).is_none(),
            "{wanted} clashes with its own holder"
        );
        index.double_of(&name(wanted)).is_some()
    }

    #[test]
    fn doubles_clash_whichever_came_first() {
        for (a, b) in [
            ("ada", "ADA"),
            ("ada", "\u{430}da"),
            ("ADA", "\u{430}da"),
            ("BOB", "\u{412}OB"),
            ("\u{430}da", "ad\u{430}"),
            ("میروم", "می\u{200c}روم"),
            ("བཀྲཤིས", "བཀྲ\u{f0b}ཤིས"),
        ] {
            assert!(clash(a, b) && clash(b, a), "{a} and {b}");
        }
    }

    #[test]
    fn ascii_names_and_accents_are_told_apart() {
        for (a, b) in [("Ian", "lan"), ("corn", "com"), ("a1", "al"), ("rene", "rené")] {
            assert!(!clash(a, b) && !clash(b, a), "{a} and {b}");
        }
    }

    #[test]
    fn a_look_is_held_until_its_last_name_goes() {
        let mut index = NameIndex::default();
        index.insert(&name("a1"), 1);
        index.insert(&name("Al"), 2);
        assert_eq!((index.get(&name("AL")), index.get(&name("\u{430}l"))), (Some(2), None));
        index.remove(&name("a1"));
        assert_eq!(index.double_of(&name("\u{430}l")), Some(2));
        index.remove(&name("aL"));
        assert!(index.by_key.is_empty() && index.by_look.is_empty());
    }
}
