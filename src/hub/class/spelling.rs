//! Whether two spellings may be those of one student's name.

use crate::protocol::Name;

const MOST_LETTERS_APART: usize = 2;

/// A name's words, without case, accents or punctuation, and with a space between them.
pub struct Spelling(String);

impl Spelling {
    pub fn of(words: &str) -> Self {
        Self(plain_words(words).collect::<Vec<_>>().join(" "))
    }

    /// Only the first name. In `King, Ada` that comes after the comma.
    pub fn of_first_name(words: &str) -> Self {
        let given_names = words.split_once(',').map_or(words, |(_, rest)| rest);
        Self(plain_words(given_names).next().unwrap_or_default())
    }

    /// Whether two names are a letter or two apart. That may be at most half of the longer one, so
    /// `Al` is not near `Bo`.
    pub fn is_near(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|it| it.0.chars().count());
        let most = MOST_LETTERS_APART.min(own.max(theirs) / 2);
        own.abs_diff(theirs) <= most && strsim::osa_distance(&self.0, &other.0) <= most
    }

    /// The same for `Ada King` and `King, Ada`.
    pub fn sorted_words(&self) -> String {
        let mut words: Vec<_> = self.0.split(' ').collect();
        words.sort_unstable();
        words.join(" ")
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let mut words = self.0.split_whitespace();
        words.any(|word| other.0.split(' ').any(|theirs| theirs == word)) || self.is_near(other)
    }
}

fn plain_words(words: &str) -> impl Iterator<Item = String> {
    let words = words.split(|c: char| c.is_whitespace() || ",-_.".contains(c));
    words.filter_map(|word| Some(Name::made_from(word, "")?.sort_key()))
}

#[test]
fn a_name_is_like_one_that_shares_a_word_or_is_a_slip_away() {
    for (one, other, is_near, is_like) in [
        ("Ada Kign", "Ada King", true, true),
        ("Zoe ONeil", "ZOË O'Neill", true, true),
        ("Katherine", "Catharine", true, true),
        ("王伟", "王薇", true, true),
        ("King, Ada", "Ada Lovelace", false, true),
        ("Mary-Ann Li", "Ann Ng", false, true),
        ("Al", "Bo", false, false),
        ("Katherine", "Catharina", false, false),
        ("", "Bo", false, false),
    ] {
        let (a, b) = (Spelling::of(one), Spelling::of(other));
        assert_eq!((a.is_near(&b), b.is_like(&a)), (is_near, is_like), "{one} and {other}");
    }
}
