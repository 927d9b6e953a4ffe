//! What a request's headers say of who is asking, and how much of that to believe.

use std::net::{IpAddr, SocketAddr};

use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN};
use tracing::warn;

use crate::config::Peer;
use crate::net::Server;
use crate::protocol::WebAddress;

const FORWARDED_FOR: &str = "x-forwarded-for";

pub fn is_forwarder(server: &Server, ip: IpAddr) -> bool {
    server.config.web.iter().flat_map(|web| &web.forwarders).any(|network| network.contains(&ip))
}

/// The client behind `socket`, which may be a proxy's.
pub fn identify(server: &Server, headers: &HeaderMap, socket: Peer) -> Peer {
    if !headers.contains_key(FORWARDED_FOR) {
        return socket;
    }
    // Everyone behind a tunnel comes from loopback, which would exempt them all.
    let unknown = Peer { is_exempt: false, ..socket };
    if !is_forwarder(server, socket.ip) {
        server.stray_forwarder.call_once(|| {
            warn!(peer = %socket.ip, "an X-Forwarded-For header from an address that is not in --forwarded-for; list it only if it is your HTTP proxy");
        });
        return unknown;
    }
    // Each proxy adds to the end, and all before the first that we do not know could be made up.
    let lists = headers.get_all(FORWARDED_FOR).iter().rev();
    for entry in lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b',')) {
        match parse_entry(entry).map(|address| server.config.limits.peer(address)) {
            Some(peer) if is_forwarder(server, peer.ip) => {}
            peer => return peer.unwrap_or(unknown),
        }
    }
    unknown
}

/// Some proxies add the client's port.
fn parse_entry(entry: &[u8]) -> Option<SocketAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().or_else(|_| entry.parse().map(|ip| SocketAddr::new(ip, 0))).ok()
}

/// Any site can make its visitors' browsers open a WebSocket, but cannot forge their `Origin`.
/// A program sends none.
pub fn is_from_own_page(server: &Server, headers: &HeaderMap, socket: Peer) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let is_own = origin.to_str().ok().and_then(|text| text.parse().ok()).is_some_and(
        |origin: WebAddress| {
            let scheme = if origin.is_secure() { "https" } else { "http" };
            let host = headers
                .get(HOST)
                .and_then(|host| format!("{scheme}://{}", host.to_str().ok()?).parse().ok());
            host.iter().chain(&server.config.public_web).any(|own| origin.has_host_and_port_of(own))
        },
    );
    if !is_own && let Some(unlogged) = server.bad_headers.allow() {
        let origin: String = origin.as_bytes().escape_ascii().take(200).map(char::from).collect();
        warn!(peer = %socket.ip, origin, unlogged, "an Origin that is neither the Host nor --public-web");
    }
    is_own
}
