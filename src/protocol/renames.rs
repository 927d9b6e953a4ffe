//! Names that are to be replaced wherever they were recorded.

use std::collections::HashMap;

use super::{Name, NameKey};

/// New names, by the old ones. They all apply at once, so one may take the name that another gives up.
#[derive(Clone, Debug, Default)]
pub struct Renames(HashMap<String, Name>);

impl Renames {
    pub fn erasing(name: &NameKey) -> Self {
        let mut renames = Self::default();
        renames.add(name, Name::erased());
        renames
    }

    pub fn add(&mut self, old: &NameKey, new: Name) {
        self.0.insert(old.as_str().into(), new);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Quick enough to ask of every name in a store.
    pub fn of(&self, old: &str) -> Option<&Name> {
        if old.is_ascii() {
            self.0.get(&old.to_ascii_lowercase())
        } else {
            self.0.get(Name::from_store(old).key().as_str())
        }
    }

    /// Says whether any of `names` has changed.
    pub fn apply<'a>(&self, names: impl IntoIterator<Item = &'a mut Name>) -> bool {
        let mut has_changed = false;
        for name in names {
            if let Some(new) = self.of(name.as_str()) {
                (*name, has_changed) = (new.clone(), true);
            }
        }
        has_changed
    }
}
