//! Recognises a key or a code in chat by its shape. It looks nothing up, so chat cannot test guesses.

use std::ops::RangeInclusive;

use super::Name;
use super::code::{ALPHABET, GROUP};
use super::lenient::to_ascii;

/// From enough of a key that the rest could be guessed, to a key that was pasted twice. A room's
/// name from `join *` is shorter.
const KEY_LENGTHS: RangeInclusive<usize> = 13..=32;

/// Whether `text` may give away a login key, however it is written, or a resume code with dashes.
pub fn has_secret_shape(text: &str) -> bool {
    let text = to_ascii(text).to_ascii_lowercase();
    let words = || text.split_whitespace().map(without_link);
    let pieces = || words().flat_map(|word| runs(word, &[]));
    let groups: Vec<_> = pieces().flat_map(in_groups).collect();
    pieces().any(has_whole_key)
        || groups.windows(4).any(is_key_in_groups)
        || words().flat_map(|word| runs(word, &['-'])).any(has_dashed_code)
}

/// A host, a path or a room's name may look as random as any key. So of a link this keeps only the
/// end, where a key would have been pasted, and nothing if that is an invitation.
fn without_link(word: &str) -> &str {
    let Some((_, end)) = word.rsplit_once('/').filter(|_| word.contains("://")) else {
        return word;
    };
    let room =
        end.strip_prefix("#join=").map(|room| room.trim_end_matches(['.', ',', '!', '?', ')']));
    if room.is_some_and(|room| Name::parse(room).is_ok()) { "" } else { end }
}

/// The runs of ASCII letters and digits in `word`, which may also have `joiners` in them.
fn runs<'a>(word: &'a str, joiners: &[char]) -> impl Iterator<Item = &'a str> {
    let pieces = word.split(|c: char| !c.is_ascii_alphanumeric() && !joiners.contains(&c));
    pieces.filter(|piece| !piece.is_empty())
}

/// Cuts a run into groups, if it is as long as a key or as half of one.
fn in_groups(run: &str) -> impl Iterator<Item = &str> {
    let size = if [2 * GROUP, 4 * GROUP].contains(&run.len()) { GROUP } else { run.len() };
    (0..run.len()).step_by(size).map(move |start| &run[start..start + size])
}

/// A word may be stuck to either end of the key, or its first digits may have played squares.
fn has_whole_key(run: &str) -> bool {
    let mut stretches = run.split(|c: char| !is_in_alphabet(c.encode_utf8(&mut [0; 4])));
    (run.len() == 4 * GROUP && is_in_alphabet(run))
        || stretches.any(|stretch| KEY_LENGTHS.contains(&stretch.len()) && is_random(stretch))
}

/// `best game ever 2026` is in the alphabet too, but it can be read.
fn is_key_in_groups(groups: &[&str]) -> bool {
    let count = |is_one: fn(&str) -> bool| groups.iter().filter(|group| is_one(group)).count();
    let words = count(|group| !has_digit(group) && group.contains(['a', 'e', 'y']));
    let numbers = count(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    let is_readable = words + numbers.min(1) == groups.len();
    groups.iter().all(|group| group.len() == GROUP)
        && (count(is_random) > 2 || (count(is_in_alphabet) == groups.len() && !is_readable))
}

/// A key with dashes has this shape in it too. The first group may have lost a digit.
fn has_dashed_code(run: &str) -> bool {
    let groups: Vec<_> = run.split('-').collect();
    groups.windows(3).any(|code| {
        code[0].len() >= GROUP - 1
            && code[1..].iter().all(|group| group.len() == GROUP)
            && (code.iter().all(|it| is_in_alphabet(it)) || code.iter().any(|it| is_random(it)))
    })
}

fn is_in_alphabet(run: &str) -> bool {
    run.bytes().all(|byte| ALPHABET.contains(&byte))
}

/// Words do not mix letters with digits. This allows the `o`, `i` and `l` that `login` forgives.
fn is_random(run: &str) -> bool {
    has_digit(run) && run.contains(|c: char| c.is_ascii_alphabetic()) && !run.contains('u')
}

fn has_digit(run: &str) -> bool {
    run.contains(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn a_secret_is_recognised_as_people_write_it() {
        for text in [
            "login k7qm-2xpd-9wfa-3hbt",
            "logn kxqm-axpd-bwfa-chbt.",
            "my key is \"K7QM2XPD9WFA3HBT\"",
            "kxqmaxpdbwfachbt",
            "logink7qm2xpd9wfa3hbt",
            "abcdefgh34jk56",
            "k7qm2xpd9wfa3hbtok",
            "k7qm2xpd 9wfa3hbt",
            "https://example.org/#join=lunchk7qm-2xpd-9wfa-3hbt",
            "k7qm 2xpd  9wfa 3hbt",
            "abcd efgh jkmn pqrs",
            "2222 3333 4444 5555",
            "k7qm–2xpd–9wfa–3hbt",
            "k7qm 2xpo 9wfl 3hbt",
            "ｋ７ｑｍ－２ｘｐｄ－９ｗｆａ",
            "resume:k7qm-2xpd-9wfa",
            "qm7-2xpd-9wfa",
            "https://example.org/?key=k7qm-2xpd-9wfa-3hbt",
            "https://example.org/#join=lunch k7qm-2xpd-9wfa",
        ] {
            assert!(has_secret_shape(text), "{text}");
        }
    }

    #[test]
    fn ordinary_chat_is_not_a_secret() {
        for text in [
            "the year 2026",
            "best game ever 2026",
            "that game went very fast",
            "hmmm well done mate",
            "room b204 next time?",
            "well-done-mate",
            "see you 2026-12-30 at 10:30",
            "responsibilities",
            "my tag is DragonSlayer2009",
            "from 10am till 11am",
            "https://example.org/d/1aB3cD4eF5gH6jK7mN8pQ9rS/edit",
            "http://example.org/#join=%E8%AA%9E%E8%AA%9E",
            "join k7qm2xpd9wfa",
            "http://192.168.1.7:8080/#join=k7qm2xpd9wfa",
            "(https://warm-eyes-make-rare.example.org/#join=team2026semester)",
        ] {
            assert!(!has_secret_shape(text), "{text}");
        }
    }

    #[test]
    fn any_key_is_recognised_unless_spaces_make_it_read_as_words() {
        let mut rng = Rng::with_seed(1);
        let mut missed = 0;
        for _ in 0..20_000 {
            let mut symbol = || char::from(ALPHABET[rng.usize(..ALPHABET.len())]);
            let groups: [String; 4] = [(); 4].map(|()| (0..GROUP).map(|_| symbol()).collect());
            for text in [groups.join("-"), groups.concat(), groups[..3].join("-")] {
                assert!(has_secret_shape(&text), "{text}");
            }
            missed += usize::from(!has_secret_shape(&groups.join(" ")));
        }
        // About one key in 7,000 is four such words.
        assert!(missed < 10, "{missed}");
    }
}
