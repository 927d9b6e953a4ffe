//! This is the accept loop, where every client's path begins.
//!
//! Each new socket is checked against the bans and the connection limits. It is then handed to its
//! port's [`Acceptor`], which either starts a connection or says why it cannot. An error from
//! `accept` never ends the loop, because most such errors pass.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::sleep;
use tracing::warn;

use super::admission::Permit;
use super::tcp::Tcp;
use super::throttle::Throttle;
use super::transport::Transport;
use super::{Server, connection, proxy};
use crate::config::Peer;
use crate::hub::Disconnect;
use crate::protocol::{Rejection, TransportKind};

/// Out of descriptors, `accept` fails at once; without a pause the loop would spin.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// What a port does with the connections that are let in, and with those that are not.
pub trait Acceptor<T>: Clone + Send + 'static {
    const TRANSPORT: TransportKind;

    fn serve(&self, server: &Arc<Server>, stream: T, peer: Peer, permit: Permit);
    fn reject(&self, server: &Arc<Server>, stream: T, peer: Peer, rejection: Rejection);
}

/// Accepts clients who speak the game's own protocol, with nothing in between.
#[derive(Clone)]
pub struct TcpAcceptor;

impl<T: Transport> Acceptor<T> for TcpAcceptor {
    const TRANSPORT: TransportKind = TransportKind::Tcp;

    fn serve(&self, server: &Arc<Server>, stream: T, peer: Peer, permit: Permit) {
        connection::spawn(server, stream, peer, permit);
    }

    fn reject(&self, server: &Arc<Server>, stream: T, peer: Peer, rejection: Rejection) {
        connection::reject(server, stream, peer, rejection);
    }
}

/// Accepts clients on one port until it is dropped.
pub async fn accept_players<E: Acceptor<Tcp>>(
    server: &Arc<Server>,
    listener: TcpListener,
    acceptor: E,
) {
    let errors = Throttle::new();
    loop {
        let (stream, peer) = accept(|| listener.accept(), &errors).await;
        let (stream, peer) = (Tcp::new(stream, E::TRANSPORT), server.config.limits.peer(peer));
        if server.config.proxies.iter().any(|network| network.contains(&peer.ip)) {
            admit_behind_proxy(server, stream, peer, acceptor.clone());
        } else {
            admit(server, stream, peer, acceptor.clone());
        }
    }
}

/// Lets a connection in, at once or when its address's turn comes, or turns it away.
pub fn admit<T: Send + 'static>(
    server: &Arc<Server>,
    stream: T,
    peer: Peer,
    acceptor: impl Acceptor<T>,
) {
    let is_banned = server.hub.with(|hub, _| hub.is_banned(peer.ip));
    let permit =
        if is_banned { Err(Rejection::Banned) } else { server.admission.players.try_acquire(peer) };
    match permit.map(|permit| (permit, server.admission.delay_for(peer))) {
        Ok((permit, None)) => acceptor.serve(server, stream, peer, permit),
        Ok((permit, Some(delay))) => {
            let shared = Arc::clone(server);
            server.tasks.spawn(async move {
                shared.shutdown.run_until_cancelled(sleep(delay)).await;
                acceptor.serve(&shared, stream, peer, permit);
            });
        }
        Err(rejection) => turn_away(server, stream, peer, rejection, &acceptor),
    }
}

fn turn_away<T>(
    server: &Arc<Server>,
    stream: T,
    peer: Peer,
    rejection: Rejection,
    acceptor: &impl Acceptor<T>,
) {
    if let Some(unlogged) = server.rejections.allow() {
        warn!(%peer, reason = %<&str>::from(rejection), unlogged, "refused");
    }
    acceptor.reject(server, stream, peer, rejection);
}

/// Until its header says whose it is, a connection counts against the total only.
fn admit_behind_proxy(
    server: &Arc<Server>,
    mut stream: Tcp,
    socket: Peer,
    acceptor: impl Acceptor<Tcp>,
) {
    let permit = match server.admission.players.try_acquire_for_proxy(socket) {
        Ok(permit) => permit,
        Err(rejection) => return turn_away(server, stream, socket, rejection, &acceptor),
    };
    let shared = Arc::clone(server);
    server.tasks.spawn(async move {
        let header = proxy::read_client(&mut stream, (socket.ip, socket.port).into());
        let Some(client) = shared.shutdown.run_until_cancelled(header).await else { return };
        drop(permit);
        if let Some(client) = client {
            admit(&shared, stream, shared.config.limits.peer(client), acceptor);
        } else {
            shared.hub.with(|hub, _| hub.handle_wrong_protocol());
            let problem = "no valid PROXY header from an address in --proxy-protocol";
            warn_of_header(&shared, socket, problem);
        }
    });
}

/// For a client that sends a PROXY header unasked.
pub fn warn_of_stray_header(server: &Server, peer: Peer) {
    warn_of_header(server, peer, "a PROXY header from an address that is not in --proxy-protocol");
}

/// For a browser that came to the game's own port, where the server speaks first.
pub fn warn_of_browser(server: &Server, peer: Peer) {
    if let Some(web) = &server.config.web
        && let Some(unlogged) = server.bad_headers.allow()
    {
        warn!(%peer, web_port = web.port, unlogged, "a browser came to the wrong port; it wants that of --web");
    }
}

fn warn_of_header(server: &Server, peer: Peer, problem: &str) {
    if let Some(unlogged) = server.bad_headers.allow() {
        warn!(peer = %peer.ip, reason = %Disconnect::WrongProtocol, unlogged, "{problem}");
    }
}

/// The next connection, however many tries that takes.
pub async fn accept<T, F>(mut try_accept: impl FnMut() -> F, errors: &Throttle) -> T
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

#[tokio::test(start_paused = true)]
async fn accepting_pauses_after_an_error_and_then_goes_on() {
    let failures = std::iter::repeat_with(|| Err(io::Error::other("too many open files")));
    let mut tries = failures.take(10).chain([Ok("connection")]);
    let start = tokio::time::Instant::now();
    let accepted = accept(|| std::future::ready(tries.next().unwrap()), &Throttle::new()).await;
    assert_eq!((accepted, start.elapsed()), ("connection", Duration::from_secs(1)));
}
