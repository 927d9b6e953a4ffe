//! What bad web clients cost: in CPU, in bytes sent, and in delay for other players.

use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use crate::standings::longest_name;
use crate::support::Flooder;
use crate::support::Server;
use crate::support::web::WebPort;
use crate::{bystanders, frames, probe, web};

const MEASURED: Duration = Duration::from_secs(9);
/// As many requests, and as many pages, as one address may have open.
const DAWDLERS: usize = 256;
const PAGES: usize = 64;

pub fn one_by_one() {
    println!("Bad web clients for {MEASURED:?}, with --exempt none as for remote ones");
    let lines =
        |lines: &[&str]| lines.iter().flat_map(|line| frames::text(line)).collect::<Vec<_>>();
    let [ping, first_fragment, fragment] = [0x89, 0x01, 0x00].map(|kind| frames::masked(kind, ""));
    flood("none", &start(), 0, |_| Vec::new(), &[], false);
    slow_requests();
    flood("pings", &start(), 1, |_| Vec::new(), &ping, true);
    flood("empty fragments", &start(), 1, |_| first_fragment.clone(), &fragment, true);
    flood("never reads", &start(), 1, |_| Vec::new(), &lines(&["help"]), false);

    let page = |line: &str| lines(&["screen on", line]);
    flood("join and leave", &start(), PAGES, |_| page(""), &lines(&["join x", "q"]), true);
    let off_and_on = lines(&["screen off", "screen on"]);
    let longest_room = |number| page(&format!("join {}", longest_name(number)));
    flood("longest invitations", &start(), PAGES, longest_room, &off_and_on, true);
    let dense_room = |number| page(&format!("join {}{number}", "語".repeat(14)));
    flood("largest QR codes", &start(), PAGES, dense_room, &off_and_on, true);

    let busy = start();
    let join = |number| {
        let mut player = busy.0.connect();
        player.ask(&format!("name {}\njoin", longest_name(number)), "Waiting for");
        player
    };
    let _games: Vec<_> = (0..40).map(join).collect();
    flood(
        "largest views",
        &busy,
        PAGES,
        |_| page("games"),
        &lines(&["level easy", "level hard"]),
        true,
    );
}

/// The line rate applies as it does to remote clients, but the bystanders may share the address.
fn start() -> (Server, WebPort) {
    web::start("--exempt none --max-per-address 0")
}

fn slow_requests() {
    let (server, port) = start();
    let begin = |_| {
        let mut stream = port.dial();
        stream.write_all(b"GET /health HTTP/1.1\r\nX-Slow: ").unwrap();
        stream
    };
    let mut requests: Vec<_> = (0..DAWDLERS).map(begin).collect();
    let figures = beside_a_pair(&server, Duration::from_millis(100), || {
        requests.retain_mut(|request| request.write_all(b"x").is_ok());
    });
    println!("  {:22}{figures}; {} cut off", "slow requests", DAWDLERS - requests.len());
}

/// Each client sends its `opening`, and then `piece` without end. Their bursts are measured too.
fn flood(
    name: &str,
    (server, port): &(Server, WebPort),
    count: usize,
    opening: impl Fn(u32) -> Vec<u8>,
    piece: &[u8],
    reads: bool,
) {
    // This is the longest URL that a page may say that it was found at.
    let path = format!("/ws?page=https://example.org/{}/", "a".repeat(179));
    let connect = |number| {
        let mut client = port.upgrade_at(&path, &[]).unwrap();
        client.until("menu");
        let mut flooder = Flooder::on(client.0.into_inner().into(), piece, reads);
        flooder.send(&opening(number));
        flooder
    };
    let mut flooders: Vec<_> = (0..).take(count).map(connect).collect();
    let pump = || flooders.iter_mut().for_each(Flooder::pump);
    let figures = beside_a_pair(server, Duration::from_millis(1), pump);
    let cut_off = flooders.iter().filter(|flooder| flooder.is_cut_off).count();
    let bytes: usize = flooders.iter().map(|flooder| flooder.bytes_read).sum();
    let rate = bytes as f64 / 1e6 / MEASURED.as_secs_f64();
    println!("  {name:22}{figures}; {rate:.1} MB a second; {cut_off} cut off");
}

/// Without the `pause`, misbehaving would take the core that the server or the pair need.
fn beside_a_pair(server: &Server, pause: Duration, mut misbehave: impl FnMut()) -> String {
    let pair = server.pair("join lunch");
    let (start, cpu_before) = (Instant::now(), probe::cpu_time(server));
    let playing = bystanders::play_until(start + MEASURED, pair);
    while start.elapsed() < MEASURED {
        misbehave();
        thread::sleep(pause);
    }
    let share = probe::cpu_time(server).saturating_sub(cpu_before).div_duration_f64(MEASURED);
    format!("{:.1}% of a core; {}", share * 100.0, playing.join().unwrap())
}
