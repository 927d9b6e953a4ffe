//! Pieces of sentences: durations, lists and advice.

use std::fmt::{self, Write};
use std::time::Duration;

use crate::computer::{Hint, Mistake, Motive, ReviewedMove};
use crate::game::{Squares, Verdict};

/// A duration in the largest unit that keeps it exact.
pub fn spelled(duration: Duration) -> String {
    const UNITS: [(u128, &str); 4] =
        [(86_400_000, "day"), (3_600_000, "hour"), (60_000, "minute"), (1_000, "second")];
    let millis = duration.as_millis();
    let exact = UNITS.into_iter().find(|&(size, _)| millis.is_multiple_of(size));
    let (size, unit) = exact.unwrap_or((1, "millisecond"));
    match millis / size {
        1 => format!("1 {unit}"),
        count => format!("{count} {unit}s"),
    }
}

pub fn listed(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

pub fn write_hint(f: &mut impl Write, hint: Hint) -> fmt::Result {
    let prospect = match hint.verdict {
        Verdict::Win => "wins",
        Verdict::Draw => "draws",
        Verdict::Loss => "loses against best play",
    };
    write!(f, "Hint: play {} ({prospect}).", hint.square)?;

    let named = |line: Squares| listed(line.iter(), "-");
    match hint.motive {
        Some(Motive::Completes(line)) => write!(f, " It completes {}.", named(line)),
        Some(Motive::Blocks(line)) => write!(f, " It blocks {}.", named(line)),
        Some(Motive::Forks(a, b)) => write!(f, " It threatens both {} and {}.", named(a), named(b)),
        None => Ok(()),
    }
}

pub fn review(moves: &[ReviewedMove]) -> String {
    let lines = moves.iter().zip(1..).map(|(played, number)| {
        let remark = played.mistake.map(remark).unwrap_or_default();
        format!("{number}. {} {}{remark}", played.mark, played.square)
    });
    listed(lines, "\n")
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
        assert_eq!(spelled(Duration::from_millis(millis)), text);
    }
}
