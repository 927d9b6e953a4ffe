//! The task that reads one client's input and feeds it to the hub.

use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::closing::{self, Parting};
use super::codec::{Codec, Frame};
use super::link::{End, Link, State};
use super::reading::{Received, receive};
use super::{Server, now, telnet};
use crate::hub::{Disconnect, SessionId};
use crate::protocol::Input;
use crate::rate::Bucket;

pub fn spawn(server: &Arc<Server>, link: Arc<Link>, player: SessionId) {
    let mut connection = Connection {
        server: Arc::clone(server),
        pace: server.limits.line_pace(link.peer().ip(), now()),
        link,
        player,
        codec: Codec::default(),
        buffer: BytesMut::new(),
        streak: Streak::None,
        parting: Parting::Reset,
    };
    server.tasks.spawn(async move { connection.run().await });
}

struct Connection {
    server: Arc<Server>,
    link: Arc<Link>,
    player: SessionId,
    codec: Codec,
    buffer: BytesMut,
    /// Absent for a client that the line rate skips.
    pace: Option<Bucket>,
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

/// Why a connection can do no more for the moment.
enum Pause {
    NoInput,
    /// A fast sender lets everyone else go between its lines.
    OthersTurn,
    TooFast(Duration),
    /// No input is read while answers are unsent, so a client cannot pile them up.
    Backlog,
    Finished,
}

impl Connection {
    /// A task is as large as its largest wait, so the rare ones are boxed.
    async fn run(&mut self) {
        // A new socket takes no write until the runtime has seen that it is writable.
        Box::pin(self.link.send_backlog()).await;
        loop {
            match self.work() {
                Ok(Pause::NoInput) => self.link.activity().await,
                Ok(Pause::OthersTurn) => tokio::task::yield_now().await,
                Ok(Pause::TooFast(early)) => Box::pin(tokio::time::sleep(early)).await,
                Ok(Pause::Backlog) => Box::pin(self.catch_up()).await,
                Ok(Pause::Finished) => break,
                Err(reason) => {
                    self.server
                        .switchboard
                        .dispatch(|hub, now| hub.handle_disconnect(self.player, reason, now));
                    break;
                }
            }
        }
        if self.link.has_unsent() || !self.buffer.trim_ascii().is_empty() {
            self.parting = Parting::Close;
        }
        Box::pin(closing::see_off(&self.server, &self.link, self.parting)).await;
    }

    /// Handles input until there is a reason to wait, or to tell the hub that it is over.
    fn work(&mut self) -> Result<Pause, Disconnect> {
        loop {
            match self.link.state() {
                State::Clear => {}
                State::Backlog => return Ok(Pause::Backlog),
                State::Ended(End::Finished) => return Ok(Pause::Finished),
                State::Ended(End::Broken(reason)) => return Err(reason),
            }
            if let Some(early) =
                self.pace.and_then(|pace| pace.delay(self.server.limits.line_rate(), now()))
            {
                return Ok(Pause::TooFast(early));
            }
            let Some(frame) = self.next_frame()? else {
                self.streak = Streak::None;
                return Ok(Pause::NoInput);
            };
            let was_in_a_streak = self.streak != Streak::None;
            self.account_for(&frame);
            self.handle(frame);
            if was_in_a_streak {
                return Ok(Pause::OthersTurn);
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

    /// The next frame, or `None` if the client has sent nothing more.
    fn next_frame(&mut self) -> Result<Option<Frame>, Disconnect> {
        loop {
            if let Some(frame) = self.codec.decode(&mut self.buffer)? {
                return Ok(Some(frame));
            }
            match receive(self.link.stream(), &mut self.buffer)? {
                Received::Nothing => return Ok(None),
                Received::Bytes => {}
                Received::EndOfInput => {
                    let last = self.codec.decode_eof(&mut self.buffer)?;
                    return last.map(Some).ok_or(Disconnect::EndOfInput);
                }
            }
        }
    }

    fn account_for(&mut self, frame: &Frame) {
        let streak = if matches!(frame, Frame::Input(_)) { Streak::Lines } else { Streak::Bytes };
        if (self.streak, streak) == (Streak::Lines, Streak::Lines) {
            self.parting = Parting::Close;
        }
        self.streak = self.streak.max(streak);

        if let (Some(pace), Frame::Input(_) | Frame::Toll) = (&mut self.pace, frame) {
            pace.take(self.server.limits.line_rate(), now());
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
        self.server.switchboard.input(self.player, &input);
    }
}
