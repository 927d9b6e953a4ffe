//! Answers what an SSH client asks for: one game session, and nothing else.
//!
//! russh refuses forwarding and every other kind of channel unless it is told otherwise.

use std::sync::Arc;

use russh::keys::HashAlg;
use russh::server::{self, Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, Pty};
use tokio::sync::oneshot;

use super::link::{End, Link};
use super::terminal::Window;
use crate::hub::{KeyHash, SshClient};
use crate::protocol::LineEditor;

/// All that is known of a client when its game session starts.
pub struct Shell {
    pub client: SshClient,
    pub output: ChannelWriteHalf<Msg>,
    /// `None` if it asked for no terminal.
    pub window: Option<Arc<Window>>,
    pub has_command: bool,
}

pub struct Handler {
    link: Arc<Link>,
    user: String,
    proved_key: Option<KeyHash>,
    window: Option<Arc<Window>>,
    /// Taken when the one channel opens.
    shell_sender: Option<oneshot::Sender<Shell>>,
    /// Set from then until the shell starts.
    unstarted: Option<(oneshot::Sender<Shell>, ChannelWriteHalf<Msg>)>,
}

impl Handler {
    pub fn new(link: Arc<Link>, shell_sender: oneshot::Sender<Shell>) -> Self {
        Self {
            link,
            user: String::new(),
            proved_key: None,
            window: None,
            shell_sender: Some(shell_sender),
            unstarted: None,
        }
    }

    fn accept(&mut self, user: &str, proved_key: Option<KeyHash>) -> Auth {
        // The client chooses the length, so a name longer than any line is dropped.
        self.user = if user.len() <= LineEditor::MAX_LINE { user.into() } else { String::new() };
        self.proved_key = proved_key;
        Auth::Accept
    }

    fn start_shell(
        &mut self,
        channel: ChannelId,
        command: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some((sender, output)) = self.unstarted.take() else {
            return session.channel_failure(channel);
        };
        if let Some(command) = command {
            self.link.push_first_line(command);
        }
        let client = SshClient {
            user: std::mem::take(&mut self.user),
            proved_key: self.proved_key,
            has_terminal: self.window.as_ref().is_some_and(|window| !window.is_dumb),
        };
        let shell =
            Shell { client, output, window: self.window.clone(), has_command: command.is_some() };
        sender.send(shell).map_err(|_| Error::SendError)?;
        session.channel_success(channel)
    }
}

impl server::Handler for Handler {
    type Error = Error;

    /// russh calls this only once the signature is checked. A key that is merely offered
    /// goes to `auth_publickey_offered`, which must never set who the client is.
    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        let fingerprint = key.public_key.fingerprint(HashAlg::Sha256);
        Ok(self.accept(user, fingerprint.sha256().map(KeyHash)))
    }

    /// Lets a client with no key in, without a question.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.accept(user, None))
    }

    /// Dropping `reply` refuses the channel.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(sender) = self.shell_sender.take() {
            // Input comes through `data`, so the reading half would only fill up.
            let (_, output) = channel.split();
            self.unstarted = Some((sender, output));
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.unstarted.is_none() {
            return session.channel_failure(channel);
        }
        self.window = Some(Arc::new(Window::new(term, columns, rows)));
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        channel: ChannelId,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        if let Some(window) = &self.window {
            window.resize(columns, rows);
        }
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start_shell(channel, None, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start_shell(channel, Some(command), session)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        self.link.push(bytes);
        Ok(())
    }

    async fn window_adjusted(
        &mut self,
        _: ChannelId,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.link.set_awaits_window(false);
        Ok(())
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.link.end_input(End::Finished);
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.link.end_input(End::Lost);
        Ok(())
    }

    // russh leaves the rest unanswered, which would hang the client.

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        _value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _is_single: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }
}
