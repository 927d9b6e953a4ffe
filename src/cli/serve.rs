//! `tictactoe serve`: binds, announces itself, and runs until a signal.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use super::flags::ServeFlags;
use super::{Failure, logging};
use crate::net::{self, Server};

const DEFAULT_PORT: u16 = 3333;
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
    let shutdown = CancellationToken::new();
    let second_signal = watch_signals(shutdown.clone())?;
    announce(&listener, metrics.as_ref())?;

    if let Some(metrics) = metrics {
        tokio::spawn(net::metrics::serve(Arc::clone(&server), metrics));
    }
    tokio::select! {
        () = server.run(listener, shutdown.cancelled()) => {}
        () = second_signal => {}
    }
    let _ = timeout(LAST_WRITE, server.closed()).await;
    info!("stopped");
    Ok(())
}

fn bind(address: SocketAddr, flag: &'static str) -> Result<TcpListener, Failure> {
    net::listen(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Failure::PortInUse(address, flag),
        _ => Failure::Listen(address, error),
    })
}

/// Both IP versions, or IPv4 alone on a machine that has no IPv6.
fn bind_everywhere() -> Result<TcpListener, Failure> {
    match bind((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(), "--listen") {
        Err(Failure::Listen(..)) => bind((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(), "--listen"),
        result => result,
    }
}

/// A future that cancels `shutdown` at the first signal and resolves at the second.
fn watch_signals(shutdown: CancellationToken) -> io::Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut next_signal = async move || {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    };
    Ok(async move {
        next_signal().await;
        warn!("signal received; a second one stops the server at once");
        shutdown.cancel();
        next_signal().await;
    })
}

fn announce(listener: &TcpListener, metrics: Option<&TcpListener>) -> io::Result<()> {
    let address = listener.local_addr()?;
    let host = if address.ip().is_unspecified() {
        gethostname::gethostname().to_string_lossy().into_owned()
    } else {
        address.ip().to_string()
    };
    let mut lines = vec![
        format!("Listening on {address}"),
        format!("To play, run: nc {host} {}", address.port()),
    ];
    if let Some(metrics) = metrics {
        lines.push(format!("Metrics on http://{}/metrics", metrics.local_addr()?));
    }
    // A closed stdout is no reason not to serve.
    let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
    Ok(())
}
