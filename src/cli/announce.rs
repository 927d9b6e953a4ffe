//! What the server prints at start. Scripts read it, so a new line goes last.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use if_addrs::Interface;

/// Where the server can be reached, and where it keeps its records.
pub struct Announcement {
    pub players: SocketAddr,
    pub metrics: Option<SocketAddr>,
    pub data: Option<PathBuf>,
    pub ssh: Option<SshAnnouncement>,
    pub is_store_new: bool,
}

pub struct SshAnnouncement {
    pub address: SocketAddr,
    pub fingerprint: String,
}

impl Announcement {
    pub fn print(&self) {
        let hostname = gethostname::gethostname();
        let lines = self.lines(&hostname.to_string_lossy(), &own_addresses());
        // A closed stdout is no reason not to serve.
        let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
    }

    fn lines(&self, hostname: &str, own_addresses: &BTreeSet<IpAddr>) -> Vec<String> {
        let (ip, port) = (self.players.ip().to_canonical(), self.players.port());
        let host = if ip.is_unspecified() { hostname } else { &self.players.ip().to_string() };
        let mut lines = vec![
            format!("Listening on {}", self.players),
            format!("To play, run: nc {host} {port}"),
        ];
        if let Some(metrics) = self.metrics {
            lines.push(format!("Metrics on http://{metrics}/metrics"));
        }
        // A friend's machine often cannot resolve the host's name.
        if ip.is_unspecified() {
            let served = own_addresses.iter().filter(|own| own.is_ipv4() || ip.is_ipv6());
            let usable = served.filter(|&&own| is_usable_from_elsewhere(own));
            lines.extend(usable.map(|own| format!("Or by address: nc {own} {port}")));
        }
        lines.push(match &self.data {
            Some(dir) => format!("Keeping records in {}", dir.display()),
            None => "Keeping no records; --data DIR would.".to_owned(),
        });
        if let Some(SshAnnouncement { address, fingerprint }) = &self.ssh {
            let ip = address.ip().to_canonical();
            let host = if ip.is_unspecified() { hostname } else { &ip.to_string() };
            lines.push(format!("SSH on {address}, host key {fingerprint}"));
            lines.push(format!("To play over SSH, run: ssh -p {} {host}", address.port()));
        }
        lines.extend(self.is_store_new.then(|| "Starting with no records.".to_owned()));
        lines
    }
}

/// Asks only the kernel. A sandbox may forbid even that, and then there are none.
fn own_addresses() -> BTreeSet<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.iter().filter(|interface| interface.is_oper_up()).map(Interface::ip).collect()
}

fn is_usable_from_elsewhere(address: IpAddr) -> bool {
    // A link-local IPv6 address works only with the name of the caller's own interface.
    let needs_zone = matches!(address, IpAddr::V6(v6) if v6.is_unicast_link_local());
    !address.is_loopback() && !needs_zone
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(players: &str) -> Vec<String> {
        let own = ["2001:db8::7", "fe80::7", "::1", "127.0.0.1", "192.0.2.7"];
        let own = own.iter().map(|address| address.parse().unwrap()).collect();
        let metrics = "127.0.0.1:9333".parse().ok();
        Announcement {
            players: players.parse().unwrap(),
            metrics,
            data: None,
            ssh: None,
            is_store_new: false,
        }
        .lines("den", &own)
    }

    #[test]
    fn on_all_interfaces_the_usable_addresses_are_listed() {
        let expected = [
            "Listening on [::]:3333",
            "To play, run: nc den 3333",
            "Metrics on http://127.0.0.1:9333/metrics",
            "Or by address: nc 192.0.2.7 3333",
            "Or by address: nc 2001:db8::7 3333",
            "Keeping no records; --data DIR would.",
        ];
        assert_eq!(lines("[::]:3333"), expected);
    }

    #[test]
    fn only_addresses_that_are_listened_on_are_offered() {
        assert_eq!(lines("0.0.0.0:3333")[3..4], ["Or by address: nc 192.0.2.7 3333"]);
        assert_eq!(lines("0.0.0.0:3333").len(), 5);
        assert_eq!(lines("127.0.0.1:3333").len(), 4);
    }
}
