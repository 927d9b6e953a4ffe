//! Squares, and sets of them.

use std::fmt;

/// One of the nine squares, numbered 1 to 9 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    pub fn new(number: u8) -> Option<Self> {
        (1..=9).contains(&number).then_some(Self(number))
    }

    /// Accepts one digit and nothing else, so `05` and `+5` are not squares.
    pub fn parse(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [digit] => Self::new(digit.wrapping_sub(b'0')),
            _ => None,
        }
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (1..10).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn digit(self) -> char {
        char::from(b'0' + self.0)
    }

    /// The square so many rows down and columns to the right, if the board has one there.
    pub fn neighbour(self, down: i8, right: i8) -> Option<Self> {
        let moved = |place: u8, by| place.checked_add_signed(by).filter(|&place| place < 3);
        Some(Self(3 * moved((self.0 - 1) / 3, down)? + moved((self.0 - 1) % 3, right)? + 1))
    }

    const fn bit(self) -> u16 {
        1 << (self.0 - 1)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digit().fmt(f)
    }
}

/// A set of squares. It iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(u16);

impl Squares {
    pub const ALL: Self = Self(0x1ff);

    /// The eight ways to win: rows, columns, diagonals. The rule-based computer
    /// depends on this order.
    pub const LINES: [Self; 8] = [
        Self::line(1, 2, 3),
        Self::line(4, 5, 6),
        Self::line(7, 8, 9),
        Self::line(1, 4, 7),
        Self::line(2, 5, 8),
        Self::line(3, 6, 9),
        Self::line(1, 5, 9),
        Self::line(3, 5, 7),
    ];

    const fn line(a: u8, b: u8, c: u8) -> Self {
        Self(Square(a).bit() | Square(b).bit() | Square(c).bit())
    }

    pub fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    pub fn includes(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    pub fn with(self, square: Square) -> Self {
        Self(self.0 | square.bit())
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Square> {
        Square::all().filter(move |&square| self.contains(square))
    }

    pub fn first(self) -> Option<Square> {
        self.iter().next()
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::default(), Self::with)
    }
}
