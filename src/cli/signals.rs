//! The signals that stop the server.

use std::future::pending;
use std::{fs, io};

use tokio::signal::unix::{Signal, SignalKind, signal};
use tracing::warn;

pub struct Signals {
    terminate: Signal,
    interrupt: Signal,
    /// `None` under `nohup`, which ignores hangups. A handler would make them count again.
    hangup: Option<Signal>,
}

impl Signals {
    /// From now on, these signals wait for [`Signals::first`] and do not kill the process.
    pub fn catch() -> io::Result<Self> {
        let hangup = SignalKind::hangup();
        Ok(Self {
            terminate: signal(SignalKind::terminate())?,
            interrupt: signal(SignalKind::interrupt())?,
            hangup: if may_be_ignored(hangup) { None } else { Some(signal(hangup)?) },
        })
    }

    pub async fn first(&mut self) {
        // A terminal that closes can send two hangups, the shell's and the kernel's, so a
        // hangup counts only as the first signal.
        let hangup = self.hangup.take();
        tokio::select! {
            () = self.terminate_or_interrupt() => {}
            () = receive(hangup) => {}
        }
        warn!("signal received; a second one stops the server at once");
    }

    pub async fn second(&mut self) {
        self.terminate_or_interrupt().await;
    }

    async fn terminate_or_interrupt(&mut self) {
        tokio::select! {
            _ = self.terminate.recv() => {}
            _ = self.interrupt.recv() => {}
        }
    }
}

/// From now on a write past the file-size limit fails, as on a full disk, and does not kill
/// the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    // The handler stays when its stream is dropped.
    signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).map(drop)
}

async fn receive(signal: Option<Signal>) {
    match signal {
        Some(mut signal) => _ = signal.recv().await,
        None => pending().await,
    }
}

/// Whether the process may have been started with this signal ignored. Calling `sigaction`
/// would take `unsafe`, so this reads Linux's `/proc`, and says yes where there is none.
fn may_be_ignored(kind: SignalKind) -> bool {
    ignored_signals().is_none_or(|mask| mask & (1 << (kind.as_raw_value() - 1)) != 0)
}

/// One bit for each signal, starting with signal 1.
fn ignored_signals() -> Option<u128> {
    // The file holds the program's name, which need not be UTF-8.
    let status = fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
