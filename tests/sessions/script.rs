//! Reads a scenario's `script`.
//!
//! | Line | Meaning |
//! |---|---|
//! | `flags --wait 5s` | Flags for the server. |
//! | `ada connects` | A new connection. Someone who comes back needs a new label, such as `ada2`. |
//! | `ada> 5` | ada types a line. `{grace}` is grace's resume code, and `{grace.key}` her key. |
//! | `ada closes` | ada ends her input, and reads the goodbye. |
//! | `ada vanishes` | ada's connection is reset. |
//! | `wait 20s` | Time passes. |
//! | `shutdown` | The server gets SIGTERM, or Ctrl-Break on Windows. |
//! | `restart` | Likewise, and another starts on the same `--data`. |
//! | `# ...` | A comment. |
//!
//! A script runs in virtual time and then, unless it has a `wait` or watched standings, over real
//! sockets, where reading each step's exact bytes holds back the next step. One with a `restart`
//! runs only over sockets. Codes and keys are masked in the transcripts.

use std::time::Duration;

pub struct Script<'a> {
    pub flags: Vec<&'a str>,
    pub steps: Vec<Step<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    Connects(&'a str),
    Types(&'a str, &'a str),
    Closes(&'a str),
    Vanishes(&'a str),
    Wait(Duration),
    Shutdown,
    Restart,
}

pub fn parse(text: &str) -> Script<'_> {
    let mut script = Script { flags: vec!["--seed", "1"], steps: Vec::new() };
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let step = match (first, rest) {
            _ if first.ends_with('>') => Step::Types(first.trim_end_matches('>'), rest),
            ("flags", flags) => {
                script.flags.extend(flags.split(' '));
                continue;
            }
            ("wait", time) => Step::Wait(humantime::parse_duration(time).unwrap()),
            ("shutdown", "") => Step::Shutdown,
            ("restart", "") => Step::Restart,
            (person, "connects") => Step::Connects(person),
            (person, "closes") => Step::Closes(person),
            (person, "vanishes") => Step::Vanishes(person),
            _ => panic!("not a step: {line}"),
        };
        script.steps.push(step);
    }
    script
}
