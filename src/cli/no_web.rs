//! Stands in for `web.rs` in a build without the `web` feature.

use std::future::{Pending, pending};
use std::net::SocketAddr;

use tokio::net::TcpListener;

use crate::net::Server;

/// Refuses the flag, so that `serve` and `qr_code` are never called.
pub fn address(_: &str) -> Result<SocketAddr, &'static str> {
    Err("this program was built without the web; build it with --features web")
}

pub fn serve(_: &Server, _: TcpListener) -> Pending<()> {
    pending()
}

pub fn qr_code(_: &str) -> String {
    String::new()
}

#[test]
fn the_flag_says_what_is_missing() {
    use clap::Parser;

    let parsed = super::flags::Cli::try_parse_from(["tictactoe", "serve", "--web", "8080"]);
    assert!(parsed.unwrap_err().to_string().contains("--features web"));
}
