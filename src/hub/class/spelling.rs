//! Whether two spellings may be those of one student's name.

use crate::protocol::Name;

const MOST_LETTERS_APART: usize = 2;

/// A name's words, without case, accents or punctuation, and with a space between them.
pub struct Spelling {
    text: String,
    first_name: String,
}

impl Spelling {
    pub fn of(words: &str) -> Self {
        // `King, Ada` has the first name after the comma.
        let given_names = words.split_once(',').map_or(words, |(_, rest)| rest);
        Self {
            text: plain_words(words).collect::<Vec<_>>().join(" "),
            first_name: plain_words(given_names).next().unwrap_or_default(),
        }
    }

    pub fn is_near(&self, other: &Self) -> bool {
        is_a_slip_apart(&self.text, &other.text)
    }

    /// `Jon Lee` and `John Wu` have, but `Tom Lee` and `Sam Lee` have not.
    pub fn has_first_name_near(&self, other: &Self) -> bool {
        is_a_slip_apart(&self.first_name, &other.first_name)
    }

    /// The same for `Ada King` and `King, Ada`.
    pub fn sorted_words(&self) -> String {
        let mut words: Vec<_> = self.text.split(' ').collect();
        words.sort_unstable();
        words.join(" ")
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let mut words = self.text.split_whitespace();
        words.any(|word| other.text.split(' ').any(|theirs| theirs == word)) || self.is_near(other)
    }
}

fn plain_words(words: &str) -> impl Iterator<Item = String> {
    let words = words.split(|c: char| c.is_whitespace() || ",-_.".contains(c));
    words.filter_map(|word| Some(Name::made_from(word, "")?.sort_key()))
}

/// Whether two texts are a letter or two apart. That may be at most half of the longer one, so
/// `Al` is not near `Bo`.
fn is_a_slip_apart(one: &str, other: &str) -> bool {
    let [a, b] = [one, other].map(|text| text.chars().count());
    let most = MOST_LETTERS_APART.min(a.max(b) / 2);
    a.abs_diff(b) <= most && strsim::osa_distance(one, other) <= most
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
