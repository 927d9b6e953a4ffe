//! The limits of the SSH port, over in-memory streams and in paused time.

use std::sync::atomic::{AtomicBool, Ordering};

use russh::keys::PublicKeyOrCertificate;
use russh::{ChannelMsg, client};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::Instant;

use super::*;
use crate::net::listener::admit;
use crate::net::pipe::Pipe;

const SECOND: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_secs(60 * 60);
const ROOMY: u32 = 1 << 21;

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

struct Harness {
    server: Arc<Server>,
    acceptor: SshAcceptor,
    is_reset: Arc<AtomicBool>,
}

impl Harness {
    fn new(flags: &str) -> Self {
        Self {
            server: Server::new(crate::Config::from_flags(flags.split_whitespace()).unwrap()),
            acceptor: SshAcceptor::new(HostKey::generate().unwrap()),
            is_reset: Arc::default(),
        }
    }

    /// From an address that is not exempt.
    fn dial(&self) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(ROOMY as usize);
        let pipe = Pipe { stream: ours, is_reset: Arc::clone(&self.is_reset) };
        admit(
            &self.server,
            pipe,
            self.server.config.limits.peer(([192, 0, 2, 1], 1).into()),
            self.acceptor.clone(),
        );
        theirs
    }

    async fn log_in(&self, window_size: u32) -> client::Handle<Trusting> {
        let config = Arc::new(client::Config { window_size, ..client::Config::default() });
        let mut client = client::connect_stream(config, self.dial(), Trusting).await.unwrap();
        client.authenticate_keyboard_interactive_start("ada", None).await.unwrap();
        client
    }

    /// How long it takes until the server has no task left.
    async fn time_to_close(&self) -> Duration {
        let start = Instant::now();
        timeout(HOUR, self.server.closed()).await.unwrap();
        start.elapsed()
    }
}

async fn shell(client: &client::Handle<Trusting>) -> russh::Channel<client::Msg> {
    let channel = client.channel_open_session().await.unwrap();
    channel.request_shell(false).await.unwrap();
    channel
}

async fn read_to_close(channel: &mut russh::ChannelReadHalf) -> String {
    let mut text = Vec::new();
    while let Some(message) = timeout(HOUR, channel.wait()).await.unwrap() {
        if let ChannelMsg::Data { data } = message {
            text.extend(data);
        }
    }
    String::from_utf8(text).unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_stalled_handshake_holds_its_place_for_two_minutes() {
    let harness = Harness::new("--max-per-address 1");
    let _silent = harness.dial();
    let mut notice = Vec::new();
    harness.dial().read_to_end(&mut notice).await.unwrap();
    assert_eq!(notice, rejection::notice(Rejection::AddressFull));

    assert_eq!(harness.time_to_close().await, 120 * SECOND);
    harness.log_in(ROOMY).await;
}

#[tokio::test(start_paused = true)]
async fn logging_in_without_asking_for_a_shell_is_a_stall_too() {
    let harness = Harness::new("");
    let client = harness.log_in(ROOMY).await;
    let _channel = client.channel_open_session().await.unwrap();
    assert!(harness.time_to_close().await <= 120 * SECOND);
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_does_not_wait_for_handshakes() {
    let harness = Harness::new("");
    let _clients = (harness.dial(), harness.log_in(ROOMY).await);
    harness.server.start_draining();
    assert_eq!(harness.time_to_close().await, Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn an_oversized_packet_is_refused_before_it_is_sent() {
    let harness = Harness::new("");
    let mut client = harness.dial();
    client.write_all(b"SSH-2.0-test\r\n\0\x01\0\0............").await.unwrap();
    assert_eq!(harness.time_to_close().await, Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn the_handshakes_of_one_address_are_spread_out() {
    let harness = Harness::new("");
    let start = Instant::now();
    let mut clients: Vec<_> = (0..52).map(|_| harness.dial()).collect();
    for client in &mut clients {
        client.read_u8().await.unwrap();
    }
    assert_eq!(start.elapsed(), SECOND);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_grants_no_window_is_cut_off() {
    let harness = Harness::new("");
    let client = harness.log_in(0).await;
    let _channel = shell(&client).await;
    assert_eq!(harness.time_to_close().await.as_secs(), 60);
    assert!(harness.is_reset.load(Ordering::Relaxed));
}

#[tokio::test(start_paused = true)]
async fn a_client_that_leaves_with_its_window_shut_is_not_waited_for() {
    let harness = Harness::new("");
    let client = harness.log_in(0).await;
    let _channel = shell(&client).await;
    client.send_ping().await.unwrap();
    client.disconnect(russh::Disconnect::ByApplication, "", "").await.unwrap();
    assert!(harness.time_to_close().await < SECOND);
}

#[tokio::test(start_paused = true)]
async fn input_that_nobody_takes_stops_the_socket() {
    let harness = Harness::new("--line-rate 0");
    let client = harness.log_in(0).await;
    let channel = shell(&client).await;
    assert!(timeout(30 * SECOND, channel.data(&vec![b'x'; 80 * 1024][..])).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn messages_that_make_no_line_are_held_to_the_line_rate() {
    for (flags, is_held) in [("", true), ("--exempt 192.0.2.0/24", false)] {
        let harness = Harness::new(flags);
        let client = harness.log_in(ROOMY).await;
        let start = Instant::now();
        for _ in 0..2400 {
            client.send_ping().await.unwrap();
        }
        assert_eq!(start.elapsed() > 10 * SECOND, is_held, "{flags}");
    }
}

#[tokio::test(start_paused = true)]
async fn dragging_a_window_does_not_delay_the_next_key() {
    let harness = Harness::new("");
    let client = harness.log_in(ROOMY).await;
    let (mut output, input) = shell(&client).await.split();
    for columns in 0..5 * 120 {
        input.window_change(columns, 24, 0, 0).await.unwrap();
        sleep(SECOND / 120).await;
    }
    let start = Instant::now();
    input.data(&b"quit\n"[..]).await.unwrap();
    assert!(read_to_close(&mut output).await.contains("Bye."));
    assert!(start.elapsed() < SECOND / 20, "{:?}", start.elapsed());
}

#[tokio::test(start_paused = true)]
async fn a_long_script_is_answered_in_full_at_the_line_rate() {
    let harness = Harness::new("");
    let client = harness.log_in(4096).await;
    let (mut output, input) = shell(&client).await.split();
    let start = Instant::now();
    let send = async {
        timeout(HOUR, input.data("3\n".repeat(4200).as_bytes())).await.unwrap().unwrap();
        input.eof().await.unwrap();
    };
    let ((), text) = tokio::join!(send, read_to_close(&mut output));
    assert_eq!(text.matches("X wins: 0").count(), 4200);
    assert!(start.elapsed() >= 200 * SECOND);
}
