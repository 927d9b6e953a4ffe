//! Pieces of sentences: durations, lists, settings and advice.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use strum::VariantArray;

use crate::game::computer::{Hint, Mistake, Motive, ReviewedMove};
use crate::game::{ByMark, Score, Squares, Verdict};
use crate::protocol::{Name, Setting, Settings, Switch};

/// Shows a duration in the largest unit that keeps it exact.
pub struct Spelled(pub Duration);

impl Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [(u64, &str); 4] =
            [(86_400_000, "day"), (3_600_000, "hour"), (60_000, "minute"), (1_000, "second")];
        let millis = u64::try_from(self.0.as_millis()).unwrap_or(u64::MAX);
        let exact = UNITS.into_iter().find(|&(size, _)| millis.is_multiple_of(size));
        let (size, unit) = exact.unwrap_or((1, "millisecond"));
        f.write_str(&counted(millis / size, unit))
    }
}

pub fn listed(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn against(ByMark { x, o }: &ByMark<Name>) -> String {
    format!("{x} (X) against {o} (O)")
}

pub fn won_lost_drawn(Score { won, lost, drawn }: Score) -> String {
    format!("{won} won, {lost} lost, {drawn} drawn")
}

pub fn write_setting(out: &mut String, setting: Setting, now: Settings) -> fmt::Result {
    match setting {
        Setting::Level(new) => write_value(out, "Level", now.level, new),
        Setting::First(new) => write_value(out, "First move", now.first, new),
        Setting::Style(new) => write_value(out, "Style", now.style, new),
        Setting::Color(new) => write_value(out, "Color", now.color, new),
        Setting::Chat(new) => write_value(out, "Chat", now.chat, new),
        Setting::Bell(new) => write_value(out, "Bell", now.bell, new),
        Setting::Screen(new) => write_value(out, "Screen", now.screen.unwrap_or(Switch::Off), new),
    }
}

/// A setting's value, and the choices if none was made.
pub fn write_value<T>(out: &mut String, title: &str, value: T, new: Option<T>) -> fmt::Result
where
    T: Copy + Display + VariantArray,
{
    match new {
        Some(_) => writeln!(out, "{title}: {value}."),
        None => writeln!(out, "{title}: {value}. Choices: {}.", listed(T::VARIANTS, ", ")),
    }
}

pub fn write_hint(out: &mut String, hint: Hint) -> fmt::Result {
    let prospect = match hint.verdict {
        Verdict::Win => "wins",
        Verdict::Draw => "draws",
        Verdict::Loss => "loses against best play",
    };
    write!(out, "Hint: play {} ({prospect}).", hint.square)?;

    let named = |line: Squares| listed(line.iter(), "-");
    match hint.motive {
        Some(Motive::Completes(line)) => writeln!(out, " It completes {}.", named(line)),
        Some(Motive::Blocks(line)) => writeln!(out, " It blocks {}.", named(line)),
        Some(Motive::Forks(a, b)) => {
            writeln!(out, " It threatens both {} and {}.", named(a), named(b))
        }
        None => writeln!(out),
    }
}

pub fn write_review(out: &mut String, moves: &[ReviewedMove]) -> fmt::Result {
    moves
        .iter()
        .zip(1..)
        .try_for_each(|(&played, number)| writeln!(out, "{}", reviewed(number, played)))
}

pub fn reviewed(number: usize, played: ReviewedMove) -> String {
    let remark = played.mistake.map(remark).unwrap_or_default();
    format!("{number}. {} {}{remark}", played.mark, played.square)
}

fn remark(mistake: Mistake) -> String {
    let noun = |verdict| match verdict {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    };
    let (before, after) = (noun(mistake.before), noun(mistake.after));
    let better = listed(mistake.better.iter(), ", ");
    format!(" turns a {before} into a {after}; better: {better}")
}

#[test]
fn durations_use_the_largest_exact_unit() {
    for (millis, text) in [
        (1, "1 millisecond"),
        (1_500, "1500 milliseconds"),
        (1_000, "1 second"),
        (90_000, "90 seconds"),
        (1_800_000, "30 minutes"),
        (7_200_000, "2 hours"),
        (86_400_000, "1 day"),
    ] {
        assert_eq!(Spelled(Duration::from_millis(millis)).to_string(), text);
    }
}
