//! Reads a length of time as people write it: `20s`, `1m30s`, `1.5 hours`.

use std::iter;
use std::time::Duration;

/// Far beyond any use, and far short of overflowing a deadline.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);
const EXPECTED: &str = "expected a time with its unit, such as 20s or 2m, or 0";

/// Whole milliseconds, from 0 to 365 days. An error says what would have been right.
pub fn parse(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim();
    match text {
        "" => return Err(EXPECTED),
        "0" => return Ok(Duration::ZERO),
        _ => {}
    }
    // humantime can panic as it adds terms up, so it is given one at a time.
    let mut total = Duration::ZERO;
    for term in terms(text) {
        total = total.saturating_add(parse_term(term)?);
    }
    if total > LONGEST {
        Err("the longest time is 365 days")
    } else if !total.subsec_nanos().is_multiple_of(1_000_000) {
        Err("the smallest unit is ms")
    } else {
        Ok(total)
    }
}

/// Splits `text` after each unit: `1m30s` into `1m` and `30s`.
fn terms(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let from_unit = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let rest = from_unit.trim_start_matches(char::is_alphabetic);
        let term = text.strip_suffix(rest)?;
        text = rest;
        (!term.is_empty()).then_some(term)
    })
}

fn parse_term(term: &str) -> Result<Duration, &'static str> {
    match term.trim_start_matches(|c: char| !c.is_alphabetic()) {
        "" => Err(EXPECTED),
        // To humantime this is months, which nobody who types it means.
        "M" => Err("write minutes with a small m, such as 2m"),
        _ => humantime::parse_duration(term).map_err(|_| EXPECTED),
    }
}

/// To whole seconds, or past a minute to whole minutes, so that a time that is left reads well.
pub fn rounded_up(time: Duration) -> Duration {
    let seconds = time.as_secs() + u64::from(time.subsec_nanos() > 0);
    Duration::from_secs(if seconds > 60 { seconds.next_multiple_of(60) } else { seconds })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        for (text, millis) in [
            ("0", 0),
            ("0s", 0),
            ("500ms", 500),
            ("1m30s", 90_000),
            (" 1 min 30 sec ", 90_000),
            ("1.5h", 5_400_000),
            ("500µs 500us", 1),
            ("1month", 2_630_016_000),
            ("365d", 31_536_000_000),
        ] {
            assert_eq!(parse(text), Ok(Duration::from_millis(millis)), "{text}");
        }
    }

    #[test]
    fn a_bad_time_says_what_would_be_right() {
        for (texts, expected) in [
            (&["", "5", "s", "1m30", "1m0", "-1s", "1s,", "2H", "2é"][..], "such as 20s"),
            (&["2M", "2 M", "1h2M", "0.5M 1s"], "small m"),
            (&["1us", "1.0001s"], "smallest unit"),
            (&["365d 1ms", "18446744073709551615s 1000000000ns"], "365 days"),
            (&["18446744073709551615.5s500ms", "307445734561825860m 15s 1000ms"], "365 days"),
        ] {
            for text in texts {
                assert!(parse(text).is_err_and(|error| error.contains(expected)), "{text}");
            }
        }
    }
}
