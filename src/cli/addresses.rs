//! This machine's own addresses, and which of them a friend can use.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::Interface;

/// The addresses at which a socket that is bound to `ip` is reached.
pub fn served(ip: IpAddr, own_addresses: &BTreeSet<IpAddr>) -> Vec<IpAddr> {
    if ip.is_unspecified() {
        own_addresses.iter().copied().filter(|own| own.is_ipv4() || ip.is_ipv6()).collect()
    } else {
        vec![ip]
    }
}

/// The addresses of the interfaces that are up, or none if a sandbox forbids asking.
pub fn own() -> BTreeSet<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.iter().filter(|interface| interface.is_oper_up()).map(Interface::ip).collect()
}

/// Those of the [`served`] addresses that another machine can use.
pub fn usable(ip: IpAddr, own_addresses: &BTreeSet<IpAddr>) -> impl Iterator<Item = IpAddr> {
    // A link-local IPv6 address works only with the name of the caller's own interface.
    let needs_zone = |own| matches!(own, IpAddr::V6(v6) if v6.is_unicast_link_local());
    served(ip, own_addresses).into_iter().filter(move |&own| !own.is_loopback() && !needs_zone(own))
}

/// The likeliest address at which another device on the same network reaches `bound`.
pub fn nearby(bound: SocketAddr, own_addresses: &BTreeSet<IpAddr>) -> SocketAddr {
    let ip = bound.ip().to_canonical();
    // The worst doubt comes first. An address that ends in .1 is usually on a network that this
    // machine made for its containers.
    let doubts = |&address: &IpAddr| match address {
        IpAddr::V4(v4) => (v4.is_link_local(), v4.octets()[3] == 1, false, !v4.is_private()),
        IpAddr::V6(_) => (false, true, true, false),
    };
    let fallback = if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip };
    SocketAddr::new(usable(ip, own_addresses).min_by_key(doubts).unwrap_or(fallback), bound.port())
}

#[test]
fn a_link_for_the_same_network_avoids_loopback_and_the_networks_of_containers() {
    for (bound, own, expected) in [
        (
            "[::]:80",
            "127.0.0.1 169.254.0.9 172.17.0.1 192.168.1.7 100.64.0.9 fd00::7",
            "192.168.1.7:80",
        ),
        ("[::]:80", "127.0.0.1 fe80::7 fd00::7", "[fd00::7]:80"),
        ("0.0.0.0:80", "127.0.0.1 fd00::7", "127.0.0.1:80"),
        ("[::1]:80", "192.168.1.7", "[::1]:80"),
    ] {
        let own = own.split(' ').map(|address| address.parse().unwrap()).collect();
        assert_eq!(nearby(bound.parse().unwrap(), &own).to_string(), expected);
    }
}
