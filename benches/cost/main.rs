//! What the release binary costs, on Linux and over loopback. See docs/performance.md.
//!
//! `cargo bench -- NAME` runs one of the parts that `main` lists.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a benchmark")]
#![allow(clippy::cast_precision_loss, reason = "the counts are far below 2^52")]
#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "it runs only on Linux"))]

#[cfg(feature = "web")]
mod away;
mod bots;
mod bystanders;
mod crowd;
#[cfg(target_os = "linux")]
mod export;
#[cfg(target_os = "linux")]
mod faults;
mod floor;
mod frames;
mod instructions;
mod json;
mod memory;
mod moves;
mod probe;
mod rosters;
mod rounds;
mod saving;
#[cfg(all(feature = "ssh", feature = "screen"))]
mod screen;
#[cfg(target_os = "linux")]
mod sittings;
#[cfg(feature = "ssh")]
mod ssh;
mod standings;
mod startup;
mod stores;
#[path = "../../tests/support/mod.rs"]
mod support;
mod upkeep;
#[cfg(feature = "web")]
mod web;
#[cfg(feature = "web")]
mod web_floods;

use std::path::Path;

use support::Server;

const FLAGS: &str = "--max-connections 12000";

fn main() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if arguments.first().is_some_and(|first| first == floor::FLAG) {
        floor::relay();
    }
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }

    let wanted: Vec<_> = arguments.iter().filter(|name| !name.starts_with('-')).collect();
    // This one needs a second binary.
    if wanted.iter().any(|&name| name == "baseline") {
        moves::against_a_baseline();
    }
    // And this one needs valgrind.
    if wanted.iter().any(|&name| name == "instructions") {
        instructions::under_callgrind();
    }
    let parts: &[(&str, fn())] = &[
        ("moves", moves::against_the_floor),
        ("memory", memory::round_after_round),
        ("flood", moves::beside_a_flood),
        #[cfg(target_os = "linux")]
        ("faults", faults::one_by_one),
        ("standings", standings::flood),
        ("saving", saving::against_not_saving),
        ("startup", startup::with_a_full_store),
        ("upkeep", upkeep::of_a_full_store),
        #[cfg(target_os = "linux")]
        ("export", export::peak_memory),
        ("rosters", rosters::against_a_growing_class),
        #[cfg(target_os = "linux")]
        ("sittings", sittings::of_a_large_class),
        ("json", json::against_text),
        #[cfg(feature = "ssh")]
        ("ssh", ssh::beside_tcp),
        #[cfg(all(feature = "ssh", feature = "screen"))]
        ("screen", screen::a_thousand_players),
        #[cfg(all(feature = "ssh", feature = "screen"))]
        ("resizes", screen::floods_of_resizes),
        #[cfg(feature = "web")]
        ("web", web::players),
        #[cfg(feature = "web")]
        ("away", away::memory),
        #[cfg(feature = "web")]
        ("floods", web_floods::one_by_one),
    ];
    for &(name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|&wanted| wanted == name) {
            measure();
            println!();
        }
    }
}

/// The real server, with its default settings and room for every player.
fn start_server() -> Server {
    Server::spawn(&mut Server::command(FLAGS)).discarding_log()
}

/// The same server, keeping its records in `data`.
fn start_server_on(data: &Path) -> Server {
    Server::spawn(Server::command(FLAGS).arg("--data").arg(data)).discarding_log()
}
