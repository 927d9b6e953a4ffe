//! The accept loop, which outlasts any error.

use std::io::ErrorKind;
use std::mem;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tracing::{debug, warn};

use super::link::Link;
use super::{Server, closing, connection, now, socket};
use crate::rate::{Bucket, Rate};

/// Out of descriptors, `accept` fails at once; without a pause the loop would spin.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub async fn accept_forever(server: &Arc<Server>, listener: TcpListener) {
    let mut refusals = Throttle::new();
    let mut errors = Throttle::new();
    loop {
        let (stream, peer) = accept(&listener, &mut errors).await;
        if let Err(error) = socket::configure(&stream) {
            debug!(%peer, %error, "cannot set socket options");
        }
        let link = Arc::new(Link::new(stream, peer));
        match server.switchboard.admit(&link) {
            Ok(player) => connection::spawn(server, link, player),
            Err(reason) => {
                if let Some(unlogged) = refusals.allow() {
                    warn!(peer = %link.peer(), reason = <&str>::from(reason), unlogged, "refused");
                }
                closing::refuse(server, link, reason);
            }
        }
    }
}

/// The next connection, however many tries that takes.
pub async fn accept(listener: &TcpListener, errors: &mut Throttle) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if let Some(unlogged) = errors.allow() {
                    warn!(%error, unlogged, "cannot accept a connection");
                }
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

/// Keeps a warning that outsiders can cause from flooding the log.
pub struct Throttle {
    pace: Bucket,
    unlogged: u64,
}

impl Throttle {
    const RATE: Rate = Rate { interval: Duration::from_secs(10), burst: 5 };

    pub fn new() -> Self {
        Self { pace: Bucket::full(now()), unlogged: 0 }
    }

    /// If this one may be logged, how many were left out since the last.
    fn allow(&mut self) -> Option<u64> {
        if self.pace.try_take(Self::RATE, now()) {
            return Some(mem::take(&mut self.unlogged));
        }
        self.unlogged += 1;
        None
    }
}
