//! Undoes what input methods, phones and chat habits do to a line.

use std::borrow::Cow;

use super::commands::{Kind, argument_kind, first_word};
use super::name::is_digit;

/// Latin, full-width, ideographic, half-width ideographic, Devanagari and Urdu.
const FULL_STOPS: [char; 6] = ['.', '．', '。', '｡', '।', '۔'];
/// How far each full-width form lies above its ASCII character.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// `line` as the parser expects it. Names keep their spelling, and chat its full stop too.
pub fn tidy(line: &str) -> Cow<'_, str> {
    let line = line.trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if line.is_ascii() && !line.ends_with('.') && standard_command(first) == first {
        return line.into();
    }
    let as_chat = format!("{} {rest}", standard_command(&to_ascii(first)));
    let (command, message) = first_word(as_chat.trim_start());
    if argument_kind(command, 0) == Kind::Chat && !message.is_empty() {
        return as_chat.into();
    }
    let typed: Vec<_> = line.strip_suffix(FULL_STOPS).unwrap_or(line).split_whitespace().collect();
    let plain = plain_words(typed.iter().copied());
    let choose = |place| if is_own_word(&plain, place) { typed[place] } else { &plain[place] };
    (0..typed.len()).map(choose).collect::<Vec<_>>().join(" ").into()
}

/// Whether `line` has a name or chat, or the gap where one was lost whole.
pub fn has_own_words(line: &str) -> bool {
    let words = plain_words(line.trim_start().split(char::is_whitespace));
    (0..words.len()).any(|place| is_own_word(&words, place))
}

/// Whether the word at `place` is part of a name or of chat, which must arrive as typed.
fn is_own_word(words: &[String], place: usize) -> bool {
    // A lone `/`, or a second space in a row, leaves an empty word that the parser will skip.
    let mut before = words.iter().take(place).filter(|word| !word.is_empty());
    before.next().is_some_and(|command| argument_kind(command, before.count()) != Kind::Other)
}

fn plain_words<'a>(typed: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut words: Vec<_> = typed.map(to_ascii).collect();
    if let Some(first) = words.first_mut() {
        *first = standard_command(first).to_owned();
    }
    words
}

fn standard_command(word: &str) -> &str {
    let word = word.strip_prefix('/').unwrap_or(word);
    if word.eq_ignore_ascii_case("colour") { "color" } else { word }
}

/// Converts full-width forms and any script's digits, and leaves the rest.
pub(super) fn to_ascii(word: &str) -> String {
    let convert = |c| match c {
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET),
        _ => ascii_digit(c),
    };
    word.chars().map(|c| convert(c).unwrap_or(c)).collect()
}

/// Unicode promises that digits come in runs from 0 to 9, though two runs may touch.
pub fn ascii_digit(c: char) -> Option<char> {
    let run = ('\0'..=c).rev().take_while(|&earlier| is_digit(earlier));
    run.zip(('0'..='9').cycle()).last().map(|(_, digit)| digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_tidied(cases: &[(&str, &str)]) {
        for (typed, meant) in cases {
            assert_eq!(tidy(typed), *meant);
        }
    }

    #[test]
    fn any_digits_and_full_width_letters_are_read() {
        assert_tidied(&[("５", "5"), ("٥", "5"), ("۹", "9"), ("०", "0"), ("𝟝", "5"), ("ｑ", "q")]);
        assert_tidied(&[("ｓｔｙｌｅ\u{3000}ｌｉｎｅ", "style line"), ("？", "?"), ("½", "½")]);
        assert_tidied(&[("resume ｋ７ｑｍ－٢", "resume k7qm-2"), ("new ５ １７", "new 5 17")]);
    }

    #[test]
    fn habits_are_forgiven() {
        assert_tidied(&[("5. ", "5"), ("５。", "5"), ("/help.", "help"), ("5..", "5.")]);
        assert_tidied(&[("COLOUR on", "color on"), ("／colour.", "color"), (".", ""), ("/", "")]);
    }

    #[test]
    fn names_and_chat_stay_as_typed() {
        assert_tidied(&[("/ｓａｙ ５  colour.", "say ５  colour."), ("say .", "say .")]);
        assert_tidied(&[("ｎａｍｅ ａ٥.", "name ａ٥"), ("/join 部屋１", "join 部屋１")]);
        assert_tidied(&[("host ｃｕｐ １０ｓ", "host ｃｕｐ 10s"), ("/ name ａ", " name ａ")]);
    }

    #[test]
    fn a_plain_line_is_not_copied() {
        assert!(["5", "", "name ada"].iter().all(|line| matches!(tidy(line), Cow::Borrowed(_))));
    }

    #[test]
    fn own_words_are_found_even_if_nothing_is_left_of_them() {
        assert!(
            ["name Jos", "/watch x", " join ", "say ", "say a b"].into_iter().all(has_own_words)
        );
        assert!(!["", "5", "5 ", "join", "style line", "help me"].into_iter().any(has_own_words));
    }
}
