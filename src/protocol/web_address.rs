//! Where a browser finds the page.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;

use hyper::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Name;
use crate::util::ip;

/// With an ordinary room's name, this still makes a QR code that a phone can read.
const MAX_BYTES: usize = 200;
const LOCAL_DOMAINS: [&str; 5] = ["local", "lan", "home", "internal", "arpa"];
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// An `http` or `https` URL that ends in `/`, so that the page's own URLs are relative to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebAddress {
    url: Arc<str>,
    /// In lower case, and without the brackets of an IPv6 address.
    host: Arc<str>,
    port: u16,
}

impl WebAddress {
    /// Whether only the machine itself can open it.
    pub fn is_loopback(&self) -> bool {
        self.host.parse().map_or(&*self.host == "localhost", |ip: IpAddr| ip.is_loopback())
    }

    /// Whether the internet cannot open it.
    pub fn is_private(&self) -> bool {
        let has_local_name =
            self.host.rsplit_once('.').is_none_or(|(_, end)| LOCAL_DOMAINS.contains(&end));
        self.host.parse().map_or(has_local_name, ip::is_private)
    }

    pub fn is_secure(&self) -> bool {
        self.url.starts_with("https:")
    }

    pub fn has_host_and_port_of(&self, other: &Self) -> bool {
        (&self.host, self.port) == (&other.host, other.port)
    }

    /// A link to a form that sends `command` with `name`. They are in the fragment, which a browser
    /// sends to nobody.
    pub fn invitation(&self, command: &str, name: &Name) -> String {
        format!("{self}#{command}={}", utf8_percent_encode(name.as_str(), ESCAPED))
    }
}

impl From<SocketAddr> for WebAddress {
    fn from(socket: SocketAddr) -> Self {
        let (url, host) = (format!("http://{socket}/").into(), socket.ip().to_string().into());
        Self { url, host, port: socket.port() }
    }
}

impl FromStr for WebAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected the page's URL, such as https://example.org/game/";
        let is_plain =
            text.len() <= MAX_BYTES && text.is_ascii() && !text.contains(['#', '?', '@']);
        let uri: Uri = text.parse().ok().filter(|_| is_plain).ok_or(EXPECTED)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some(scheme @ "http") => (scheme, 80),
            Some(scheme @ "https") => (scheme, 443),
            _ => return Err(EXPECTED),
        };
        let authority = uri.authority().filter(|it| !it.host().is_empty()).ok_or(EXPECTED)?;
        let port =
            if authority.as_str() == authority.host() { Some(usual_port) } else { uri.port_u16() };
        Ok(Self {
            url: format!("{scheme}://{authority}{}/", uri.path().trim_end_matches('/')).into(),
            host: authority.host().trim_matches(['[', ']']).to_ascii_lowercase().into(),
            port: port.ok_or(EXPECTED)?,
        })
    }
}

impl fmt::Display for WebAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url)
    }
}

#[test]
fn an_address_is_a_plain_url_that_ends_in_a_slash() {
    let link = |text: &str| {
        Some(text.parse::<WebAddress>().ok()?.invitation("join", &Name::parse("é-1").ok()?))
    };
    assert_eq!(link("https://example.org").unwrap(), "https://example.org/#join=%C3%A9-1");
    assert_eq!(link("HTTP://[::1]:8/game").unwrap(), "http://[::1]:8/game/#join=%C3%A9-1");
    for bad in [
        "",
        "example.org",
        "ftp://a/",
        "http://",
        "http://a:x/",
        "http://a/#b",
        "http://a/?b",
        "http://a b/",
        "http://u@a/",
    ] {
        assert_eq!(link(bad), None, "{bad}");
    }
}
