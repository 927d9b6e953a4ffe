//! Closes a socket so that its last lines arrive, in bounded time and numbers.

use std::io::{self, ErrorKind};
use std::net::Shutdown;
use std::sync::Arc;
use std::time::Duration;

use socket2::SockRef;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::link::{End, Link, State};
use super::{Server, codec, socket};
use crate::protocol::Rejection;

/// How long a silent client has to close its own side.
const QUIET_TIME: Duration = Duration::from_secs(1);
/// How long a client that keeps sending is listened to.
const DISCARD_TIME: Duration = Duration::from_secs(5);
const DISCARD_SIZE: usize = 16 * 1024;
/// Keeps discarding from using the CPU that a flood would like it to.
const DISCARD_PAUSE: Duration = Duration::from_millis(5);
/// How long any closing socket may hold up a shutdown.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// What to do about a client that keeps its side open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// netcat-openbsd gives the shell back only on a reset.
    Reset,
    /// A reset discards undelivered output, which piped input or a backlog may have left.
    Close,
}

/// Tells a connection why it is not let in, and closes it.
pub fn refuse(server: &Arc<Server>, link: Arc<Link>, message: Rejection) {
    let text = format!("{message}\n");
    let Ok(place) = Arc::clone(&server.refused).try_acquire_owned() else {
        // Past the allowance: one write, straight to the socket, and no waiting.
        let mut bytes = Vec::new();
        codec::encode(&text, &mut bytes);
        let _ = SockRef::from(link.stream()).send(&bytes);
        return;
    };
    link.queue_text(&text);
    let shutdown = server.shutdown.clone();
    server.tasks.spawn(async move {
        linger(&link, Parting::Reset, &shutdown).await;
        drop(place);
    });
}

/// Closes the connection of a player who has gone.
pub async fn see_off(server: &Server, link: &Link, parting: Parting) {
    if let State::Ended(End::Broken(_)) = link.state() {
        // Frees at once what the kernel holds for a client that does not read.
        let _ = reset_on_close(link.stream());
        return;
    }
    let place = server.departed.try_acquire();
    // In a shutdown everyone leaves at once, and no newcomer needs their descriptors.
    if place.is_ok() || server.shutdown.is_cancelled() {
        linger(link, parting, &server.shutdown).await;
    }
}

async fn linger(link: &Link, parting: Parting, shutdown: &CancellationToken) {
    let out_of_grace = async {
        shutdown.cancelled().await;
        sleep(SHUTDOWN_GRACE).await;
    };
    tokio::select! {
        // An error here means that the client has gone already.
        _ = close_in_order(link, parting) => {}
        () = out_of_grace => {}
    }
}

/// Closing with input unread would reset the connection and lose the last lines, so
/// this sends everything, ends our side, and discards what the client still sends.
async fn close_in_order(link: &Link, parting: Parting) -> io::Result<()> {
    let stream = link.stream();
    link.send_backlog().await;
    let may_reset = parting == Parting::Reset && !socket::has_kernel_backlog(stream)?;
    SockRef::from(stream).shutdown(Shutdown::Write)?;

    let stayed_silent = timeout(DISCARD_TIME, discard_input(stream)).await??;
    if stayed_silent && may_reset {
        reset_on_close(stream)?;
    }
    Ok(())
}

/// Reads until the client closes or goes quiet, and says whether it did nothing at all.
async fn discard_input(stream: &TcpStream) -> io::Result<bool> {
    let mut stayed_silent = true;
    while timeout(QUIET_TIME, stream.readable()).await.is_ok() {
        match stream.try_read_buf(&mut Vec::with_capacity(DISCARD_SIZE)) {
            Ok(0) => return Ok(false),
            Ok(_) => stayed_silent = false,
            Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
            Err(error) => return Err(error),
        }
        sleep(DISCARD_PAUSE).await;
    }
    Ok(stayed_silent)
}

fn reset_on_close(stream: &TcpStream) -> io::Result<()> {
    SockRef::from(stream).set_linger(Some(Duration::ZERO))
}
