//! The secrets that get a player back into their game, or their name.

use std::fmt::{self, Write};

use super::lenient::to_ascii;

/// Crockford's base 32, which leaves out the letters that look like digits.
pub(super) const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// How many symbols are shown between two dashes.
pub(super) const GROUP: usize = 4;

/// 60 bits, shown as `k7qm-2xpd-9wfa`.
pub type ResumeCode = Secret<12>;
/// 80 bits, shown as `k7qm-2xpd-9wfa-3hbt`.
pub type LoginKey = Secret<16>;

/// `N` symbols of five bits each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Secret<const N: usize>([u8; N]);

impl<const N: usize> Secret<N> {
    /// From the system's secure generator, never from the one that `--seed` sets.
    pub fn generate() -> Result<Self, getrandom::Error> {
        let mut random = [0; N];
        getrandom::fill(&mut random)?;
        Ok(Self(random.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()])))
    }

    pub fn parse(text: &str) -> Option<Self> {
        symbols_in(text).try_into().ok().map(Self)
    }

    /// Whether `text` has so much of this secret in it that the rest could be guessed.
    pub fn is_given_away_by(self, text: &str) -> bool {
        let symbols = symbols_in(text);
        self.0.windows(N - GROUP).any(|most| memchr::memmem::find(&symbols, most).is_some())
    }

    pub fn symbols(self) -> [u8; N] {
        self.0
    }
}

/// Forgives what copying by eye gets wrong: case, separators, `o` for 0, `l` for 1.
fn symbols_in(text: &str) -> Vec<u8> {
    let symbol = |byte: u8| match byte.to_ascii_lowercase() {
        b'o' => Some(b'0'),
        b'i' | b'l' => Some(b'1'),
        other => other.is_ascii_alphanumeric().then_some(other),
    };
    to_ascii(text).bytes().filter_map(symbol).collect()
}

impl<const N: usize> fmt::Display for Secret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &symbol) in self.0.iter().enumerate() {
            if place > 0 && place.is_multiple_of(GROUP) {
                f.write_char('-')?;
            }
            f.write_char(symbol.into())?;
        }
        Ok(())
    }
}

/// Hides the secret, so that it cannot reach a log by accident.
impl<const N: usize> fmt::Debug for Secret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

#[test]
fn a_code_survives_careless_copying() {
    let code = ResumeCode::parse("K7QM 2XPO9WFl").unwrap();
    assert_eq!(code.to_string(), "k7qm-2xp0-9wf1");
    assert_eq!(ResumeCode::parse("k7qm-2xp0"), None);
}
