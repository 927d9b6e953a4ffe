//! Reads `RUST_LOG` into a [`Targets`], which does the filtering.
//!
//! `Targets` has a parser too, but one slip silences the whole log: it takes a stray word, a
//! space or another program's `hyper=debug` for the only target that is wanted.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;

const CRATE: &str = "tictactoe";
/// The modules that log. Each is a target, and so is each module inside it.
const MODULES: [&str; 4] = ["cli", "hub", "net", "store"];

pub struct LogFilter<'a> {
    pub targets: Targets,
    /// The parts that made no sense.
    pub ignored: Vec<&'a str>,
}

impl<'a> LogFilter<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (mut targets, mut ignored) = (Targets::new(), Vec::new());
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            match target_and_level(part) {
                (None, Some(level)) => targets = targets.with_default(level),
                (Some(name), Some(level)) if is_ours(name) => {
                    targets = targets.with_target(name, level);
                }
                // One `RUST_LOG` often serves several programs, so this is no mistake.
                (Some(name), Some(_)) if !name.starts_with(CRATE) => {}
                _ => ignored.push(part),
            }
        }
        let wants_only_its_targets = targets.iter().next().is_some() && ignored.is_empty();
        if targets.default_level().is_none() && !wants_only_its_targets {
            targets = targets.with_default(LevelFilter::INFO);
        }
        Self { targets, ignored }
    }
}

fn target_and_level(part: &str) -> (Option<&str>, Option<LevelFilter>) {
    match part.split_once('=') {
        Some((target, word)) => (Some(target.trim()), level(word.trim())),
        None if is_ours(part) => (Some(part), Some(LevelFilter::TRACE)),
        None => (None, level(part)),
    }
}

fn level(word: &str) -> Option<LevelFilter> {
    // `LevelFilter` reads an empty word as `error`.
    word.parse().ok().filter(|_| !word.is_empty())
}

fn is_ours(target: &str) -> bool {
    let mut path = target.split("::");
    path.next() == Some(CRATE) && path.next().is_none_or(|module| MODULES.contains(&module))
}

#[test]
fn only_what_makes_sense_changes_the_default() {
    for (text, expected, ignored) in [
        ("", "info", None),
        (" , WARN ,", "warn", None),
        ("off", "off", None),
        ("tictactoe", "tictactoe=trace", None),
        ("tictactoe::hub::game_end = info", "tictactoe::hub::game_end=info", None),
        ("warn, tictactoe::net=debug", "warn,tictactoe::net=debug", None),
        ("hyper=debug", "info", None),
        ("verbose", "info", Some("verbose")),
        ("error,verbose", "error", Some("verbose")),
        ("verbose,tictactoe::net", "info,tictactoe::net=trace", Some("verbose")),
        ("tictactoe::hbu", "info", Some("tictactoe::hbu")),
        ("tictactoe::hbu=info", "info", Some("tictactoe::hbu=info")),
        ("tictactoe=loud", "info", Some("tictactoe=loud")),
        ("tictactoe=", "info", Some("tictactoe=")),
    ] {
        let filter = LogFilter::parse(text);
        let expected: Targets = expected.parse().unwrap();
        assert_eq!(filter.targets.to_string(), expected.to_string(), "{text}");
        assert_eq!(filter.ignored, ignored.as_slice(), "{text}");
    }
}
