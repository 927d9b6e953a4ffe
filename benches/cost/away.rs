//! The memory of players whose pages are away.

use crate::standings::longest_name;
use crate::{probe, web};

/// As many as the server keeps.
const AWAY: u32 = 10_000;

pub fn memory() {
    println!("Resident bytes for each of {AWAY} pages that are away");
    let name = |number| format!("name player{number}");
    measure("at the menu", AWAY, |number| vec![name(number)]);
    measure("after 20,000 drops", 2 * AWAY, |number| vec![name(number)]);
    measure("against the computer", AWAY, |number| vec![name(number), "2".into(), "5".into()]);
    measure("waiting for a friend", AWAY, |number| vec![name(number), format!("join r{number}")]);
    measure("in a friends' game", AWAY, |number| {
        vec![name(number), format!("join r{}", number / 2)]
    });
    measure("in an exam", AWAY, |number| vec![name(number), "exam".into(), "5".into()]);
    measure("with the longest name", AWAY, |number| vec![format!("name {}", longest_name(number))]);
}

/// Each page types its `lines` and drops before the next comes, so no socket's buffers are counted.
fn measure(label: &str, pages: u32, lines: impl Fn(u32) -> Vec<String>) {
    let (server, port) = web::start("");
    // The first view brings in code that an empty server has not touched.
    port.connect().ask("screen on", "view");
    let empty_kib = probe::resident_kib(&server);
    for number in 0..pages {
        let mut page = port.connect();
        page.ask("screen on", "ok");
        for line in lines(number) {
            page.ask(&line, "ok");
        }
        page.0.close(None).unwrap();
        while page.0.read().is_ok() {}
    }
    let bytes = (probe::resident_kib(&server) - empty_kib) * 1024.0 / f64::from(AWAY);
    println!("  {label:22}{bytes:.0}");
}
