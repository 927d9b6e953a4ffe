//! Reads the values of flags. Each error says what would have been right.

use std::fmt::{self, Display};
use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroU16;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ipnet::IpNet;
use strum::{EnumMessage, VariantArray};

use crate::protocol::{LineEditor, admin};
use crate::util::duration;

/// A length of time, with 0 as `None`.
#[derive(Clone, Copy, Debug)]
pub struct Time(pub Option<Duration>);

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        duration::parse(text).map(|time| Self((!time.is_zero()).then_some(time)))
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        humantime::format_duration(self.0.unwrap_or_default()).fmt(f)
    }
}

/// Networks or single addresses with commas between them, or `none`.
#[derive(Clone, Debug)]
pub struct Networks(pub Vec<IpNet>);

impl FromStr for Networks {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(Vec::new()));
        }
        let networks: Option<_> =
            text.split(',').map(str::trim).map(crate::util::ip::parse).collect();
        networks.map(Self).ok_or("expected networks such as 10.0.0.0/8,::1, or none")
    }
}

impl Display for Networks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(IpNet::to_string).collect::<Vec<_>>().join(","))
    }
}

/// A host's name or address as others know it, which this machine may be unable to resolve.
#[derive(Clone, Debug)]
pub struct PublicAddress {
    pub host: String,
    pub port: Option<u16>,
}

impl FromStr for PublicAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a host and perhaps a port, such as example.org:2222";
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                (host, Some(port.parse::<NonZeroU16>().map_err(|_| EXPECTED)?.get()))
            }
            _ => (text, None),
        };
        // The host goes into a command that people paste into a shell.
        let host = host.trim_matches(['[', ']']).to_owned();
        let is_name = host.starts_with(char::is_alphanumeric)
            && host.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c));
        (is_name || host.parse::<Ipv6Addr>().is_ok()).then_some(Self { host, port }).ok_or(EXPECTED)
    }
}

/// A port alone stands for all interfaces.
pub fn address_or_port(text: &str) -> Result<SocketAddr, &'static str> {
    let everywhere = |port| SocketAddr::from((Ipv6Addr::UNSPECIFIED, port));
    let address = text.parse::<u16>().map(everywhere).or_else(|_| address(text));
    address.map_err(
        |_| "expected a port, or an address and a port, such as 0.0.0.0:3333 or [::1]:3333",
    )
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let first = text.to_socket_addrs().ok().and_then(|mut found| found.next());
    first.ok_or("expected an address and a port, such as 0.0.0.0:3333 or [::1]:3333")
}

/// Cleans up text for players to read, in the same way as `admin announce` does.
pub fn one_line(text: &str) -> Result<String, String> {
    let too_long = |_| format!("expected at most {} bytes", LineEditor::MAX_LINE);
    admin::plain_line(&text.replace(char::is_whitespace, " ")).map_err(too_long)
}

/// Takes the same words as the setting's command does.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: Clone
        + Display
        + EnumMessage
        + FromStr<Err = strum::ParseError>
        + VariantArray
        + Send
        + Sync,
{
    let words =
        |value: &T| PossibleValue::new(value.to_string()).aliases(value.get_serializations());
    PossibleValuesParser::new(T::VARIANTS.iter().map(words)).try_map(|word| word.parse::<T>())
}

#[test]
fn ipv4_networks_written_as_ipv6_become_ipv4() {
    let networks: Networks = "::ffff:127.0.0.1, ::ffff:10.0.0.0/104, ::1, ::/0".parse().unwrap();
    assert_eq!(networks.to_string(), "127.0.0.1/32,10.0.0.0/8,::1/128,::/0");
}

#[test]
fn a_public_address_is_a_host_and_perhaps_a_port() {
    let read = |text: &str| text.parse().ok().map(|PublicAddress { host, port }| (host, port));
    assert_eq!(read("example.org"), Some(("example.org".into(), None)));
    assert_eq!(read("192.0.2.1:2222"), Some(("192.0.2.1".into(), Some(2222))));
    assert_eq!(read("[2001:db8::1]:22"), Some(("2001:db8::1".into(), Some(22))));
    assert_eq!(read("2001:db8::1"), Some(("2001:db8::1".into(), None)));
    for bad in ["", ":22", "a:0", "a:b", "a b", "a;b", "-oProxyCommand", "ssh://a:22"] {
        assert_eq!(read(bad), None, "{bad}");
    }
}
