//! Reads the values of flags. Each error says what would have been right.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use ipnet::IpNet;

/// Far beyond any use, and far short of overflowing a deadline.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub type Networks = Vec<IpNet>;

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    match humantime::parse_duration(text) {
        Ok(time) if time > LONGEST => Err("the longest time is 365 days"),
        Ok(time) if time.subsec_nanos() % 1_000_000 != 0 => Err("the smallest unit is ms"),
        Ok(time) => Ok(time),
        Err(_) => Err("expected a time with its unit, such as 20s or 2m, or 0"),
    }
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let first = text.to_socket_addrs().ok().and_then(|mut found| found.next());
    first.ok_or("expected an address and a port, such as 0.0.0.0:3333 or [::1]:3333")
}

pub fn networks(text: &str) -> Result<Networks, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Networks::new());
    }
    let network = |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    let networks: Result<_, _> = text.split(',').map(str::trim).map(network).collect();
    networks.map_err(|_| "expected networks such as 10.0.0.0/8,::1, or none")
}
