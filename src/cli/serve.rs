//! This is `tictactoe serve`, from start-up to shutdown.
//!
//! It opens the store and the ports, makes the [`Server`], and prints how to reach it. It then runs
//! one accept loop for each port until a signal comes. After that it saves for the last time, and
//! lets the running games finish.

use std::future::pending;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::timeout;
use tracing::{info, warn};

use super::announce::{Announcement, WebAnnouncement};
use super::bind::{USUAL_ADDRESS, bind};
use super::flags::ServeFlags;
use super::ssh::SshPort;
use super::{Failure, addresses, logging, web};
use crate::config::{Config, Web};
use crate::net::{self, Server};
use crate::store::{Store, Writer};
use crate::util::system::{AdminListener, Signals, survive_file_size_limit};

/// After a second signal, how long the connections get to write their goodbyes.
const LAST_WRITE: Duration = Duration::from_millis(100);

pub fn run(flags: ServeFlags) -> Result<(), Failure> {
    // Every move takes the hub's one lock, so more threads would only wait for each other.
    let runtime = tokio::runtime::Builder::new_current_thread()
        // These two make tokio take a few ready sockets at a time, and run all the tasks that
        // they wake before it takes more. A move then reaches the opponent without waiting for
        // everyone else's lines to be read.
        .max_io_events_per_tick(64)
        .event_interval(256)
        .enable_all()
        .build()?;
    runtime.block_on(serve(flags))
}

async fn serve(flags: ServeFlags) -> Result<(), Failure> {
    let _log = logging::start(flags.log_format)?;
    survive_file_size_limit()?;
    // The store is opened first, because that waits for any server that is still stopping. By
    // the time such a server lets go of the directory, its ports are free too.
    let keep_games = NonZero::new(flags.keep_games);
    let store = flags.data.as_deref().map(|dir| Store::open(dir, keep_games)).transpose()?;
    let listener = bind(flags.listen.unwrap_or(USUAL_ADDRESS), "--listen")?;
    let web_port = flags.web.map(|address| bind(address, "--web")).transpose()?;
    let metrics = flags.metrics.map(|address| bind(address, "--metrics")).transpose()?;
    let ssh = flags.ssh.zip(flags.data.as_deref());
    let ssh = ssh.map(|(address, dir)| SshPort::open(address, dir)).transpose()?;
    let admin = flags.data.as_deref().map(AdminListener::bind).and_then(|bound| {
        bound.inspect_err(|error| warn!(%error, "running without an admin socket")).ok()
    });

    let proxies = flags.proxy_protocol.into_iter().flat_map(|networks| networks.0).collect();
    let ssh_announcement = ssh.as_ref().map(SshPort::announcement).transpose()?;
    let ssh_port = ssh_announcement.as_ref().map(|ssh| ssh.address.port());
    let web_address = web_port.as_ref().map(TcpListener::local_addr).transpose()?;
    let forwarders = flags.forwarded_for.into_iter().flat_map(|networks| networks.0).collect();
    let web = web_address.map(|bound| Web {
        port: bound.port(),
        nearby: addresses::nearby(bound, &addresses::own()).into(),
        forwarders,
    });
    let config = Config { web, proxies, ..flags.config.into_config(ssh_port) };
    let has_public_address = config.public_ssh.is_some() || config.public_web.is_some();
    let web_announcement =
        web_address.zip(config.web.as_ref()).map(|(address, web)| WebAnnouncement {
            address,
            url: config.public_web.as_ref().unwrap_or(&web.nearby).to_string(),
        });
    let server = Server::new(config);
    let is_store_new = store.as_ref().is_some_and(|(store, _)| store.is_new());
    let writer = store.map(|(store, saved)| {
        server.load(saved);
        Writer::start(store, Arc::clone(&server))
    });
    let writer = writer.transpose()?;
    let admin = admin.zip(writer.as_ref().map(Writer::handle));

    // Whoever reads the announcement may signal at once, so the handlers come first.
    let mut signals = Signals::catch()?;
    let announcement = Announcement {
        players: listener.local_addr()?,
        metrics: metrics.as_ref().map(TcpListener::local_addr).transpose()?,
        data: flags.data,
        is_store_new,
        has_public_address,
        ssh: ssh_announcement,
        web: web_announcement,
    };
    announcement.print();

    // The first branch also runs the hub's timers. Only it ever ends, and that drops the others.
    tokio::select! {
        () = server.accept_until(listener, signals.first()) => {}
        () = if_any(ssh.map(|port| port.serve(&server))) => {}
        () = if_any(web_port.map(|port| web::serve(&server, port))) => {}
        () = if_any(metrics.map(|port| net::metrics::serve(Arc::clone(&server), port))) => {}
        () = if_any(admin.map(|(socket, store)| net::admin::serve(&server, socket, store))) => {}
    }
    warn!("signal received; a second one stops the server at once");
    shut_down(&server, writer, signals).await
}

/// Runs a listener that is there only if it was asked for. Dropping this closes it.
async fn if_any(listening: Option<impl Future<Output = ()>>) {
    match listening {
        Some(listening) => listening.await,
        None => pending().await,
    }
}

async fn shut_down(
    server: &Server,
    writer: Option<Writer>,
    mut signals: Signals,
) -> Result<(), Failure> {
    // This blocks the runtime's only thread on purpose. With no await from here to the drain,
    // nobody can move in a game that has been saved for the last time.
    let last_save = writer.map(Writer::finish);
    if let Some(result) = &last_save {
        server.end_saving(result.is_ok());
    }
    server.start_draining();

    tokio::select! {
        () = server.drain() => {}
        () = signals.second() => {}
    }
    server.stop();
    let _ = timeout(LAST_WRITE, server.closed()).await;
    info!("stopped");
    Ok(last_save.unwrap_or(Ok(()))?)
}
