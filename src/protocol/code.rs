//! The secrets that get a player back into their game, or their name.

use std::fmt::{self, Write};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// 60 bits, shown as `k7qm-2xpd-9wfa`.
pub type ResumeCode = Secret<12>;
/// 80 bits, shown as `k7qm-2xpd-9wfa-3hbt`.
pub type LoginKey = Secret<16>;

/// `N` symbols of five bits each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Secret<const N: usize>([u8; N]);

impl<const N: usize> Secret<N> {
    /// From the system's secure generator, never from a player's dice.
    pub fn generate() -> Result<Self, getrandom::Error> {
        let mut random = [0; N];
        getrandom::fill(&mut random)?;
        Ok(Self(random.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()])))
    }

    /// Forgives what copying by eye gets wrong: case, dashes, `o` for 0, `l` for 1.
    pub fn parse(text: &str) -> Option<Self> {
        let symbols = text.bytes().filter_map(|byte| match byte.to_ascii_lowercase() {
            b'-' | b' ' => None,
            b'o' => Some(b'0'),
            b'i' | b'l' => Some(b'1'),
            symbol => Some(symbol),
        });
        symbols.collect::<Vec<_>>().try_into().ok().map(Self)
    }

    pub fn symbols(self) -> [u8; N] {
        self.0
    }
}

impl<const N: usize> fmt::Display for Secret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &symbol) in self.0.iter().enumerate() {
            if place > 0 && place.is_multiple_of(4) {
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
