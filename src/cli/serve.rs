//! `tictactoe serve`: binds, announces itself, and runs until a signal.

use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::info;

use super::announce::Announcement;
use super::bind::{bind, bind_everywhere};
use super::flags::ServeFlags;
use super::signals::Signals;
use super::{Failure, logging};
use crate::net::{self, Server};

/// After a second signal, how long the connections get to write their goodbyes.
const LAST_WRITE: Duration = Duration::from_millis(100);

pub fn run(flags: ServeFlags) -> Result<(), Failure> {
    // More threads saved no CPU and made the slowest moves slower; see docs/performance.md.
    let runtime = tokio::runtime::Builder::new_current_thread()
        // Finishing all that a few sockets wake, before taking more, sends each move on while
        // it is still in the cache: worth 0.1 of the floor from 2,000 players up.
        .max_io_events_per_tick(64)
        .event_interval(256)
        .enable_all()
        .build()?;
    runtime.block_on(serve(flags))
}

async fn serve(flags: ServeFlags) -> Result<(), Failure> {
    let listener =
        flags.listen.map_or_else(bind_everywhere, |address| bind(address, "--listen"))?;
    let metrics = flags.metrics.map(|address| bind(address, "--metrics")).transpose()?;
    let _log = logging::start(flags.log_format)?;
    let server = Server::new(flags.config.into_config());

    // Whoever reads the announcement may signal at once, so the handlers come first.
    let signals = Signals::catch()?;
    let announcement = Announcement {
        players: listener.local_addr()?,
        metrics: metrics.as_ref().map(TcpListener::local_addr).transpose()?,
    };
    announcement.print();

    let shutdown = CancellationToken::new();
    // The drain starts when this ends, so by then a new server can have every port.
    let until_first_signal = async {
        if let Some(metrics) = metrics {
            shutdown.run_until_cancelled(net::metrics::serve(Arc::clone(&server), metrics)).await;
        }
        shutdown.cancelled().await;
    };
    tokio::select! {
        () = server.run(listener, until_first_signal) => {}
        () = signals.watch(&shutdown) => {}
    }
    let _ = timeout(LAST_WRITE, server.closed()).await;
    info!("stopped");
    Ok(())
}
