//! Whether two spellings may be those of one student's name.

use crate::protocol::Name;

const MOST_LETTERS_APART: usize = 2;

/// A name's words, without case, accents or punctuation, and with a space between them.
pub struct Spelling {
    text: String,
    letters: usize,
}

impl Spelling {
    pub fn of(words: &str) -> Self {
        let words = words.split(|c: char| c.is_whitespace() || ",-_.".contains(c));
        let words = words.filter_map(|word| Some(Name::made_from(word, "")?.sort_key()));
        let text = words.collect::<Vec<_>>().join(" ");
        Self { letters: text.chars().count(), text }
    }

    /// Whether two names are a letter or two apart. That may be at most half of the longer one, so
    /// `Al` is not near `Bo`.
    pub fn is_near(&self, other: &Self) -> bool {
        let most = MOST_LETTERS_APART.min(self.letters.max(other.letters) / 2);
        self.letters.abs_diff(other.letters) <= most
            && strsim::osa_distance(&self.text, &other.text) <= most
    }

    /// The same for `Ada King` and `King, Ada`.
    pub fn sorted_words(&self) -> String {
        let mut words: Vec<_> = self.text.split(' ').collect();
        words.sort_unstable();
        words.join(" ")
    }

    /// Whether the first words are the same, as they are after a change of surname.
    pub fn starts_like(&self, other: &Self) -> bool {
        self.text.split(' ').next() == other.text.split(' ').next()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let mut words = self.text.split_whitespace();
        words.any(|word| other.text.split(' ').any(|theirs| theirs == word)) || self.is_near(other)
    }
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
