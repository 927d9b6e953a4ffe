//! The connection loop over in-memory streams, in paused time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, sleep, timeout};

use crate::config::Config;
use crate::hub::Disconnect;
use crate::net::Server;
use crate::net::listener::{Plain, admit};
use crate::net::pipe::Pipe;

const SECOND: Duration = Duration::from_secs(1);
const ROOMY: usize = 1 << 20;
/// With this open-file limit, four sockets may linger.
const DESCRIPTORS: usize = 64;
/// An address that is not exempt from the line rate, as loopback is.
const REMOTE: [u8; 4] = [192, 0, 2, 1];

/// The client's end.
struct Client {
    stream: DuplexStream,
    is_reset: Arc<AtomicBool>,
}

impl Client {
    async fn send(&mut self, text: &str) {
        self.stream.write_all(text.as_bytes()).await.unwrap();
    }

    async fn until(&mut self, end: &str) -> String {
        let mut text = Vec::new();
        while !text.ends_with(end.as_bytes()) {
            let byte = timeout(30 * SECOND, self.stream.read_u8()).await;
            text.push(byte.unwrap_or_else(|_| panic!("no {end:?}")).unwrap());
        }
        String::from_utf8(text).unwrap()
    }

    async fn ask(&mut self, line: &str, end: &str) -> String {
        self.send(&format!("{line}\n")).await;
        self.until(end).await
    }

    /// Reads all that comes within `time`, and says how many bytes that was.
    async fn bytes_within(&mut self, time: Duration) -> usize {
        let mut bytes = Vec::new();
        timeout(time, self.stream.read_to_end(&mut bytes)).await.unwrap_err();
        bytes.len()
    }

    /// Whether the server still holds its end.
    fn is_open(&self) -> bool {
        Arc::strong_count(&self.is_reset) > 1
    }

    fn is_reset(&self) -> bool {
        self.is_reset.load(Ordering::Relaxed)
    }
}

struct Harness {
    server: Arc<Server>,
}

impl Harness {
    fn new(flags: &str) -> Self {
        Self::with_descriptors(flags, DESCRIPTORS)
    }

    fn with_descriptors(flags: &str, descriptors: usize) -> Self {
        let config = Config::from_flags(flags.split_whitespace()).unwrap();
        let server = Server::with_descriptors(config, descriptors);
        let keeper = Arc::clone(&server);
        tokio::spawn(async move { keeper.hub.keep_time().await });
        Self { server }
    }

    /// A client at `peer`, with room for `capacity` unread bytes each way.
    fn dial(&self, peer: [u8; 4], capacity: usize) -> Client {
        let (ours, theirs) = tokio::io::duplex(capacity);
        let is_reset = Arc::<AtomicBool>::default();
        let pipe = Pipe { stream: ours, is_reset: Arc::clone(&is_reset) };
        admit(&self.server, pipe, self.server.config.limits.peer((peer, 1).into()), Plain);
        Client { stream: theirs, is_reset }
    }

    /// A client on loopback, at the first prompt.
    async fn connect(&self, capacity: usize) -> Client {
        let mut client = self.dial([127, 0, 0, 1], capacity);
        client.until("choice> ").await;
        client
    }

    /// Opens `cup` with an entrant for each of `names`. Returns them, and then the host.
    async fn fill_cup(&self, names: impl Iterator<Item = String>) -> Vec<Client> {
        let mut host = self.connect(ROOMY).await;
        host.ask("host cup", "Hosting cup").await;
        let mut clients = Vec::new();
        for name in names {
            let mut entrant = self.connect(ROOMY).await;
            entrant.ask(&format!("name {name}"), "You are ").await;
            entrant.ask("enter cup", "You are in cup.").await;
            clients.push(entrant);
        }
        clients.push(host);
        clients
    }

    fn disconnects(&self, reason: Disconnect) -> u64 {
        self.server.hub.with(|hub, _| hub.stats().disconnects(reason))
    }
}

#[tokio::test(start_paused = true)]
async fn output_from_another_task_and_from_a_deadline_wakes_a_connection() {
    let harness = Harness::new("");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(ROOMY).await);
    x.ask("1", "Nobody came").await;
    x.ask("join", "q: back).").await;
    o.ask("1", "(X).").await;
    x.until("(q to leave)> ").await;
    x.send("5\n").await;
    o.until("X plays 5.").await;
}

#[tokio::test(start_paused = true)]
async fn a_flood_lets_others_have_a_turn_after_each_line() {
    let harness = Harness::new("");
    let mut flooder = harness.connect(ROOMY).await;
    flooder.send(&"2\n5\nq\n".repeat(1_000)).await;

    // Each turn of this task shows how many moves the flood made in one turn of its own.
    let server = Arc::clone(&harness.server);
    let observer = tokio::spawn(async move {
        let mut counts = vec![0];
        while counts.last() < Some(&2_000) {
            counts.push(server.hub.with(|hub, _| hub.stats().moves));
            tokio::task::yield_now().await;
        }
        counts
    });
    let counts = observer.await.unwrap();
    let longest_turn = counts.windows(2).map(|pair| pair[1] - pair[0]).max();
    // A line makes at most two moves: its own, and the computer's.
    assert_eq!(longest_turn, Some(2));
}

#[tokio::test(start_paused = true)]
async fn lines_past_the_burst_wait_while_output_still_flows() {
    let harness = Harness::new("--exempt none --line-rate 1");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(ROOMY).await);
    x.ask("1", "q: back).").await;
    o.ask("1", "(X).").await;
    let start = Instant::now();
    o.send(&("\n".repeat(210) + "games\n")).await;
    sleep(SECOND / 2).await;

    x.send("5\n").await;
    o.until("X plays 5.").await;
    assert_eq!(start.elapsed(), SECOND / 2);
    o.until("2 online").await;
    // 212 lines and three times 64 bytes, less the burst.
    assert_eq!(start.elapsed(), 15 * SECOND);
}

fn short_name(number: u32) -> String {
    format!("bot{number}")
}

/// Sixteen letters with four marks on each, all of four bytes.
fn longest_name(number: u32) -> String {
    let letter = char::from_u32(0x2_0000 + number).unwrap();
    format!("{letter}{}", "\u{1d167}".repeat(4)).repeat(16)
}

#[tokio::test(start_paused = true)]
async fn sixty_floods_of_the_largest_standings_are_sent_under_100_mb_in_nine_seconds() {
    for name in [short_name, longest_name] {
        let harness = Harness::with_descriptors("", 1_024);
        let _cup = harness.fill_cup((0..256).map(name)).await;
        for format in ["text", "json"] {
            // Each connection has a rate of its own, so one stands for all sixty.
            let mut flooder = harness.dial(REMOTE, ROOMY);
            flooder.send(&format!("format {format}\n{}", "standings cup\n".repeat(400))).await;
            let total = 60 * flooder.bytes_within(9 * SECOND).await;
            assert!((10_000_000..=100_000_000).contains(&total), "{total} bytes of {format}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_answer_counts_as_several_lines_unless_the_client_is_exempt() {
    let harness = Harness::with_descriptors("--line-rate 1", 1_024);
    let _cup = harness.fill_cup((0..40).map(longest_name)).await;
    // Each answer is between 15 and 18 KiB, so 50 of them count as 300 lines. With `format`,
    // `games` and eleven times 64 bytes, that is 113 more than the burst.
    for (peer, wait) in [(REMOTE, 113 * SECOND), ([127, 0, 0, 1], Duration::ZERO)] {
        let mut client = harness.dial(peer, ROOMY);
        let start = Instant::now();
        client.send(&format!("format json\n{}games\n", "standings cup\n".repeat(50))).await;
        client.until("online").await;
        assert_eq!(start.elapsed(), wait);
    }
}

#[tokio::test(start_paused = true)]
async fn an_everyday_answer_counts_as_one_line() {
    for format in ["text", "json"] {
        for line in ["help", "help records", "2\n5\nq", "exam\n1\n3\n5\n7\nq"] {
            let harness = Harness::new("--line-rate 1");
            let mut client = harness.dial(REMOTE, ROOMY);
            let start = Instant::now();
            let typed = format!("format {format}\n{}games\n", format!("{line}\n").repeat(200));
            client.send(&typed).await;
            client.until("online").await;
            let counted = typed.lines().count() + (typed.len() - 1) / 64;
            assert_eq!(start.elapsed(), SECOND * u32::try_from(counted - 200).unwrap(), "{line}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn output_that_others_cause_does_not_count_as_lines() {
    let harness = Harness::with_descriptors("--line-rate 1", 1_024);
    let _cup = harness.fill_cup((0..40).map(longest_name)).await;
    let mut watcher = harness.dial(REMOTE, ROOMY);
    watcher.ask("format json\nwatch cup", "Watching").await;
    // Each arrival sends the watcher new standings, far faster than the rate would allow.
    for _ in 0..100 {
        let mut entrant = harness.connect(ROOMY).await;
        entrant.ask("enter cup", "You are in cup.").await;
        watcher.until(r#""type":"standings""#).await;
        entrant.ask("quit", "Bye.").await;
    }

    let start = Instant::now();
    watcher.ask(&("\n".repeat(150) + "games"), "online").await;
    assert_eq!(start.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn a_minute_without_progress_resets_even_as_more_is_queued() {
    let harness = Harness::new("");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(16).await);
    x.ask("join a", "q: back).").await;
    o.send("join a\n").await;
    sleep(50 * SECOND).await;
    o.until("Playing").await;

    sleep(59 * SECOND).await;
    x.ask("say hello", "> ").await;
    assert!(o.is_open());
    sleep(2 * SECOND).await;
    assert!(!o.is_open() && o.is_reset());
    assert_eq!(harness.disconnects(Disconnect::Stalled), 1);
}

#[tokio::test(start_paused = true)]
async fn only_a_silent_person_is_reset_after_the_goodbye() {
    for (capacity, typed, afterwards, is_reset) in [
        (ROOMY, "4\r\n", "", true),
        (ROOMY, "3\n4\n", "", false),
        (ROOMY, &format!("{:1$}\n4\n", 3, super::READ_SIZE - 1), "", false),
        (ROOMY, "4\n", "more", false),
        (16, "4\n", "", false),
    ] {
        let harness = Harness::new("");
        let mut client = harness.connect(capacity).await;
        client.send(typed).await;
        client.until("Bye.\r\n").await;
        client.send(afterwards).await;
        sleep(2 * SECOND).await;
        assert_eq!((client.is_open(), client.is_reset()), (false, is_reset), "{typed:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn input_after_the_goodbye_is_discarded_for_five_seconds() {
    let harness = Harness::new("");
    let mut client = harness.connect(ROOMY).await;
    client.ask("4", "Bye.\r\n").await;
    let start = Instant::now();
    while start.elapsed() < 20 * SECOND && client.stream.write_all(b"more").await.is_ok() {
        sleep(SECOND * 3 / 10).await;
    }
    assert_eq!(start.elapsed(), SECOND * 51 / 10);
}

#[tokio::test(start_paused = true)]
async fn only_so_many_sockets_linger_and_the_rest_still_get_their_line() {
    let harness = Harness::new("--max-connections 1");
    let (mut departed, mut rejected) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        let mut player = harness.connect(ROOMY).await;
        let mut latecomer = harness.dial([127, 0, 0, 1], ROOMY);
        latecomer.until("The server is full.").await;
        player.ask("4", "Bye.").await;
        departed.push(player);
        rejected.push(latecomer);
    }
    for clients in [departed, rejected] {
        assert_eq!(clients.iter().filter(|client| client.is_open()).count(), 4);
    }
}

#[tokio::test(start_paused = true)]
async fn one_address_cannot_use_up_the_closing_sockets() {
    let harness = Harness::new("");
    let mut clients = Vec::new();
    for host in [1, 1, 1, 1, 1, 2] {
        let mut client = harness.dial([192, 0, 2, host], ROOMY);
        client.ask("4", "Bye.").await;
        clients.push(client);
    }
    let open: Vec<_> = clients.iter().map(Client::is_open).collect();
    assert_eq!(open, [true, false, false, false, false, true]);
}

#[tokio::test(start_paused = true)]
async fn connecting_too_fast_delays_the_greeting_and_holds_a_place() {
    let harness = Harness::new("--max-per-address 2");
    let start = Instant::now();
    for _ in 0..128 {
        harness.dial([192, 0, 2, 1], ROOMY).ask("4", "Bye.").await;
    }
    let [mut first, mut second, mut third] = [(); 3].map(|()| harness.dial([192, 0, 2, 1], ROOMY));
    third.until("Too many connections").await;
    harness.dial([192, 0, 2, 2], ROOMY).until("guest129").await;
    assert_eq!(start.elapsed(), Duration::ZERO);

    first.until("guest130").await;
    assert_eq!(start.elapsed(), SECOND / 5);
    second.until("guest131").await;
    assert_eq!(start.elapsed(), SECOND * 2 / 5);
}

#[tokio::test(start_paused = true)]
async fn a_block_goes_by_address_too_unless_that_is_shared_or_exempt() {
    for (flags, pests_host, is_kept_away) in [
        ("", 2, true),
        ("", 1, false),
        ("--exempt 192.0.2.2", 2, false),
        ("--max-per-address 0", 2, false),
    ] {
        let harness = Harness::new(flags);
        let mut ada = harness.dial([192, 0, 2, 1], ROOMY);
        ada.ask("1", "q: back).").await;
        harness.dial([192, 0, 2, pests_host], ROOMY).ask("1\nquit", "Bye.").await;
        // In this order the pest is gone before the block, and comes back as another guest.
        ada.ask("block\njoin", "q: back).").await;
        let answer = harness.dial([192, 0, 2, pests_host], ROOMY).ask("1", "Waiting").await;
        assert_eq!(!answer.contains("Playing"), is_kept_away, "{flags} {pests_host}");
    }
}

/// Advancing the clock, unlike sleeping, lets no task run meanwhile.
#[tokio::test(start_paused = true)]
async fn a_pause_of_the_server_costs_nobody_their_time() {
    let harness = Harness::new("--turn-time 12s --idle-time 20s --resume-time 20s");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(ROOMY).await);
    x.ask("1", "q: back).").await;
    o.ask("1", "(X).").await;
    drop(o);
    x.until("Holding the game").await;

    tokio::time::advance(3_600 * SECOND).await;
    let start = Instant::now();
    x.until("ran out of time").await;
    assert_eq!(start.elapsed(), 12 * SECOND);
}
