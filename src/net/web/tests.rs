//! The limits of the web port, over in-memory streams and in paused time.

use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::io::DuplexStream;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

use super::*;
use crate::config::Config;
use crate::hub::Disconnect;
use crate::net::pipe::Pipe;
use crate::protocol::Name;

const SECOND: Duration = Duration::from_secs(1);
const ROOMY: usize = 1 << 20;
/// Masked with zeros, as a client's frames must be masked.
const PING: &[u8] = b"\x89\x80\0\0\0\0";
const FIRST_FRAGMENT: &[u8] = b"\x01\x80\0\0\0\0";
const EMPTY_FRAGMENT: &[u8] = b"\x00\x80\0\0\0\0";
const LAST_FRAGMENT: &[u8] = b"\x80\x85\0\0\0\0games";

struct Harness {
    server: Arc<Server>,
    is_reset: Arc<AtomicBool>,
}

struct Client(WebSocketStream<DuplexStream>);

impl Harness {
    fn new(flags: &str) -> Self {
        let server = Server::new(Config::from_flags(flags.split_whitespace()).unwrap());
        let keeper = Arc::clone(&server);
        tokio::spawn(async move { keeper.hub.run_timers().await });
        Self { server, is_reset: Arc::default() }
    }

    /// From an address that is not exempt, and at the menu.
    async fn connect(&self, capacity: usize) -> Client {
        let (ours, theirs) = tokio::io::duplex(capacity);
        let pipe = Pipe { stream: ours, is_reset: Arc::clone(&self.is_reset) };
        let peer = self.server.config.limits.peer(([192, 0, 2, 1], 1).into());
        tokio::spawn(serve_request(Arc::clone(&self.server), pipe, peer));
        let mut client = Client(client_async("ws://host/ws", theirs).await.unwrap().0);
        client.until("menu").await;
        client
    }

    fn disconnects(&self, reason: Disconnect) -> u64 {
        self.server.hub.with(|hub, _| hub.stats().disconnects(reason))
    }
}

impl Client {
    /// Answers pings meanwhile.
    async fn until(&mut self, kind: &str) -> Value {
        loop {
            let message = timeout(3_600 * SECOND, self.0.next()).await.expect(kind).expect(kind);
            if let Message::Text(text) = message.unwrap() {
                let object: Value = serde_json::from_str(&text).unwrap();
                if object["type"] == kind {
                    return object;
                }
            }
        }
    }

    async fn ask(&mut self, line: &str, kind: &str) -> Value {
        self.0.send(Message::text(line)).await.unwrap();
        self.until(kind).await
    }
}

#[tokio::test(start_paused = true)]
async fn a_silent_client_is_pinged_twice_and_cut_off_after_a_minute() {
    let harness = Harness::new("");
    let (mut ada, mut bob) = (harness.connect(ROOMY).await, harness.connect(ROOMY).await);
    ada.ask("join lunch", "ok").await;
    bob.ask("join lunch", "ok").await;
    let (start, mut ping) = (Instant::now(), [0; 2]);
    let watch_bob = async {
        for seconds in [25, 50] {
            bob.0.get_mut().read_exact(&mut ping).await.unwrap();
            assert_eq!((ping, start.elapsed().as_secs()), ([0x89, 0], seconds));
        }
    };
    let watch_ada = async {
        ada.until("turn").await;
        ada.until("info").await
    };
    let ((), news) = tokio::join!(watch_bob, watch_ada);
    assert_eq!(
        news["text"],
        "guest2 lost the connection. Holding the game for 10 minutes (q to leave)."
    );
    assert_eq!((start.elapsed().as_secs(), harness.disconnects(Disconnect::Lost)), (60, 1));
}

#[tokio::test(start_paused = true)]
async fn neither_a_pong_nor_the_page_s_empty_message_puts_off_the_idle_limit() {
    let harness = Harness::new("--idle-time 3m");
    let mut page = harness.connect(ROOMY).await;
    page.ask("screen on", "view").await;
    let start = Instant::now();
    sleep(20 * SECOND).await;
    page.ask("", "ok").await;
    assert_eq!(page.until("bye").await["text"], "Closing: idle for 3 minutes.");
    assert_eq!(start.elapsed().as_secs(), 180);
}

#[tokio::test(start_paused = true)]
async fn pings_and_empty_fragments_are_held_to_the_line_rate() {
    for (flood, least_seconds) in [(PING.repeat(400), 9), (EMPTY_FRAGMENT.repeat(5_000), 12)] {
        for (flags, is_held) in [("", true), ("--exempt 192.0.2.1", false)] {
            let harness = Harness::new(flags);
            let (mut client, start) = (harness.connect(ROOMY).await, Instant::now());
            client
                .0
                .get_mut()
                .write_all(&[FIRST_FRAGMENT, &flood, LAST_FRAGMENT].concat())
                .await
                .unwrap();
            client.until("games").await;
            assert_eq!(
                start.elapsed().as_secs() >= least_seconds,
                is_held,
                "{:?}",
                start.elapsed()
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_reset_after_a_minute() {
    let harness = Harness::new("");
    let mut client = harness.connect(256).await;
    client.0.send(Message::text("help")).await.unwrap();
    sleep(59 * SECOND).await;
    assert!(!harness.is_reset.load(Ordering::Relaxed));
    sleep(2 * SECOND).await;
    assert!(
        harness.is_reset.load(Ordering::Relaxed) && harness.disconnects(Disconnect::Stalled) == 1
    );
}

#[tokio::test(start_paused = true)]
async fn a_page_that_is_behind_gets_the_latest_view_and_no_backlog() {
    let harness = Harness::new("");
    let (mut ada, mut slow) = (harness.connect(ROOMY).await, harness.connect(256).await);
    ada.ask("join lunch", "ok").await;
    slow.ask("screen on", "view").await;
    slow.ask("join lunch", "view").await;
    for _ in 0..40 {
        ada.ask("say hello", "ok").await;
        sleep(SECOND).await;
    }
    ada.ask("move 5", "ok").await;
    let mut views = 1;
    while slow.until("view").await["position"]["board"] != "....X...." {
        views += 1;
    }
    assert!(views <= 4, "{views}");
}

impl Client {
    /// Sends `line`, and returns the views that came before its `ok`.
    async fn views_before_ok(&mut self, line: &str) -> Vec<String> {
        self.0.send(Message::text(line)).await.unwrap();
        let mut views = Vec::new();
        loop {
            let text = self.0.next().await.unwrap().unwrap().to_string();
            if text == json::OK.trim_end() {
                return views;
            }
            views.extend(text.starts_with(r#"{"type":"view""#).then_some(text));
        }
    }

    async fn flood(&mut self, lines: [&str; 2], time: Duration) -> Vec<String> {
        let (end, mut views) = (Instant::now() + time, Vec::new());
        for line in lines.into_iter().cycle().take_while(|_| Instant::now() < end) {
            views.extend(self.views_before_ok(line).await);
        }
        views
    }
}

#[tokio::test(start_paused = true)]
async fn a_view_is_paid_for_and_a_game_that_has_ended_leaves_it() {
    let harness = Harness::new("--turn-time 0 --idle-time 0");
    let mut players = Vec::new();
    for number in 0..40 {
        let mut player = harness.connect(ROOMY).await;
        player.ask(&format!("name {}", Name::longest(number)), "ok").await;
        player.ask("join", "ok").await;
        players.push(player);
    }
    let mut page = harness.connect(ROOMY).await;
    page.ask("screen on", "view").await;
    assert!(page.ask("games", "view").await.to_string().len() > 20_000);

    // The burst and nine seconds allow 380 lines of 3 KiB.
    let views = page.flood(["level easy", "level hard"], 9 * SECOND).await;
    assert!(views.concat().len() < 380 * 3 * 1024, "{} views", views.len());

    for player in players.iter_mut().step_by(2) {
        player.ask("q", "ok").await;
    }
    page.ask("level medium", "ok").await;
    assert!(page.until("view").await.to_string().contains("No games between strangers"));
}

#[tokio::test(start_paused = true)]
async fn turning_the_screen_off_and_on_brings_no_fresh_allowance() {
    let harness = Harness::new(&format!("--public-web https://example.org/{}/", "a".repeat(170)));
    let mut page = harness.connect(ROOMY).await;
    page.ask(&format!("join {}", "語".repeat(16)), "ok").await;
    let views = page.flood(["screen on", "screen off"], 9 * SECOND).await;
    assert!(views.iter().all(|view| view.contains(r#""qr_code":["#)));
    assert!((1..40).contains(&views.len()), "{} QR codes", views.len());
}

#[tokio::test(start_paused = true)]
async fn views_that_others_cause_are_spaced_out_and_do_not_slow_a_page_s_lines() {
    let harness = Harness::new("--line-rate 1");
    let mut pair = [harness.connect(ROOMY).await, harness.connect(ROOMY).await];
    for player in &mut pair {
        player.ask("join lunch", "ok").await;
    }
    let mut watcher = harness.connect(ROOMY).await;
    watcher.ask("screen on", "view").await;
    watcher.ask("watch lunch", "view").await;
    let start = Instant::now();
    for _ in 0..50 {
        pair[0].ask("move 5", "ok").await;
        pair[1].ask("resign", "ok").await;
        for player in &mut pair {
            player.ask("r", "ok").await;
        }
        pair.reverse();
    }
    let mut views = 0;
    for _ in 0..50 {
        views += watcher.views_before_ok("score").await.len();
    }
    assert_eq!(start.elapsed(), Duration::ZERO);
    assert!((50..100).contains(&views), "{views}");
    assert_eq!(
        watcher.until("view").await["frame"]["game"]["tally"],
        "guest1 25, guest2 25, draws 0"
    );
}

#[tokio::test(start_paused = true)]
async fn after_a_silent_death_or_the_idle_limit_a_page_is_away_for_ten_minutes() {
    // The server gives a silent socket up after a minute.
    for (flags, noticed, held) in
        [("", 60, 600), ("--idle-time 30s", 30, 600), ("--resume-time 1h", 60, 3_600)]
    {
        for (margin, answer) in [(-1, "ok"), (1, "error")] {
            let harness = Harness::new(flags);
            let mut ghost = harness.connect(ROOMY).await;
            let code = ghost.ask("screen on", "view").await["frame"]["code"].clone();
            ghost.ask("2", "ok").await;
            sleep(SECOND * u32::try_from(noticed + held + margin).unwrap()).await;
            assert_eq!(harness.server.hub.with(|hub, _| hub.gauges().held_seats), 0);
            let resume = format!("resume {}", code.as_str().unwrap());
            harness.connect(ROOMY).await.ask(&resume, answer).await;
        }
    }
}
