//! Opens the server's ports, with errors that name the flag to change.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::TcpListener;

use super::Failure;
use crate::net;

pub const USUAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V6(Ipv6Addr::UNSPECIFIED), 3333);

/// `[::]` is both IP versions, or IPv4 alone on a machine that has no IPv6.
pub fn bind(address: SocketAddr, flag: &'static str) -> Result<TcpListener, Failure> {
    net::listen(address).or_else(|error| match error.kind() {
        ErrorKind::AddrInUse => Err(Failure::PortInUse(address, flag)),
        _ if address.ip() == Ipv6Addr::UNSPECIFIED => {
            bind((Ipv4Addr::UNSPECIFIED, address.port()).into(), flag)
        }
        _ => Err(Failure::Listen(address, error)),
    })
}
