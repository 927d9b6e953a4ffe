//! The web's transport: each message in is read as a line, and each line out is sent as a message.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::Weak;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use crate::config::{Limits, Peer};
use crate::hub::Probe;
use crate::net::codec::{CHUNK_SIZE, ENDLESS_LINE};
use crate::net::metered::Metered;
use crate::net::transport::Transport;

/// Every connection holds one, and most messages are a few bytes.
const READ_SIZE: usize = 256;
/// With so much written, the rest waits for a flush.
const WRITE_SIZE: usize = 16 * 1024;
/// Room for that, the longest standings, and pongs that the client does not read.
const MAX_UNFLUSHED: usize = 192 * 1024;
/// A silent client is pinged after each of these but the last, which cuts it off. Proxies close
/// a socket that is quiet for a minute.
const SILENCES: [Duration; 3] =
    [Duration::from_secs(25), Duration::from_secs(25), Duration::from_secs(10)];
/// How long a client has to take the closing frame.
const CLOSING_TIME: Duration = Duration::from_secs(5);

pub struct WebSocket<T> {
    socket: WebSocketStream<Metered<T>>,
    /// What has not been read yet of the last message.
    line: Bytes,
    needs_flush: bool,
    silence: Pin<Box<Sleep>>,
    /// How many of [`SILENCES`] have passed.
    silences: usize,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// With the code to close it with.
    Open(CloseCode),
    /// The client has sent its closing frame, and takes no more messages.
    ClosedByClient,
    Closed,
}

impl<T: Transport> WebSocket<T> {
    /// `unread` is what came on the heels of the HTTP request.
    pub async fn new(stream: T, unread: Vec<u8>, limits: &Limits, peer: Peer) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_SIZE)
            .write_buffer_size(WRITE_SIZE)
            .max_write_buffer_size(MAX_UNFLUSHED)
            .max_frame_size(Some(ENDLESS_LINE))
            .max_message_size(Some(ENDLESS_LINE));
        let mut stream = Metered::new(stream, CHUNK_SIZE.into(), limits, peer);
        stream.count(unread.len());
        Self {
            socket: WebSocketStream::from_partially_read(
                stream,
                unread,
                Role::Server,
                Some(config),
            )
            .await,
            line: Bytes::new(),
            needs_flush: false,
            silence: Box::pin(sleep(SILENCES[0])),
            silences: 0,
            state: State::Open(CloseCode::Normal),
        }
    }

    /// The next text message as a line, or `None` once the client has closed.
    fn poll_line(&mut self, context: &mut Context<'_>) -> Poll<io::Result<Option<Bytes>>> {
        loop {
            let Poll::Ready(message) = self.socket.poll_next_unpin(context) else {
                ready!(self.silence.as_mut().poll(context));
                self.ping(context)?;
                continue;
            };
            self.silences = 0;
            self.silence.as_mut().reset(Instant::now() + SILENCES[0]);
            match message {
                Some(Ok(Message::Text(text))) => {
                    // A message is one line, so none of it may end, edit or interrupt a line.
                    let plain =
                        text.bytes().filter(|&byte| !byte.is_ascii_control() || byte == b'\t');
                    return Poll::Ready(Ok(Some(plain.chain([b'\n']).collect())));
                }
                // tungstenite answers a ping by itself. Each counts as a line.
                Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => {
                    self.socket.get_mut().count(CHUNK_SIZE.into());
                }
                Some(Ok(Message::Close(_))) | None => {
                    self.state = State::ClosedByClient;
                    return Poll::Ready(Ok(None));
                }
                Some(Ok(Message::Binary(_))) => {
                    return self.refuse(CloseCode::Unsupported, ErrorKind::InvalidData);
                }
                Some(Err(Error::Capacity(_))) => {
                    return self.refuse(CloseCode::Size, ErrorKind::FileTooLarge);
                }
                Some(Err(Error::Utf8(_))) => {
                    return self.refuse(CloseCode::Invalid, ErrorKind::InvalidData);
                }
                Some(Err(Error::Protocol(error)))
                    if error != ProtocolError::ResetWithoutClosingHandshake =>
                {
                    return self.refuse(CloseCode::Protocol, ErrorKind::InvalidData);
                }
                Some(Err(error)) => return Poll::Ready(Err(io::Error::other(error))),
            }
        }
    }

    fn refuse<R>(&mut self, code: CloseCode, kind: ErrorKind) -> Poll<io::Result<R>> {
        self.state = State::Open(code);
        Poll::Ready(Err(kind.into()))
    }

    /// Comes at the end of each silence.
    fn ping(&mut self, context: &mut Context<'_>) -> io::Result<()> {
        self.silences += 1;
        let next = SILENCES.get(self.silences).ok_or(ErrorKind::TimedOut)?;
        self.silence.as_mut().reset(Instant::now() + *next);
        self.socket.start_send_unpin(Message::Ping(Bytes::new())).map_err(io::Error::other)?;
        // If the ping cannot be sent at once, the client is not reading, and the silence goes on.
        let _ = self.socket.poll_flush_unpin(context);
        Ok(())
    }
}

impl<T: Transport> Transport for WebSocket<T> {
    fn probe(&self) -> Weak<dyn Probe> {
        self.socket.get_ref().stream.probe()
    }

    fn try_send(&mut self, bytes: &[u8]) {
        let context = &mut Context::from_waker(Waker::noop());
        let _ = Pin::new(&mut *self).poll_write(context, bytes);
        let _ = self.socket.poll_flush_unpin(context);
    }

    async fn close(&mut self) -> io::Result<()> {
        // If the client closed first, tungstenite has its answer ready, and this only sends that.
        let goodbye = async {
            match self.state {
                State::Open(code) => {
                    self.socket.close(Some(CloseFrame { code, reason: "".into() })).await
                }
                State::ClosedByClient | State::Closed => self.socket.flush().await,
            }
        };
        timeout(CLOSING_TIME, goodbye).await?.map_err(io::Error::other)?;
        self.state = State::Closed;
        self.shutdown().await
    }

    /// Only `nc` needs the reset that this would allow.
    fn has_undelivered_output(&self) -> bool {
        true
    }

    fn reset_on_drop(&self) {
        self.socket.get_ref().stream.reset_on_drop();
    }
}

impl<T: Transport> AsyncRead for WebSocket<T> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.state == State::Closed {
            // What still comes is only discarded, so it need not make sense.
            return Pin::new(&mut self.socket.get_mut().stream).poll_read(context, buffer);
        }
        if self.line.is_empty() {
            self.line = ready!(self.poll_line(context))?.unwrap_or_default();
        }
        let length = self.line.len().min(buffer.remaining());
        buffer.put_slice(&self.line.split_to(length));
        Poll::Ready(Ok(()))
    }
}

impl<T: Transport> AsyncWrite for WebSocket<T> {
    /// Takes whole lines, which is all that an outbox holds.
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if self.state == State::ClosedByClient {
            return Poll::Ready(Ok(bytes.len()));
        } else if self.needs_flush {
            // Whatever waits must do so in the connection, which bounds it.
            ready!(self.as_mut().poll_flush(context))?;
        }
        let mut written = 0;
        for end in memchr::memchr_iter(b'\n', bytes) {
            let line =
                str::from_utf8(bytes[written..end].trim_ascii_end()).map_err(io::Error::other)?;
            self.socket.start_send_unpin(Message::text(line)).map_err(io::Error::other)?;
            (written, self.needs_flush) = (end + 1, true);
            if written >= WRITE_SIZE {
                break;
            }
        }
        Poll::Ready(Ok(written))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.socket.poll_flush_unpin(context)).map_err(io::Error::other)?;
        self.needs_flush = false;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(self.socket.get_mut()).poll_shutdown(context)
    }
}
