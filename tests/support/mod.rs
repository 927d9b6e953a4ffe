//! The real binary and plain sockets, for the tests and the benchmark.

#![allow(dead_code, unused_imports, reason = "each user needs a different part")]

mod client;
mod flooder;
#[cfg(target_os = "linux")]
pub mod pty;
pub mod screen;
mod server;
#[cfg(feature = "ssh")]
pub mod ssh;
mod system;
#[cfg(feature = "web")]
pub mod web;

use std::io::Write;
use std::process::{Command, Output, Stdio};

pub use client::{Client, PATIENCE};
pub use flooder::Flooder;
pub use server::Server;
#[cfg(unix)]
pub use system::mode;
pub use system::{dial_admin, is_wine, reason_for_reset};

pub fn tictactoe() -> Command {
    piped(env!("CARGO_BIN_EXE_tictactoe"))
}

/// A program with piped streams and none of the caller's settings.
pub fn piped(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_clear().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.envs(system::NEEDED_VARIABLES.map(|name| (name, std::env::var_os(name).unwrap())));
    command
}

/// Runs the binary to its end on a short input.
pub fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut child = tictactoe().args(arguments).spawn().unwrap();
    // It may exit before reading, which the caller sees in the output.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

/// The resume code that `text` gives out, if any.
pub fn resume_code(text: &str) -> Option<&str> {
    text.split_once("reconnect and type: resume ")?.1.lines().next()
}

/// A temporary folder under `target`, because /tmp is often memory, where a commit costs nothing.
pub fn folder_on_disk() -> tempfile::TempDir {
    tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}
