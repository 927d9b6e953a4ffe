//! Opens the server's ports, with errors that name the flag to change.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::TcpListener;

use super::Failure;
use crate::net;

const DEFAULT_PORT: u16 = 3333;

pub fn bind(address: SocketAddr, flag: &'static str) -> Result<TcpListener, Failure> {
    net::listen(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Failure::PortInUse(address, flag),
        _ => Failure::Listen(address, error),
    })
}

/// Both IP versions, or IPv4 alone on a machine that has no IPv6.
pub fn bind_everywhere() -> Result<TcpListener, Failure> {
    match bind((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(), "--listen") {
        Err(Failure::Listen(..)) => bind((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(), "--listen"),
        result => result,
    }
}
