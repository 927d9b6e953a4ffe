//! Stands in for `ssh.rs` in a build without the `ssh` feature.

use std::future::Pending;
use std::io;
use std::net::SocketAddr;
use std::path::Path;

use super::Failure;
use super::announce::SshAnnouncement;
use crate::net::Server;

const MISSING: &str = "this program was built without SSH; build it with --features ssh";

/// Refuses the flag, before the server has touched anything.
pub fn address(_: &str) -> Result<SocketAddr, &'static str> {
    Err(MISSING)
}

/// This type has no values, because such a build never opens an SSH port.
pub enum SshPort {}

impl SshPort {
    pub fn open(_: SocketAddr, _: &Path) -> Result<Self, Failure> {
        Err(io::Error::other(MISSING).into())
    }

    pub fn announcement(&self) -> io::Result<SshAnnouncement> {
        match *self {}
    }

    pub fn serve(self, _: &Server) -> Pending<()> {
        match self {}
    }
}

#[test]
fn the_flag_says_what_is_missing() {
    use clap::Parser;

    let parsed = super::flags::Cli::try_parse_from(["tictactoe", "serve", "--ssh", "[::1]:22"]);
    assert!(parsed.unwrap_err().to_string().contains("--features ssh"));
}
