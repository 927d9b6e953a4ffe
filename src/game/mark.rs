//! The two sides.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

/// What a player puts on a square. X always starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByMark<T> {
    pub x: T,
    pub o: T,
}

impl<T> ByMark<T> {
    pub fn from_fn(mut value: impl FnMut(Mark) -> T) -> Self {
        Self { x: value(Mark::X), o: value(Mark::O) }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByMark<U> {
        ByMark { x: change(self.x), o: change(self.o) }
    }

    pub fn swapped(self) -> Self {
        Self { x: self.o, o: self.x }
    }

    /// X's, then O's.
    pub fn both(self) -> [T; 2] {
        [self.x, self.o]
    }
}

impl<T> Index<Mark> for ByMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl<T> IndexMut<Mark> for ByMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
