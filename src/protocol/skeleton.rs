//! What a name looks like, whichever script it is spelled in.

/// The same for texts that a reader could take for each other, as UTS 39 defines it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skeleton(Box<str>);

impl Skeleton {
    pub(super) fn of(text: &str) -> Self {
        Self(unicode_security::skeleton(text).collect())
    }

    /// Whether this looks like `word`, in any case.
    pub(super) fn is_like(&self, word: &str) -> bool {
        self.0.eq_ignore_ascii_case(word)
    }

    /// Whether this looks like `word` and then a number.
    pub(super) fn is_numbered(&self, word: &str) -> bool {
        // In a skeleton, 0 and 1 have become the letters that they resemble.
        let looks_like_digit = |c: char| c.is_numeric() || matches!(c, 'O' | 'l');
        self.0.split_at_checked(word.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(word)
                && !rest.is_empty()
                && rest.chars().all(looks_like_digit)
        })
    }
}
