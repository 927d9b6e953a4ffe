//! Drives the hub for many players over TCP.

mod closing;
mod codec;
mod connection;
mod limits;
mod link;
mod listener;
pub mod metrics;
mod opening;
mod reading;
mod socket;
mod switchboard;
mod telnet;

use std::sync::Arc;
use std::time::Instant;

use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use crate::computer;
use crate::config::{Config, Limits};
use crate::hub::Hub;
use limits::{Descriptors, Gate};
pub use socket::listen;
use switchboard::Switchboard;

/// Serves games on `listener` until `shutdown` resolves and the running games are over.
///
/// It raises the process's open-file limit as far as it may, and logs through `tracing`.
/// Stop it through `shutdown`: dropping the future leaves its connections open.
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
    Server::new(config).run(listener, shutdown).await;
}

/// What the listener and all the connections share.
pub struct Server {
    switchboard: Switchboard,
    limits: Limits,
    drain: std::time::Duration,
    /// Allowances for lingering sockets: two, so that a flood of refusals cannot spoil a
    /// player's goodbye.
    refused: Arc<Semaphore>,
    departed: Semaphore,
    tasks: TaskTracker,
    shutdown: CancellationToken,
}

impl Server {
    pub fn new(config: Config) -> Arc<Self> {
        let (limits, drain) = (config.limits.clone(), config.timing.drain.unwrap_or_default());
        computer::prepare();
        let descriptors = Descriptors::claim();
        let gate = Gate::new(limits.clone(), descriptors.for_players);
        Arc::new(Self {
            switchboard: Switchboard::new(config.program, Hub::new(config, now()), gate),
            drain,
            limits,
            refused: Arc::new(Semaphore::new(descriptors.per_allowance)),
            departed: Semaphore::new(descriptors.per_allowance),
            tasks: TaskTracker::new(),
            shutdown: CancellationToken::new(),
        })
    }

    pub async fn run(self: &Arc<Self>, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        let accept_then_drain = async {
            tokio::select! {
                () = listener::accept_forever(self, listener) => {}
                () = shutdown => {}
            }
            self.drain().await;
        };
        tokio::select! {
            () = accept_then_drain => {}
            () = self.switchboard.keep_time() => {}
        }
    }

    /// Says goodbye to everyone now, for a process that is about to exit.
    pub fn stop(&self) {
        self.switchboard.dispatch(Hub::handle_stop);
    }

    async fn drain(&self) {
        self.shutdown.cancel();
        let (players, at_most) = self.switchboard.dispatch(|hub, now| {
            hub.handle_shutdown(now);
            (hub.census().connections, self.drain)
        });
        if players == 0 {
            info!("shutting down");
        } else {
            warn!(players, ?at_most, "shutting down: waiting for running games to finish");
        }
        self.tasks.close();
        self.tasks.wait().await;
    }
}

/// The runtime's clock, which a test can pause.
fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}
