//! All that differs between Linux, macOS and Windows, so that no other module has to ask.
//!
//! `unix` and `windows` each have the same items.

#[cfg(any(windows, test))]
mod retry;
mod sockets;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use sockets::{
    has_hung_up, has_unsent_output, limit_unacknowledged_time, take_port_from_closed_connections,
};
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
