//! SSH as a second way in, under the same connection loop as TCP.
//!
//! Each client has two tasks. The one started here runs russh over a `MeteredSocket`, and
//! its `Handler` answers the client's requests. Once the client asks for a shell, the usual
//! connection task starts, with a `Channel` for its stream and perhaps a `Terminal` for its
//! console. The two tasks meet in a `Link`.

mod channel;
mod handler;
mod host_key;
mod link;
mod rejection;
mod socket;
mod terminal;
#[cfg(test)]
mod tests;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use russh::server::Config;
use russh::{MethodKind, Preferred, SshId, mac};
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use tracing::debug;

use super::admission::Permit;
use super::codec::Codec;
use super::listener::{Acceptor, accept_players};
use super::transport::Transport;
use super::{Server, connection, now};
use crate::config::{Address, Peer};
use crate::hub::{ClientInfo, Origin};
use crate::protocol::{Rejection, TransportKind};
use crate::util::rate::{Buckets, Rate};
use channel::Channel;
use handler::{Handler, Shell};
pub use host_key::{HostKey, HostKeyError};
use link::Link;
use socket::MeteredSocket;
use terminal::Terminal;

const SERVER_ID: &str = "SSH-2.0-tictactoe";
/// From connecting to asking for a shell. A person may be reading the host key question.
const HANDSHAKE_TIME: Duration = Duration::from_secs(2 * 60);
/// A key exchange costs as much as dozens of moves, so those of one address are spread out.
const HANDSHAKE_RATE: Rate = Rate { interval: Duration::from_millis(20), burst: 2 };
/// How much input a client may have on its way. Its other messages queue behind that.
const WINDOW_SIZE: u32 = 1024;
/// How many writes may wait to be encrypted.
const QUEUED_WRITES: usize = 8;

/// Never returns, and closes the port when it is dropped.
pub async fn serve(server: &Arc<Server>, listener: TcpListener, host_key: HostKey) {
    accept_players(server, listener, SshAcceptor::new(host_key)).await;
}

/// Lets clients in through an SSH handshake.
#[derive(Clone)]
struct SshAcceptor {
    config: Arc<Config>,
    handshakes: Arc<Mutex<Buckets<Address>>>,
}

impl SshAcceptor {
    fn new(host_key: HostKey) -> Self {
        let config = Config {
            server_id: SshId::Standard(SERVER_ID.into()),
            keys: vec![host_key.into()],
            // With `none` among these, no client would offer its key.
            methods: [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into(),
            // There is no secret to guess, and every client starts with a rejected `none`.
            auth_rejection_time: Duration::ZERO,
            // The hub knows who is idle. This would drop a silent watcher.
            inactivity_timeout: None,
            window_size: WINDOW_SIZE,
            maximum_packet_size: WINDOW_SIZE,
            event_buffer_size: QUEUED_WRITES,
            // Only AES-CTR needs a MAC, and it is offered for clients that know nothing newer.
            preferred: Preferred {
                mac: [mac::HMAC_SHA512_ETM, mac::HMAC_SHA256_ETM][..].into(),
                ..Preferred::DEFAULT
            },
            ..Config::default()
        };
        Self { config: Arc::new(config), handshakes: Arc::new(Mutex::new(Buckets::new(now()))) }
    }

    /// One client's SSH task. The socket closes when it returns.
    async fn run(self, server: Arc<Server>, stream: impl Transport, peer: Peer, permit: Permit) {
        let limits = &server.config.limits;
        let delay = limits
            .counted_as(peer)
            .and_then(|address| self.handshakes.lock().reserve(address, HANDSHAKE_RATE, now()));
        let link = Arc::new(Link::new(stream.probe()));
        let socket = MeteredSocket::new(stream, &server, peer, Arc::clone(&link));
        let (shell_sender, shell) = oneshot::channel();
        let handler = Handler::new(Arc::clone(&link), shell_sender);

        let mut protocol = pin!(async {
            if let Some(delay) = delay {
                sleep(delay).await;
            }
            if let Err(error) = speak_ssh(self.config, socket, handler).await {
                debug!(%peer, %error, "SSH ended");
            }
        });
        // `protocol` is only borrowed, so it carries on below if another branch wins.
        let shell = tokio::select! {
            biased;
            () = server.shutdown.cancelled() => return,
            () = &mut protocol => return,
            shell = timeout(HANDSHAKE_TIME, shell) => shell,
        };
        let Ok(Ok(shell)) = shell else { return debug!(%peer, "no SSH session in time") };
        start_connection(&server, shell, &link, peer, permit);

        // `protocol` comes first, so that it sends what the connection wrote last.
        tokio::select! {
            biased;
            () = protocol => {}
            () = link.released() => {}
        }
    }
}

impl<T: Transport> Acceptor<T> for SshAcceptor {
    const TRANSPORT: TransportKind = TransportKind::Ssh;

    fn serve(&self, server: &Arc<Server>, stream: T, peer: Peer, permit: Permit) {
        server.tasks.spawn(self.clone().run(Arc::clone(server), stream, peer, permit));
    }

    fn reject(&self, server: &Arc<Server>, stream: T, peer: Peer, rejection: Rejection) {
        connection::turn_away(server, stream, peer, rejection::notice(rejection));
    }
}

async fn speak_ssh(
    config: Arc<Config>,
    socket: MeteredSocket<impl Transport>,
    handler: Handler,
) -> Result<(), russh::Error> {
    // Boxed, or the task would have room for the session's large future several times over.
    let session = Box::pin(russh::server::start_stream(config, socket, handler).await?.1);
    session.await
}

fn start_connection(
    server: &Arc<Server>,
    shell: Shell,
    link: &Arc<Link>,
    peer: Peer,
    permit: Permit,
) {
    let channel = Channel::new(shell.output, Arc::clone(link));
    let origin = Origin { peer, probe: channel.probe(), client: ClientInfo::Ssh(shell.client) };
    match shell.window {
        Some(window) => {
            let terminal = Terminal::new(window, server.config.program, shell.has_command);
            connection::spawn_with(server, channel, terminal, &origin, permit);
        }
        None => {
            connection::spawn_with(
                server,
                channel,
                Codec::new(TransportKind::Ssh),
                &origin,
                permit,
            );
        }
    }
}
