//! The web as a third way in, under the same connection loop as TCP.
//!
//! Each socket makes one HTTP request, which `routes` answers. If that was for `/ws`, the socket is
//! admitted like any other client, with a `WebSocket` for its stream and a `Browser` for its console.

mod browser;
mod identity;
mod routes;
mod socket;
#[cfg(test)]
mod tests;

use std::future::ready;
use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use super::admission::Permit;
use super::http_tasks::HttpTasks;
use super::listener::{Acceptor, accept, admit};
use super::tcp::Tcp;
use super::throttle::Throttle;
use super::transport::Transport;
use super::{Server, codec, connection};
use crate::config::Peer;
use crate::hub::{ClientInfo, Origin};
use crate::protocol::{Rejection, TransportKind, WebAddress, json};
use crate::ui::web::PagePainter;
use browser::Browser;
use socket::WebSocket;

/// For a client to ask, take its answer and close. The margin keeps all of that within 10 seconds.
const REQUEST_TIME: Duration = Duration::from_millis(9_500);
const MAX_HEADER_BYTES: usize = 32 * 1024;

/// Never returns, and closes the port when it is dropped.
pub async fn serve(server: &Arc<Server>, listener: TcpListener) {
    let rate = server.config.limits.request_rate();
    let mut requests = HttpTasks::new(server.admission.http_sockets, REQUEST_TIME, rate);
    let errors = Throttle::new();
    loop {
        let (stream, socket) = accept(|| listener.accept(), &errors).await;
        let socket = server.config.limits.peer(socket);
        // A proxy's own address stands for all of its clients, so it has no share of its own.
        let from = server
            .config
            .limits
            .counted_as(socket)
            .filter(|_| !identity::is_forwarder(server, socket.ip));
        requests
            .start(
                from,
                serve_request(Arc::clone(server), Tcp::new(stream, TransportKind::Web), socket),
            )
            .await;
    }
}

/// Answers one request, and then hands the socket on or closes it.
async fn serve_request(
    server: Arc<Server>,
    mut stream: impl Transport,
    socket: Peer,
) -> io::Result<()> {
    let upgrade = OnceLock::new();
    let service = service_fn(|request| ready(routes::respond(&server, &request, socket, &upgrade)));
    let mut http = http1::Builder::new();
    http.half_close(true).max_header_size(MAX_HEADER_BYTES);
    let outcome =
        http.serve_connection(TokioIo::new(&mut stream), service).without_shutdown().await;
    if let (Ok(unread), Some((peer, acceptor))) =
        (outcome.map(|parts| parts.read_buf.to_vec()), upgrade.into_inner())
    {
        let stream = WebSocket::new(stream, unread, &server.config.limits, peer).await;
        admit(&server, stream, peer, acceptor);
        return Ok(());
    }
    // Closing with input unread would reset the connection, and lose the answer.
    stream.shutdown().await?;
    tokio::io::copy(&mut stream.take(4 * MAX_HEADER_BYTES as u64), &mut tokio::io::sink())
        .await
        .map(drop)
}

/// Lets in a client whose request for a WebSocket has been granted.
#[derive(Clone)]
struct WebAcceptor {
    /// Where the client says that it found the page.
    page: Option<WebAddress>,
}

impl<T: Transport> Acceptor<T> for WebAcceptor {
    const TRANSPORT: TransportKind = TransportKind::Web;

    fn serve(&self, server: &Arc<Server>, stream: T, peer: Peer, permit: Permit) {
        let origin = Origin { peer, probe: stream.probe(), client: ClientInfo::Web };
        let browser = Browser::new(PagePainter::new(&server.config, self.page.clone()));
        connection::spawn_with(server, stream, browser, &origin, permit);
    }

    /// A page cannot read why an upgrade failed, so it succeeds and the reason follows.
    fn reject(&self, server: &Arc<Server>, stream: T, peer: Peer, rejection: Rejection) {
        let mut notice = Vec::new();
        codec::encode(&json::rejection(rejection), &mut notice);
        connection::turn_away(server, stream, peer, notice);
    }
}
