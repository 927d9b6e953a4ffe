//! The binary as its users meet it: as a process, over real sockets.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "test code")]

mod admin;
mod bots;
mod command_line;
mod export;
mod faults;
mod limits;
#[cfg(all(target_os = "linux", feature = "screen"))]
mod local_screen;
#[cfg(target_os = "linux")]
mod manual;
mod operating;
#[cfg(target_os = "linux")]
mod programs;
mod proxy;
#[cfg(all(feature = "ssh", feature = "web"))]
mod secrets;
mod shutdown;
#[cfg(feature = "ssh")]
mod ssh;
#[cfg(all(target_os = "linux", feature = "ssh"))]
mod ssh_programs;
#[cfg(target_os = "linux")]
mod starter;
mod store;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
#[cfg(feature = "web")]
mod web;
mod wire;
