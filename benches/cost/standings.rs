//! What a flood of the longest answer costs: in bytes sent, and in delay for other players.

use std::thread;
use std::time::{Duration, Instant};

use crate::bystanders;
use crate::support::Flooder;
use crate::support::{Client, Server};

const ENTRANTS: u32 = 256;
const FLOODERS: usize = 60;
const MEASURED: Duration = Duration::from_secs(9);

pub fn flood() {
    println!("{FLOODERS} clients repeat standings of {ENTRANTS} for {MEASURED:?}");
    report("no flood", 0, "text", short_name);
    report("text", FLOODERS, "text", short_name);
    report("text, longest names", FLOODERS, "text", longest_name);
    report("JSON", FLOODERS, "json", short_name);
    report("JSON, longest names", FLOODERS, "json", longest_name);
}

fn short_name(number: u32) -> String {
    format!("bot{number}")
}

/// Sixteen letters with four marks on each, all of four bytes.
pub fn longest_name(number: u32) -> String {
    let letter = char::from_u32(0x2_0000 + number).unwrap();
    format!("{letter}{}", "\u{1d167}".repeat(4)).repeat(16)
}

fn report(label: &str, flooders: usize, format: &str, name: fn(u32) -> String) {
    // The line rate applies as it does to remote clients, but all may share one address.
    let flags = "--exempt none --max-per-address 0 --connect-rate 0";
    let server = Server::spawn(&mut Server::command(flags)).discarding_log();
    let _cup = fill_cup(&server, name);
    let pair = server.pair("join lunch");
    let connect = |_| {
        let mut flooder = Flooder::new(&server, b"standings cup\n", true);
        flooder.send(format!("format {format}\n").as_bytes());
        flooder
    };
    let mut flooders: Vec<_> = (0..flooders).map(connect).collect();

    let end = Instant::now() + MEASURED;
    let playing = bystanders::play_until(end, pair);
    while Instant::now() < end {
        flooders.iter_mut().for_each(Flooder::pump);
        // Spinning would take the core that the server or the players need.
        thread::sleep(Duration::from_millis(1));
    }
    let latency = playing.join().unwrap();

    let megabytes = flooders.iter().map(|flooder| flooder.bytes_read).sum::<usize>() as f64 / 1e6;
    println!("  {label:22}{megabytes:.0} MB; {latency}");
}

/// Returns the entrants and the host, who must stay connected for the tournament to stay full.
fn fill_cup(server: &Server, name: fn(u32) -> String) -> Vec<Client> {
    let mut host = server.connect();
    host.ask("host cup", "Hosting cup");
    let enter = |number| {
        let mut entrant = server.connect();
        entrant.ask(&format!("name {}", name(number)), "You are ");
        entrant.ask("enter cup", "You are in cup.");
        entrant
    };
    (0..ENTRANTS).map(enter).chain([host]).collect()
}
