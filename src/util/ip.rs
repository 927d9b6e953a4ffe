//! Reads a network or a single address: `10.0.0.0/8`, `::1`.

use std::net::IpAddr;

use ipnet::{IpNet, Ipv4Net};

pub fn parse(text: &str) -> Option<IpNet> {
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).ok()?;
    Some(as_ipv4(network).map_or(network, IpNet::V4).trunc())
}

/// The address itself, or for IPv6 its /64.
pub fn of_one_customer(peer: IpAddr) -> IpNet {
    IpNet::new_assert(peer, if peer.is_ipv4() { 32 } else { 64 }).trunc()
}

/// Whether the internet has no route to `address`.
pub fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => {
            // 100.64.0.0/10 is for the customers of a provider who share one public address.
            let is_shared = matches!(v4.octets(), [100, 64..128, ..]);
            v4.is_loopback() || v4.is_link_local() || v4.is_private() || is_shared
        }
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unicast_link_local() || v6.is_unique_local(),
    }
}

/// Peers are matched as IPv4 even when they arrive as `::ffff:a.b.c.d`, so networks must be.
fn as_ipv4(network: IpNet) -> Option<Ipv4Net> {
    let IpNet::V6(network) = network else { return None };
    let prefix_len = network.prefix_len().checked_sub(128 - 32)?;
    Ipv4Net::new(network.addr().to_ipv4_mapped()?, prefix_len).ok()
}
