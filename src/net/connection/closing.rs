//! This file ends a connection so that the client still gets its last lines.
//!
//! Simply dropping a socket can lose them, so the socket stays open for a moment while the client
//! catches up. Both that time and the number of such sockets are limited.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{sleep, timeout};

use super::{Connection, Console, MAX_STALL};
use crate::config::Peer;
use crate::hub::Disconnect;
use crate::net::codec::Opening;
use crate::net::transport::Transport;
use crate::net::{Server, codec, listener};
use crate::protocol::Rejection;

/// How long a silent client has to close its own side.
const QUIET_TIME: Duration = Duration::from_secs(1);
/// How long a client that keeps sending is listened to.
const DISCARD_TIME: Duration = Duration::from_secs(5);
const DISCARD_SIZE: usize = 16 * 1024;
/// A pause after each read, so that a client who floods a closing stream costs little CPU.
const DISCARD_PAUSE: Duration = Duration::from_millis(5);
/// How long any closing stream may hold up a shutdown.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

impl<T: Transport, C: Console> Connection<T, C> {
    /// With a `failure`, the hub has yet to hear that the session is over.
    pub(super) async fn close(mut self, failure: Option<Disconnect>) {
        let peer = self.permit.peer();
        drop(self.permit);
        match self.console.opening() {
            Opening::Proxy => listener::warn_of_stray_header(&self.server, peer),
            Opening::Http => listener::warn_of_browser(&self.server, peer),
            _ => {}
        }
        if let Some(reason) = failure {
            self.server.hub.with(|hub, now| hub.handle_disconnect(self.session, reason, now));
            if matches!(reason, Disconnect::Lost | Disconnect::Backlog | Disconnect::Stalled) {
                // Frees at once what the kernel holds for a client that does not read.
                return self.stream.get_ref().reset_on_drop();
            }
            // The hub has closed the session, so this is the last of its output.
            let _ = self.console.output(&self.outbox, &mut self.unsent);
        }

        let stream = self.stream.get_mut();
        let permit = self.server.admission.closing.try_acquire(peer);
        // In a shutdown everyone leaves at once, and no newcomer needs their descriptors.
        if permit.is_ok() || self.server.shutdown.is_cancelled() {
            linger(&self.server, stream, &self.unsent, self.is_interactive).await;
        } else {
            // Too many streams are closing already, so this one gets only what needs no waiting.
            stream.try_send(&self.unsent);
            let _ = timeout(Duration::ZERO, stream.close()).await;
        }
    }
}

/// Tells a client why it is not let in, and closes it.
pub fn reject<T: Transport>(server: &Arc<Server>, stream: T, peer: Peer, rejection: Rejection) {
    let mut line = Vec::new();
    codec::encode(&format!("{rejection}\n"), &mut line);
    turn_away(server, stream, peer, line);
}

/// Sends `notice` to a client that has no session, and closes it.
pub fn turn_away(server: &Arc<Server>, mut stream: impl Transport, peer: Peer, notice: Vec<u8>) {
    let Ok(permit) = server.admission.rejected.try_acquire(peer) else {
        return stream.try_send(&notice);
    };
    let shared = Arc::clone(server);
    server.tasks.spawn(async move {
        linger(&shared, &mut stream, &notice, true).await;
        drop(permit);
    });
}

async fn linger(server: &Server, stream: &mut impl Transport, last: &[u8], is_interactive: bool) {
    let out_of_grace = async {
        server.shutdown.cancelled().await;
        sleep(SHUTDOWN_GRACE).await;
    };
    // Whichever branch is cancelled, the stream is dropped next.
    tokio::select! {
        // An error here means that the client has gone already, or will not go by itself.
        _ = close_in_order(stream, last, is_interactive) => {}
        () = out_of_grace => {}
    }
}

/// Closing with input unread would reset the connection and lose the last lines, so
/// this sends everything, ends our side, and discards what the client still sends.
async fn close_in_order(
    stream: &mut impl Transport,
    last: &[u8],
    is_interactive: bool,
) -> io::Result<()> {
    let send = async {
        stream.write_all(last).await?;
        stream.flush().await
    };
    timeout(MAX_STALL, send).await.inspect_err(|_| stream.reset_on_drop())??;
    // netcat-openbsd exits only on a reset. But a reset discards output that is still on its
    // way, so it is safe only if there is none.
    let may_reset = is_interactive && !stream.has_undelivered_output();
    stream.close().await?;

    let stayed_silent = timeout(DISCARD_TIME, discard_input(stream)).await??;
    if stayed_silent && may_reset {
        stream.reset_on_drop();
    }
    Ok(())
}

/// Reads until the client closes or goes quiet, and says whether it did nothing at all.
async fn discard_input(stream: &mut impl Transport) -> io::Result<bool> {
    // Small until there is something to discard, because a whole crowd may be closing.
    let mut buffer = vec![0; 1];
    while let Ok(read) = timeout(QUIET_TIME, stream.read(&mut buffer)).await {
        if read? == 0 {
            return Ok(false);
        }
        buffer.resize(DISCARD_SIZE, 0);
        sleep(DISCARD_PAUSE).await;
    }
    Ok(buffer.len() < DISCARD_SIZE)
}
