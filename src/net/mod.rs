//! This module connects the hub to the network, using tokio.
//!
//! `listener.rs` accepts clients, and each client gets a task that runs the loop in `connection/`.
//! The tasks reach the hub through the lock in `shared.rs`, and the hub's answers come back to each
//! of them through its `outbox.rs`. SSH and the web are two more transports under that same loop.
//!
//! [`Server`] holds what all of those tasks share.

pub mod admin;
mod admission;
mod clock;
mod codec;
mod connection;
mod http_tasks;
mod listener;
mod metered;
pub mod metrics;
mod outbox;
#[cfg(test)]
mod pipe;
mod proxy;
mod shared;
#[cfg(feature = "ssh")]
pub mod ssh;
mod store;
mod tcp;
mod throttle;
mod transport;
#[cfg(feature = "web")]
pub mod web;

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Once};
use std::time::Instant;

use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use crate::config::Config;
use crate::game::computer;
use crate::hub::Hub;
use admission::Admission;
use listener::TcpAcceptor;
use shared::SharedHub;
pub use tcp::listen;
use throttle::Throttle;

/// Serves games on `listener` until `shutdown` resolves and the running games are over.
///
/// It raises the process's open-file limit as far as it may, and logs through `tracing`.
/// Dropping the future ends every game at once; the connections say goodbye and close.
///
/// ```
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
/// let config = tictactoe::Config::from_flags(["--wait", "5s"])?;
/// let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
/// let server = tokio::spawn(tictactoe::serve(listener, config, async {
///     stopped.await.ok();
/// }));
///
/// drop(stop);
/// server.await?;
/// # Ok(())
/// # }
/// ```
pub async fn serve(listener: TcpListener, config: Config, shutdown: impl Future<Output = ()>) {
    let server = Server::new(config);
    let _stop = StopOnDrop(&server);
    server.accept_until(listener, shutdown).await;
    server.start_draining();
    server.drain().await;
}

/// What the listener and all the connections share.
pub struct Server {
    config: Config,
    hub: SharedHub,
    admission: Admission,
    tasks: TaskTracker,
    shutdown: CancellationToken,
    store_errors: AtomicU64,
    rejections: Throttle,
    bad_headers: Throttle,
    /// Warns of a proxy that `--forwarded-for` does not list.
    stray_forwarder: Once,
    /// Warns of a proxy that does not pass a WebSocket on.
    lost_upgrade: Once,
}

impl Server {
    pub fn new(config: Config) -> Arc<Self> {
        Self::with_descriptors(config, admission::raise_open_file_limit())
    }

    fn with_descriptors(config: Config, descriptors: usize) -> Arc<Self> {
        computer::prepare();
        Arc::new(Self {
            hub: SharedHub::new(&config),
            admission: Admission::new(&config, descriptors),
            tasks: TaskTracker::new(),
            shutdown: CancellationToken::new(),
            store_errors: AtomicU64::new(0),
            rejections: Throttle::new(),
            bad_headers: Throttle::new(),
            stray_forwarder: Once::new(),
            lost_upgrade: Once::new(),
            config,
        })
    }

    /// Accepts players and runs the hub's timers until `shutdown` resolves, and then closes the port.
    pub async fn accept_until(
        self: &Arc<Self>,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) {
        // Cancelling the accept loop loses no connection that it has taken.
        tokio::select! {
            () = listener::accept_players(self, listener, TcpAcceptor) => {}
            () = self.hub.run_timers() => {}
            () = shutdown => {}
        }
    }

    /// Serves the games that [`Server::start_draining`] left running, to their end.
    pub async fn drain(&self) {
        tokio::select! {
            () = self.closed() => {}
            () = self.hub.run_timers() => {}
        }
    }

    /// Ends every game and session at once.
    pub fn stop(&self) {
        self.shutdown.cancel();
        self.hub.with(Hub::handle_stop);
    }

    /// Waits until every connection has closed.
    pub async fn closed(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }

    /// Sends away everyone who is not in a game.
    pub fn start_draining(&self) {
        self.shutdown.cancel();
        self.hub.with(Hub::handle_shutdown);
        let players = self.hub.with(|hub, _| hub.gauges().connections);
        if let (1.., Some(at_most)) = (players, self.config.timing.drain) {
            warn!(players, ?at_most, "shutting down: waiting for running games to finish");
        } else {
            info!("shutting down");
        }
    }
}

/// Closes every session, so that no connection outlives the future that serves it.
struct StopOnDrop<'a>(&'a Server);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// The runtime's clock, which a test can pause.
fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}
