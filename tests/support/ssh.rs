//! A server with an SSH port, and russh's client to reach it.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use russh::client::{self, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::{PATIENCE, Server};

/// What a server has announced of its SSH port.
#[derive(Clone)]
pub struct SshPort {
    pub address: SocketAddr,
    pub fingerprint: String,
}

/// Trusts only the host key that was announced.
impl client::Handler for SshPort {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        key: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(key.public_key().fingerprint(HashAlg::Sha256).to_string() == self.fingerprint)
    }
}

impl SshPort {
    /// Starts a server, and leaves its log unread.
    pub fn open(data: &Path, flags: &str) -> (Server, Self) {
        let mut command = Server::command(flags);
        let mut server = Server::spawn(command.args(["--ssh", "127.0.0.1:0", "--data"]).arg(data));
        let port = loop {
            if let Some(rest) = server.next_stdout_line().strip_prefix("SSH on ") {
                let (address, fingerprint) = rest.split_once(", host key ").unwrap();
                break Self { address: address.parse().unwrap(), fingerprint: fingerprint.into() };
            }
        };
        (server, port)
    }

    /// A client that has exchanged keys, and has yet to say who it is.
    pub async fn dial(&self) -> Result<Handle<Self>, russh::Error> {
        self.dial_over(TcpStream::connect(self.address).await?).await
    }

    pub async fn dial_over(&self, stream: TcpStream) -> Result<Handle<Self>, russh::Error> {
        stream.set_nodelay(true)?;
        client::connect_stream(Arc::default(), stream, self.clone()).await
    }

    pub async fn guest(&self) -> Session {
        Session::without_key(self.dial().await.unwrap(), "somebody").await
    }

    pub async fn with_key(&self, user: &str, key: &PrivateKey) -> Session {
        let mut client = self.dial().await.unwrap();
        let key = PrivateKeyWithHashAlg::new(Arc::new(key.clone()), None);
        assert!(client.authenticate_publickey(user, key).await.unwrap().success());
        Session::open(client).await
    }
}

/// The same key for the same `seed`.
pub fn key(seed: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[seed; 32]).into()
}

/// One player's session channel.
pub struct Session {
    pub client: Handle<SshPort>,
    pub channel: Channel<Msg>,
    pub exit_status: Option<u32>,
    unread: Vec<u8>,
}

impl Session {
    pub async fn without_key(mut client: Handle<SshPort>, user: &str) -> Self {
        let answer = client.authenticate_keyboard_interactive_start(user, None).await.unwrap();
        assert!(matches!(answer, KeyboardInteractiveAuthResponse::Success), "{answer:?}");
        Self::open(client).await
    }

    async fn open(client: Handle<SshPort>) -> Self {
        let channel = client.channel_open_session().await.unwrap();
        Self { client, channel, exit_status: None, unread: Vec::new() }
    }

    pub async fn ask_for_terminal(&self, term: &str, columns: u32) {
        self.channel.request_pty(false, term, columns, 24, 0, 0, &[]).await.unwrap();
    }

    /// Starts the game, and reads up to the first prompt.
    pub async fn shell(&mut self) -> String {
        self.channel.request_shell(false).await.unwrap();
        self.until("choice> ").await
    }

    pub async fn send(&self, bytes: impl AsRef<[u8]>) {
        self.channel.data(bytes.as_ref()).await.unwrap();
    }

    /// Types a line and reads up to `expected`.
    pub async fn ask(&mut self, line: &str, expected: &str) -> String {
        self.send(format!("{line}\n")).await;
        self.until(expected).await
    }

    /// Reads up to and including `expected`.
    pub async fn until(&mut self, expected: &str) -> String {
        loop {
            let mut windows = self.unread.windows(expected.len());
            if let Some(at) = windows.position(|window| window == expected.as_bytes()) {
                return String::from_utf8(self.unread.drain(..at + expected.len()).collect())
                    .unwrap();
            }
            assert!(
                self.fill().await,
                "closed before {expected:?}: {}",
                self.unread.escape_ascii()
            );
        }
    }

    /// Reads to the end of the channel.
    pub async fn rest(&mut self) -> String {
        while self.fill().await {}
        String::from_utf8(std::mem::take(&mut self.unread)).unwrap()
    }

    pub async fn next_message(&mut self) -> Option<ChannelMsg> {
        let message = timeout(PATIENCE, self.channel.wait()).await;
        message.unwrap_or_else(|_| panic!("no more after: {}", self.unread.escape_ascii()))
    }

    async fn fill(&mut self) -> bool {
        match self.next_message().await {
            Some(ChannelMsg::Data { data }) => self.unread.extend(data),
            Some(ChannelMsg::ExitStatus { exit_status }) => self.exit_status = Some(exit_status),
            Some(_) => {}
            None => return false,
        }
        true
    }
}
