//! Limits what russh reads, so that no kind of SSH message is a free flood.

use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Sleep, sleep};

use super::link::Link;
use crate::net::transport::Transport;
use crate::net::{Server, listener, now, proxy};
use crate::rate::{Bucket, Rate};

/// What every server must take (RFC 4253, 6.1). russh would set aside 256 KiB on request.
const MAX_PACKET: usize = 35_000;
/// So many bytes on the wire count as a line. A resize takes about 70, so the usual line rate
/// keeps up with a window that is dragged at 60 frames a second.
const CHUNK_SIZE: usize = 256;

/// Holds the bytes on the wire to the line rate, as the codec does for TCP.
pub struct MeteredSocket<T: Transport> {
    stream: T,
    link: Arc<Link>,
    /// `None` for a client that the line rate skips.
    rate: Option<Rate>,
    chunks: Bucket,
    /// Bytes since the last chunk was counted.
    in_chunk: usize,
    pause: Option<Pin<Box<Sleep>>>,
    /// What is needed to warn of a PROXY header that nobody asked for. Only the first read can
    /// be one, so that read takes this.
    first_read: Option<(Arc<Server>, IpAddr)>,
}

impl<T: Transport> MeteredSocket<T> {
    pub fn new(stream: T, server: &Arc<Server>, peer: IpAddr, link: Arc<Link>) -> Self {
        let limits = &server.config.limits;
        let rate = limits.line_rate().filter(|_| !limits.is_exempt(peer));
        let first_read = Some((Arc::clone(server), peer));
        Self {
            stream,
            link,
            rate,
            chunks: Bucket::full(now()),
            in_chunk: 0,
            pause: None,
            first_read,
        }
    }

    /// Makes the next read wait until the rate has paid for `length` more bytes.
    fn count(&mut self, length: usize) {
        let Some(rate) = self.rate else { return };
        let (bytes, now) = (self.in_chunk + length, now());
        for _ in 0..bytes / CHUNK_SIZE {
            self.chunks.take(rate, now);
        }
        self.in_chunk = bytes % CHUNK_SIZE;
        self.pause = self.chunks.delay(rate, now).map(|delay| Box::pin(sleep(delay)));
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
        if let Some(pause) = &mut socket.pause {
            ready!(pause.as_mut().poll(context));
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
        socket.count(buffer.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl<T: Transport> AsyncWrite for MeteredSocket<T> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

impl<T: Transport> Drop for MeteredSocket<T> {
    fn drop(&mut self) {
        if self.link.wants_reset() {
            self.stream.reset_on_drop();
        }
        self.link.close_socket();
    }
}
