//! The task that reads one client's input and feeds it to the hub.

use std::io::ErrorKind;
use std::sync::Arc;

use bytes::BytesMut;
use tokio::io::Interest;
use tokio_util::codec::Decoder;

use super::closing::{self, Parting};
use super::codec::{Codec, Frame};
use super::link::{End, Link};
use super::{Server, now, telnet};
use crate::hub::{Disconnect, Pace, PlayerId, Rate};
use crate::protocol::Input;

/// Most lines are a few bytes, and every connection keeps this buffer.
const READ_SIZE: usize = 64;

pub fn spawn(server: &Arc<Server>, link: Arc<Link>, player: PlayerId) {
    let mut connection = Connection {
        server: Arc::clone(server),
        line_rate: server.limits.line_rate_for(link.peer().ip()),
        link,
        player,
        codec: Codec::default(),
        buffer: BytesMut::new(),
        pace: Pace::new(now()),
        streak: Streak::None,
        parting: Parting::Reset,
    };
    server.tasks.spawn(async move { connection.run().await });
}

/// A task is as large as its largest state, so the rare waits below are boxed.
struct Connection {
    server: Arc<Server>,
    link: Arc<Link>,
    player: PlayerId,
    codec: Codec,
    buffer: BytesMut,
    line_rate: Option<Rate>,
    pace: Pace,
    streak: Streak,
    parting: Parting,
}

/// What has been handled since the socket last had nothing to read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Streak {
    None,
    Bytes,
    /// Another line now was piped in, not typed.
    Lines,
}

impl Connection {
    async fn run(&mut self) {
        // A new socket takes no write until the runtime has seen that it is writable.
        Box::pin(self.link.send_backlog()).await;

        if let Err(reason) = self.converse().await {
            let player = self.player;
            self.server
                .switchboard
                .dispatch(|hub, now| hub.disconnect(player, reason, now));
        }
        if self.link.has_backlog() || !self.buffer.trim_ascii().is_empty() {
            self.parting = Parting::Close;
        }
        Box::pin(closing::see_off(&self.server, &self.link, self.parting)).await;
    }

    /// Runs until the hub ends the connection, or returns why the hub must be told to.
    async fn converse(&mut self) -> Result<(), Disconnect> {
        loop {
            match self.link.end() {
                Some(End::Finished) => return Ok(()),
                Some(End::Broken(reason)) => return Err(reason),
                // No input is read while answers are unsent, so a client cannot pile them up.
                None if self.link.has_backlog() => Box::pin(self.catch_up()).await,
                None => {
                    if let Some(frame) = self.next_frame().await? {
                        self.wait_for_turn(&frame).await;
                        self.handle(frame);
                    }
                }
            }
        }
    }

    async fn catch_up(&mut self) {
        self.parting = Parting::Close;
        tokio::select! {
            () = self.link.send_backlog() => {}
            () = self.link.ended() => {}
        }
    }

    /// The next frame, or `None` when it is time to look at the link again.
    async fn next_frame(&mut self) -> Result<Option<Frame>, Disconnect> {
        if let Some(frame) = self.codec.decode(&mut self.buffer)? {
            return Ok(Some(frame));
        }
        let ready = tokio::select! {
            biased;
            ready = self.link.stream().ready(Interest::READABLE) => ready?,
            () = self.link.needs_attention() => return Ok(None),
        };
        if ready.is_read_closed() {
            self.server
                .switchboard
                .dispatch(|hub, now| hub.hanging_up(self.player, now));
        }

        // Only `WouldBlock` proves the socket empty: a read also stops short at urgent data.
        self.buffer.reserve(READ_SIZE);
        match self.link.stream().try_read_buf(&mut self.buffer) {
            Ok(0) => {
                let last = self.codec.decode_eof(&mut self.buffer)?;
                last.map(Some).ok_or(Disconnect::EndOfInput)
            }
            Ok(_) => Ok(self.codec.decode(&mut self.buffer)?),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                self.streak = Streak::None;
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Holds a fast sender to the line rate, and lets everyone else go between its lines.
    async fn wait_for_turn(&mut self, frame: &Frame) {
        let is_line = matches!(frame, Frame::Input(_));
        if is_line && self.streak == Streak::Lines {
            self.parting = Parting::Close;
        }
        if self.streak != Streak::None {
            tokio::task::yield_now().await;
        }
        self.streak = self.streak.max(if is_line {
            Streak::Lines
        } else {
            Streak::Bytes
        });

        if let (Some(rate), Frame::Input(_) | Frame::Toll) = (self.line_rate, frame) {
            while let Err(early) = self.pace.admit(rate, now()) {
                Box::pin(tokio::time::sleep(early)).await;
            }
        }
    }

    fn handle(&self, frame: Frame) {
        let input = match frame {
            Frame::Input(input) => input,
            Frame::TelnetInterrupt => {
                self.link.queue_bytes(&telnet::END_OF_DISCARD);
                Input::Interrupt
            }
            Frame::Reply(reply) => {
                self.link.queue_bytes(&reply);
                return self.link.flush();
            }
            Frame::Toll => return,
        };
        self.server
            .switchboard
            .dispatch(|hub, now| hub.input(self.player, &input, now));
    }
}
