//! The socket that russh reads. It adds to `Metered` the limits that only SSH needs.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use super::link::Link;
use crate::config::Peer;
use crate::net::metered::Metered;
use crate::net::transport::{Transport, forward_writes};
use crate::net::{Server, listener, proxy};

/// What every server must take (RFC 4253, 6.1). russh would set aside 256 KiB on request.
const MAX_PACKET: usize = 35_000;
/// So many bytes on the wire count as a line. A resize takes about 70, so the usual line rate
/// keeps up with a window that is dragged at 60 frames a second.
const CHUNK_SIZE: usize = 256;

pub struct MeteredSocket<T: Transport> {
    stream: Metered<T>,
    link: Arc<Link>,
    /// What is needed to warn of a PROXY header that nobody asked for. Only the first read can
    /// be one, so that read takes this.
    first_read: Option<(Arc<Server>, Peer)>,
}

impl<T: Transport> MeteredSocket<T> {
    pub fn new(stream: T, server: &Arc<Server>, peer: Peer, link: Arc<Link>) -> Self {
        let stream = Metered::new(stream, CHUNK_SIZE, &server.config.limits, peer);
        Self { stream, link, first_read: Some((Arc::clone(server), peer)) }
    }
}

impl<T: Transport> AsyncRead for MeteredSocket<T> {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let socket = self.get_mut();
        // russh reads a packet's length, and then asks for all the rest at once.
        if buffer.remaining() > MAX_PACKET {
            return Poll::Ready(Err(io::Error::other("the packet is too large")));
        }
        ready!(socket.link.poll_room(context));

        let before = buffer.filled().len();
        ready!(Pin::new(&mut socket.stream).poll_read(context, buffer))?;
        if let Some((server, peer)) = socket.first_read.take()
            && proxy::starts_header(&buffer.filled()[before..])
        {
            server.hub.with(|hub, _| hub.handle_wrong_protocol());
            listener::warn_of_stray_header(&server, peer);
            return Poll::Ready(Err(io::Error::other("a PROXY header")));
        }
        Poll::Ready(Ok(()))
    }
}

impl<T: Transport> AsyncWrite for MeteredSocket<T> {
    forward_writes!();
}

impl<T: Transport> Drop for MeteredSocket<T> {
    fn drop(&mut self) {
        if self.link.wants_reset() {
            self.stream.stream.reset_on_drop();
        }
        self.link.close_socket();
    }
}
