//! The signals that stop the server, and the one that pauses the local program.

use std::future::pending;
use std::process::Command;
use std::{fs, io};

use tokio::signal::unix::{Signal, SignalKind, signal};

pub struct Signals {
    terminate: Signal,
    interrupt: Signal,
    /// `None` under `nohup`, which ignores hangups. A handler would make them count again.
    hangup: Option<Signal>,
}

impl Signals {
    /// From now on, these signals wait for [`Signals::first`] and do not kill the process.
    pub fn catch() -> io::Result<Self> {
        Ok(Self {
            terminate: signal(SignalKind::terminate())?,
            interrupt: signal(SignalKind::interrupt())?,
            hangup: if is_hangup_ignored() { None } else { Some(signal(SignalKind::hangup())?) },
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

/// Pauses this process and the rest of its job, as Ctrl-Z does, and returns when it goes on.
pub fn pause_job() -> io::Result<()> {
    Ok(rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?)
}

async fn receive(signal: Option<Signal>) {
    match signal {
        Some(mut signal) => _ = signal.recv().await,
        None => pending().await,
    }
}

/// Whether the process was started with hangups ignored. Calling `sigaction` would take `unsafe`,
/// so this asks Linux's `/proc`, or else a child, which inherits what is ignored.
fn is_hangup_ignored() -> bool {
    match ignored_signals() {
        Some(mask) => mask & (1 << (SignalKind::hangup().as_raw_value() - 1)) != 0,
        None => survives_a_hangup(Command::new("/bin/sh")),
    }
}

/// If the shell cannot be run, the answer is yes, which leaves the signal as it was found.
fn survives_a_hangup(mut shell: Command) -> bool {
    shell.args(["-c", "kill -HUP $$"]).output().map_or(true, |output| output.status.success())
}

/// One bit for each signal, starting with signal 1.
fn ignored_signals() -> Option<u128> {
    // The file holds the program's name, which need not be UTF-8.
    let status = fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

#[test]
#[cfg(target_os = "linux")]
fn a_shell_tells_whether_hangups_are_ignored() {
    for (wrapper, is_ignored) in [("--ignore-signal=HUP", true), ("--default-signal=HUP", false)] {
        let mut shell = Command::new("env");
        shell.args([wrapper, "/bin/sh"]);
        assert_eq!(survives_a_hangup(shell), is_ignored);
    }
}
