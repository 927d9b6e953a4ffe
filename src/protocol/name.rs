//! Names of people and of rooms.

use std::fmt;
use std::sync::Arc;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::{Refusal, ResumeCode, Skeleton};

const MAX_LETTERS: usize = 16;
/// Enough for any script's spelling, too few to pile up over other lines.
const MAX_MARKS_PER_LETTER: usize = 4;
const GUEST: &str = "guest";
const ERASED: &str = "(erased)";
const COMPUTER: &str = "computer";
const OPERATOR: &str = "operator";
/// What Persian, Sinhala and Tibetan put between letters: ZWNJ, ZWJ and the tsheg.
const CONNECTORS: [char; 3] = ['\u{200c}', '\u{200d}', '\u{f0b}'];

/// A name that is safe to print on anyone's terminal. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<str>);

/// What names are compared by: the same for any case or encoding of one spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NameKey(Arc<str>);

impl Name {
    pub fn guest(number: u64) -> Self {
        Self(format!("{GUEST}{number}").into())
    }

    /// For a room that only a link leads to. It is as hard to guess as a resume code.
    pub fn unguessable() -> Result<Self, Refusal> {
        let code = ResumeCode::generate().map_err(|_| Refusal::BadName)?;
        Ok(Self(code.to_string().replace('-', "").into()))
    }

    /// Sixteen letters with four marks on each, all of four bytes.
    #[cfg(test)]
    pub fn longest(number: u32) -> Self {
        let letter = char::from_u32(0x2_0000 + number).unwrap();
        Self(format!("{letter}{}", "\u{1d167}".repeat(4)).repeat(16).into())
    }

    /// A name from the store. It is not checked again, because the rules may have tightened.
    pub fn from_store(text: &str) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Stands for the computer wherever both sides of a game are named.
    pub fn computer() -> Self {
        Self(COMPUTER.into())
    }

    /// Stands in the records for someone who asked to be forgotten. Nobody can choose it.
    pub fn erased() -> Self {
        Self(ERASED.into())
    }

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let text: String = text.nfc().collect();
        let letters = || text.chars().filter(|&c| !is_mark(c) && !CONNECTORS.contains(&c));
        let mut runs_of_marks = text.split(|c| !is_mark(c));

        let valid = (1..=MAX_LETTERS).contains(&letters().count())
            && letters().all(is_spelling)
            && !text.starts_with(is_mark)
            && !text.contains(is_invisible)
            && connectors_are_between_letters(&text)
            && runs_of_marks.all(|run| run.chars().count() <= MAX_MARKS_PER_LETTER);
        valid.then(|| Self(text.into())).ok_or(Refusal::BadName)
    }

    /// Joins `words` with `_`, without what a name cannot hold, and cuts that to fit before `ending`.
    pub fn made_from(words: &str, ending: &str) -> Option<Self> {
        let fit = |word: &str| {
            let is_kept = |&c: &char| (is_spelling(c) || is_mark(c)) && !is_invisible(c);
            word.nfc().filter(is_kept).skip_while(|&c| is_mark(c)).collect::<String>()
        };
        let words: Vec<_> = words.split_whitespace().map(fit).filter(|it| !it.is_empty()).collect();
        // No name has more characters, and each try below reads them all.
        let most = MAX_LETTERS * (1 + MAX_MARKS_PER_LETTER);
        let mut text: String = words.join("_").chars().take(most).collect();
        while !text.is_empty() {
            match Self::parse(&format!("{text}{ending}")) {
                Ok(name) if words.len() == 1 || !text.ends_with('_') => return Some(name),
                _ => text.pop(),
            };
        }
        None
    }

    /// For the second student of this name, the third and so on. The first has it as it is.
    pub fn numbered(&self, number: u32) -> Self {
        let with = |ending: String| Self::made_from(&self.0, &ending).filter(|_| number > 1);
        // `ada1` must not become `ada12`, nor `Guest` a guest.
        let plain = with(number.to_string());
        let plain = plain.filter(|name| !self.0.ends_with(is_digit) && !name.is_reserved());
        plain.or_else(|| with(format!("_{number}"))).unwrap_or_else(|| self.clone())
    }

    /// Orders names without regard to accents or case.
    pub fn sort_key(&self) -> String {
        let mut key = String::new();
        // Drops accents, and spells out the letters that Unicode does not decompose.
        for c in self.key().0.chars().filter(|c| !('\u{300}'..='\u{36f}').contains(c)) {
            match c {
                'æ' => key.push_str("ae"),
                'œ' => key.push_str("oe"),
                'đ' | 'ð' => key.push('d'),
                'ħ' => key.push('h'),
                'ı' => key.push('i'),
                'ł' => key.push('l'),
                'ø' => key.push('o'),
                _ => key.push(c),
            }
        }
        key
    }

    pub fn key(&self) -> NameKey {
        let folded: String = self.0.nfkd().default_case_fold().nfkd().collect();
        // Most names are their own key, and can share its memory.
        NameKey(if folded == *self.0 { Arc::clone(&self.0) } else { folded.into() })
    }

    pub fn is_ascii(&self) -> bool {
        self.0.is_ascii()
    }

    /// The look of this name as typed, and of its key. Neither is enough alone: Cyrillic
    /// `В` looks like `B` only as a capital, and `аda` like `ADA` only without regard to case.
    pub fn skeletons(&self) -> [Skeleton; 2] {
        [&self.0, &self.key().0].map(|text| Skeleton::of(&text.replace(CONNECTORS, "")))
    }

    /// The number that [`Name::guest`] would make this name from, in any case or encoding.
    pub fn guest_number(&self) -> Option<u64> {
        let text = if self.is_ascii() { Arc::clone(&self.0) } else { self.key().0 };
        let (word, number) = text.split_at_checked(GUEST.len())?;
        let is_guest = word.eq_ignore_ascii_case(GUEST) && !number.starts_with('0');
        number.parse().ok().filter(|_| is_guest)
    }

    /// Whether this is `guest` and a number, `computer`, `operator`, or a double of one of those,
    /// which only the server may use.
    pub fn is_reserved(&self) -> bool {
        let NameKey(key) = self.key();
        let is_number = |text: &str| !text.is_empty() && text.chars().all(is_digit);
        let is_double =
            |look: &Skeleton| look.is_numbered(GUEST) || *look == Skeleton::of(COMPUTER);
        key.strip_prefix(GUEST).is_some_and(is_number)
            || *key == *COMPUTER
            || (!self.is_ascii() && self.skeletons().iter().any(is_double))
            // Even `0perator` could ask a player for her key, and be believed.
            || self.skeletons().iter().any(|look| look.is_like(OPERATOR))
    }
}

impl NameKey {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whether each connector stands between two non-ASCII letters. The first may have marks.
fn connectors_are_between_letters(text: &str) -> bool {
    let needs_one = |c: char| !c.is_ascii() && is_letter(c);
    text.match_indices(CONNECTORS).all(|(at, connector)| {
        text[..at].trim_end_matches(is_mark).ends_with(needs_one)
            && text[at + connector.len()..].starts_with(needs_one)
    })
}

fn is_spelling(c: char) -> bool {
    is_letter(c) || is_digit(c) || c == '-' || c == '_'
}

fn is_letter(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Letter
}

fn is_mark(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Mark
}

pub(super) fn is_digit(c: char) -> bool {
    c.general_category() == GeneralCategory::DecimalNumber
}

/// Letters and marks that draw nothing, and so could copy the look of another name:
/// the Hangul fillers, the grapheme joiner, two Khmer vowels, the variation selectors,
/// the two blank hieroglyphs and the Khitan filler.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{34f}' | '\u{17b4}' | '\u{17b5}'
    ) || matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
        || matches!(c, '\u{13441}' | '\u{13442}' | '\u{16fe4}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        Name::parse(text).unwrap()
    }

    #[test]
    fn any_script_is_welcome() {
        let sixteen_with_marks = "कि".repeat(16);
        for text in ["a", "Ada_1-b", "李明", "नमस्ते", "น้ำ", "محمد", &sixteen_with_marks]
        {
            assert_eq!(name(text).to_string(), text);
        }
    }

    #[test]
    fn anything_else_is_refused() {
        let (long, piled) = ("a".repeat(17), format!("x{}", "\u{301}".repeat(5)));
        let unseen = ["\u{3164}", "\u{13441}", "ada\u{fe0f}", "a\u{200d}b", "\u{301}a"];
        for text in ["", "a b", "[a]", "a>", "😀", "½", &long, &piled].iter().chain(&unseen) {
            assert_eq!(Name::parse(text), Err(Refusal::BadName), "{text:?}");
        }
    }

    #[test]
    fn a_connector_belongs_between_two_letters_beyond_ascii() {
        for text in ["علی\u{200c}رضا", "ශ්\u{200d}රී", "བཀྲ\u{f0b}ཤིས"] {
            assert_eq!(name(text).to_string(), text);
        }
        for text in ["+é", "é+", "é++é", "a+é", "é+a", "é+\u{301}é", "٥+é", "+"] {
            for connector in CONNECTORS.map(String::from) {
                assert_eq!(Name::parse(&text.replace('+', &connector)), Err(Refusal::BadName));
            }
        }
    }

    #[test]
    fn a_name_is_made_from_any_words_and_numbered_within_its_length() {
        for (words, first, second) in [
            ("Siobha\u{301}n O'Neill-Fitzgerald", "Siobhán_ONeill-F", "Siobhán_ONeill-2"),
            (" King, & Ada ", "King_Ada", "King_Ada2"),
            ("Wolfeschlegelst Ada", "Wolfeschlegelst", "Wolfeschlegelst2"),
            ("李\u{3000}明", "李_明", "李_明2"),
            ("s007", "s007", "s007_2"),
            ("Guest", "Guest", "Guest_2"),
        ] {
            let made = Name::made_from(words, "").unwrap();
            assert_eq!([1, 2].map(|number| made.numbered(number)), [first, second].map(name));
        }
        assert_eq!(Name::made_from("?! \u{301} 😀", ""), None);
    }

    #[test]
    fn a_guest_is_known_by_number() {
        let numbers = ["guest12", "GUEST12", "ｇuest１2", "guest012", "guest", "ghost12"];
        let expected = [Some(12), Some(12), Some(12), None, None, None];
        assert_eq!(numbers.map(|text| name(text).guest_number()), expected);
    }

    #[test]
    fn case_and_encoding_do_not_make_another_name() {
        for (a, b) in [("ada", "ADA"), ("é", "E\u{301}"), ("straße", "STRASSE"), ("ΟΔΟΣ", "οδος")]
        {
            assert_eq!(name(a).key(), name(b).key());
        }
        assert_ne!(name("e").key(), name("é").key());
    }

    #[test]
    fn the_names_that_the_server_gives_are_reserved() {
        assert!(
            ["computer", "COMPUTER", "\u{441}omputer"].iter().all(|text| name(text).is_reserved())
        );
        assert!(["guest7", "GUEST007", "ｇuest１"].iter().all(|text| name(text).is_reserved()));
        assert!(["gu\u{435}st10", "GUES\u{3a4}7"].iter().all(|text| name(text).is_reserved()));
        assert!(
            !["guest", "guest7b", "guestl", "computers", "gu\u{435}st"]
                .iter()
                .any(|text| name(text).is_reserved())
        );
    }
}
