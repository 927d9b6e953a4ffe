//! The connection loop over in-memory streams, in paused time.

mod addresses;
mod closing;
mod line_rate;
mod scheduling;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, sleep, timeout};

use crate::config::Config;
use crate::hub::Disconnect;
use crate::net::Server;
use crate::net::listener::{TcpAcceptor, admit};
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
        tokio::spawn(async move { keeper.hub.run_timers().await });
        Self { server }
    }

    /// A client at `peer`, with room for `capacity` unread bytes each way.
    fn dial(&self, peer: [u8; 4], capacity: usize) -> Client {
        let (ours, theirs) = tokio::io::duplex(capacity);
        let is_reset = Arc::<AtomicBool>::default();
        let pipe = Pipe { stream: ours, is_reset: Arc::clone(&is_reset) };
        admit(&self.server, pipe, self.server.config.limits.peer((peer, 1).into()), TcpAcceptor);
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
