//! The SSH port, through russh's client. Limits that take time are tested in `src/net/ssh`.

mod keys;
#[cfg(feature = "screen")]
mod screen;
mod sessions;

use tempfile::TempDir;

use crate::support::Server;
use crate::support::ssh::SshPort;

/// The folder must outlive the server.
pub fn start(flags: &str) -> (TempDir, Server, SshPort) {
    let data = TempDir::new().unwrap();
    let (server, port) = SshPort::open(data.path(), flags);
    (data, server.reading_log(), port)
}
