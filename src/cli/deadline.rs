//! The time after `--before`.

use std::env;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;

pub fn parse(text: &str) -> Result<Timestamp, String> {
    // A machine that was never given a zone is in UTC, but a misspelt one is a mistake.
    let zone = || match env::var_os("TZ") {
        Some(_) => TimeZone::try_system().map_err(|_| "TZ names no time zone that is known here"),
        None => Ok(TimeZone::system()),
    };
    text.trim().parse().or_else(|_| local(text.trim(), &zone()?))
}

fn local(text: &str, zone: &TimeZone) -> Result<Timestamp, String> {
    if let (false, Ok(date)) = (text.contains(':'), text.parse::<Date>()) {
        return Err(format!("a date alone is ambiguous; add the time, as in \"{date} 17:00\""));
    }
    let expected = "expected a time such as \"2026-03-14 09:00\" or 2026-03-14T17:00:00+01:00";
    let time: DateTime = text.parse().ok().filter(|_| !text.contains('[')).ok_or(expected)?;
    zone.to_ambiguous_timestamp(time).unambiguous().map_err(|_| {
        "the clocks change then, so that time comes twice or never; add an offset, as in +01:00"
            .into()
    })
}

#[test]
fn a_local_time_follows_summer_time_and_must_name_one_moment() {
    let berlin = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
    for (text, start) in [
        ("2026-03-14 17:00", "2026-03-14T16:00:00Z"),
        ("2026-07-14T17:00:30", "2026-07-14T15:00:30Z"),
        ("2026-03-14", "a date alone is ambiguous"),
        ("2026-03-29 02:30", "the clocks change"),
        ("2026-10-25 02:30", "the clocks change"),
        ("14/03/2026 17:00", "expected"),
        ("2026-03-14 17:00[Asia/Tokyo]", "expected"),
    ] {
        let read = local(text, &berlin).map_or_else(|why| why, |time| time.to_string());
        assert!(read.starts_with(start), "{text}: {read}");
    }
    assert_eq!(parse("2026-03-14T17:00:00+09:00").unwrap().to_string(), "2026-03-14T08:00:00Z");
}
