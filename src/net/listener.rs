//! The accept loop, which outlasts any error.

use std::io::{self, ErrorKind};
use std::mem;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::sleep;
use tracing::warn;

use super::connection;
use super::tcp::Tcp;
use super::transport::Transport;
use super::{Server, now};
use crate::rate::{Bucket, Rate};

/// Out of descriptors, `accept` fails at once; without a pause the loop would spin.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub async fn accept_players(server: &Arc<Server>, listener: TcpListener) {
    let (mut errors, mut rejections) = (Throttle::new(), Throttle::new());
    loop {
        let (stream, peer) = accept(|| listener.accept(), &mut errors).await;
        // On a dual-stack listener, IPv4 peers arrive dressed as IPv6.
        let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
        admit(server, Tcp::new(stream), peer, &mut rejections);
    }
}

pub fn admit(
    server: &Arc<Server>,
    stream: impl Transport,
    peer: SocketAddr,
    rejections: &mut Throttle,
) {
    match server.admission.players.try_acquire(peer.ip()) {
        Ok(permit) => match server.admission.delay_for(peer.ip()) {
            None => connection::spawn(server, stream, peer, permit),
            Some(delay) => {
                let shared = Arc::clone(server);
                server.tasks.spawn(async move {
                    shared.shutdown.run_until_cancelled(sleep(delay)).await;
                    connection::spawn(&shared, stream, peer, permit);
                });
            }
        },
        Err(rejection) => {
            if let Some(unlogged) = rejections.allow() {
                warn!(%peer, reason = %<&str>::from(rejection), unlogged, "refused");
            }
            connection::reject(server, stream, peer.ip(), rejection);
        }
    }
}

/// The next connection, however many tries that takes.
pub async fn accept<T, F>(mut try_accept: impl FnMut() -> F, errors: &mut Throttle) -> T
where
    F: Future<Output = io::Result<T>>,
{
    loop {
        match try_accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if let Some(unlogged) = errors.allow() {
                    warn!(%error, unlogged, "cannot accept a connection");
                }
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

/// Keeps a warning that outsiders can cause from flooding the log.
pub struct Throttle {
    bucket: Bucket,
    unlogged: u64,
}

impl Throttle {
    const RATE: Rate = Rate { interval: Duration::from_secs(10), burst: 5 };

    pub fn new() -> Self {
        Self { bucket: Bucket::full(now()), unlogged: 0 }
    }

    /// If this one may be logged, how many were left out since the last.
    fn allow(&mut self) -> Option<u64> {
        if self.bucket.try_take(Self::RATE, now()) {
            return Some(mem::take(&mut self.unlogged));
        }
        self.unlogged += 1;
        None
    }
}

#[tokio::test(start_paused = true)]
async fn accepting_pauses_after_an_error_and_then_goes_on() {
    let failures = std::iter::repeat_with(|| Err(io::Error::other("too many open files")));
    let mut tries = failures.take(10).chain([Ok("connection")]);
    let start = now();
    let accepted = accept(|| std::future::ready(tries.next().unwrap()), &mut Throttle::new()).await;
    assert_eq!((accepted, now() - start), ("connection", Duration::from_secs(1)));
}
