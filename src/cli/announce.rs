//! What the server prints at start. Scripts read it, so a new line goes last.

use std::collections::BTreeSet;
use std::env::consts::OS;
use std::io::{self, Write};
use std::iter;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use super::addresses::{self, served};
use super::{takes_escape_sequences, web};
use crate::util::ip::is_private;

const OUT_OF_REACH: &str =
    "A friend elsewhere cannot use these private addresses. See docs/hosting.md.";

/// Windows has no nc. Without `-T .`, curl shows nothing while it waits for a line to be typed.
const WINDOWS_CLIENT: &str = "curl.exe -N -T . --no-progress-meter";

/// Where the server can be reached, and where it keeps its records.
pub struct Announcement {
    pub players: SocketAddr,
    pub metrics: Option<SocketAddr>,
    pub data: Option<PathBuf>,
    pub ssh: Option<SshAnnouncement>,
    pub web: Option<WebAnnouncement>,
    pub is_store_new: bool,
    /// The operator has said where people outside reach the server.
    pub has_public_address: bool,
}

pub struct SshAnnouncement {
    pub address: SocketAddr,
    pub fingerprint: String,
}

pub struct WebAnnouncement {
    pub address: SocketAddr,
    pub url: String,
}

impl Announcement {
    pub fn print(&self) {
        let hostname = gethostname::gethostname();
        let mut lines = self.lines(&hostname.to_string_lossy(), &addresses::own(), OS);
        if let Some(WebAnnouncement { url, .. }) = &self.web
            && let Some(line) = lines.iter().position(|line| line.ends_with(url))
            && takes_escape_sequences()
        {
            lines.insert(line + 1, web::qr_code(url));
        }
        // A closed stdout is no reason not to serve.
        let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
    }

    fn lines(&self, hostname: &str, own_addresses: &BTreeSet<IpAddr>, os: &str) -> Vec<String> {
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
            let usable = addresses::usable(ip, own_addresses);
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
        if let Some(WebAnnouncement { address, url }) = &self.web {
            lines.extend([format!("Web on {address}"), format!("To play in a browser: {url}")]);
        }
        if self.is_out_of_reach(own_addresses) {
            lines.push(OUT_OF_REACH.to_owned());
        }
        if os == "windows" {
            let host = if host.contains(':') { &format!("[{host}]") } else { host };
            lines.push(format!("With a recent curl: {WINDOWS_CLIENT} telnet://{host}:{port}"));
        }
        lines
    }

    /// Whether the server is meant for other machines, and yet has only private addresses.
    fn is_out_of_reach(&self, own_addresses: &BTreeSet<IpAddr>) -> bool {
        let (ssh, web) =
            (self.ssh.as_ref().map(|it| it.address), self.web.as_ref().map(|it| it.address));
        let ports = iter::once(self.players).chain(ssh).chain(web);
        // Whoever listens on loopback has chosen to keep other machines from that port.
        let ips = ports.map(|port| port.ip().to_canonical()).filter(|ip| !ip.is_loopback());
        let addresses: Vec<_> = ips.flat_map(|ip| served(ip, own_addresses)).collect();
        !self.has_public_address && !addresses.is_empty() && addresses.into_iter().all(is_private)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listening_on(players: &str) -> Announcement {
        Announcement {
            players: players.parse().unwrap(),
            metrics: "127.0.0.1:9333".parse().ok(),
            data: None,
            ssh: None,
            web: None,
            is_store_new: false,
            has_public_address: false,
        }
    }

    /// `list` is separated by spaces.
    fn addresses(list: &str) -> BTreeSet<IpAddr> {
        list.split_whitespace().map(|address| address.parse().unwrap()).collect()
    }

    fn lines(players: &str) -> Vec<String> {
        let own = addresses("2001:db8::7 fe80::7 ::1 127.0.0.1 192.0.2.7");
        listening_on(players).lines("den", &own, "linux")
    }

    fn warns(announcement: &Announcement, own: &str) -> bool {
        announcement.lines("den", &addresses(own), "linux").contains(&OUT_OF_REACH.to_owned())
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

    #[test]
    fn private_addresses_bring_a_warning_unless_one_is_public() {
        let everywhere = listening_on("[::]:3333");
        let private = "127.0.0.1 10.0.0.7 172.31.0.7 192.168.1.7 169.254.0.7 100.64.0.7 \
                       100.127.0.7 ::1 fe80::7 fd00::7";
        assert!(warns(&everywhere, private));
        for public in ["172.32.0.7", "100.63.0.7", "100.128.0.7", "2001:db8::7"] {
            assert!(!warns(&everywhere, &format!("{private} {public}")), "{public}");
        }
    }

    #[test]
    fn the_warning_goes_by_the_addresses_that_are_listened_on() {
        let own = "127.0.0.1 10.0.0.7 2001:db8::7";
        assert!(warns(&listening_on("0.0.0.0:3333"), own));
        assert!(warns(&listening_on("[::ffff:10.0.0.7]:3333"), own));
        assert!(!warns(&listening_on("127.0.0.1:3333"), own));

        for (players, ssh, expected) in
            [("127.0.0.1:3333", "0.0.0.0:2222", true), ("10.0.0.7:3333", "[::]:2222", false)]
        {
            let ssh = SshAnnouncement { address: ssh.parse().unwrap(), fingerprint: String::new() };
            let announcement = Announcement { ssh: Some(ssh), ..listening_on(players) };
            assert_eq!(warns(&announcement, own), expected, "{players}");
        }
    }

    #[test]
    fn there_is_no_warning_with_unknown_addresses_or_a_given_public_one() {
        assert!(!warns(&listening_on("[::]:3333"), ""));
        let given = Announcement { has_public_address: true, ..listening_on("[::]:3333") };
        assert!(!warns(&given, "10.0.0.7"));
    }

    #[test]
    fn the_warning_and_the_client_for_windows_come_last() {
        let announcement = Announcement { is_store_new: true, ..listening_on("[::]:3333") };
        let lines = announcement.lines("workshop", &addresses("10.0.0.7"), "windows");
        let expected = [
            "Starting with no records.",
            "A friend elsewhere cannot use these private addresses. See docs/hosting.md.",
            "With a recent curl: curl.exe -N -T . --no-progress-meter telnet://workshop:3333",
        ];
        assert_eq!(lines[5..], expected);
        assert!(lines.iter().all(|line| line.len() <= 79));
    }

    #[test]
    fn the_client_for_windows_is_the_one_in_the_manual() {
        let lines = listening_on("[::1]:3333").lines("den", &addresses(""), "windows");
        let (_, command) = lines.last().unwrap().split_once(": ").unwrap();
        let documented = format!("`{}`", command.replace("[::1]", "HOST"));
        assert!(include_str!("../../docs/playing.md").contains(&documented), "{command}");
    }
}
