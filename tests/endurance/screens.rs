//! People at the full screen, who play the computer, watch others and resize their windows.

use std::error::Error;
use std::time::Duration;

use russh::ChannelMsg;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::player::Ports;
use crate::support::screen::Emulator;

const PAUSE: Duration = Duration::from_millis(300);

/// Plays until no further server will be announced, and returns how many results it saw.
pub async fn play(ports: watch::Receiver<Option<Ports>>) -> usize {
    let mut results = 0;
    while ports.has_changed().is_ok() {
        let running = ports.borrow().clone();
        if let Some(running) = running {
            // A kill can break a connection at any step.
            let _ = visit(running, &mut results).await;
        }
        sleep(PAUSE).await;
    }
    results
}

async fn visit(ports: Ports, results: &mut usize) -> Result<(), Box<dyn Error>> {
    let mut client = ports.ssh.dial().await?;
    client.authenticate_keyboard_interactive_start("somebody", None).await?;
    let mut channel = client.channel_open_session().await?;
    channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await?;
    channel.exec(false, "screen on").await?;
    let mut emulator = Emulator::new(200, 60);
    loop {
        while let Ok(message) = timeout(PAUSE, channel.wait()).await {
            if let ChannelMsg::Data { data } = message.ok_or("closed")? {
                emulator.receive(data);
            }
        }
        let keys = if emulator.shows("Your move") {
            fastrand::u8(1..=9).to_string()
        } else if emulator.shows("[ Play again ]") {
            *results += 1;
            format!("watch p{}\r", fastrand::u16(..2_000))
                + if fastrand::bool() { "r\r" } else { "" }
        } else {
            // A paste gets a digit into the line, and 2 is the computer.
            "menu\r\x1b[200~2\x1b[201~\r".into()
        };
        channel.data(keys.as_bytes()).await?;
        if fastrand::u8(..20) == 0 {
            channel.window_change(fastrand::u32(40..=200), fastrand::u32(16..=60), 0, 0).await?;
        }
    }
}
