//! The answer to each HTTP request.

use std::sync::OnceLock;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{
    ACCEPT_ENCODING, ALLOW, CACHE_CONTROL, CONNECTION, CONTENT_ENCODING, CONTENT_SECURITY_POLICY,
    CONTENT_TYPE, HOST, LOCATION, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE,
    X_CONTENT_TYPE_OPTIONS,
};
use hyper::http::response::Builder;
use hyper::{HeaderMap, Method, Request, Response, StatusCode};
use percent_encoding::percent_decode_str;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::warn;

use super::{WebAcceptor, identity};
use crate::config::Peer;
use crate::net::Server;
use crate::ui::web::files::{self, File};

type HttpResult = hyper::http::Result<Response<Full<Bytes>>>;

/// If the answer grants a WebSocket, `upgrade` is set to whose it is.
pub fn respond(
    server: &Server,
    request: &Request<Incoming>,
    socket: Peer,
    upgrade: &OnceLock<(Peer, WebAcceptor)>,
) -> HttpResult {
    let path = request.uri().path();
    match (path, files::find(path)) {
        (_, None) if !["/ws", "/health"].contains(&path) => match mended_link(path) {
            Some(link) => text(StatusCode::FOUND).header(LOCATION, link).body("".into()),
            None => text(StatusCode::NOT_FOUND).body("There is no such page.\n".into()),
        },
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            text(StatusCode::METHOD_NOT_ALLOWED)
                .header(ALLOW, "GET, HEAD")
                .body("Use GET.\n".into())
        }
        (_, Some(file)) => send_file(server, request.headers(), file),
        ("/ws", None) => open_web_socket(server, request, socket, upgrade),
        (_, None) => text(StatusCode::OK).body("ok".into()),
    }
}

/// Where a link was meant to lead before a chat app escaped its `#`. It is relative, because the
/// page may be under a path.
fn mended_link(path: &str) -> Option<String> {
    let fragment = path.strip_prefix("/%23").or_else(|| path.strip_prefix("/%2523"))?;
    Some(format!("./{}#{fragment}", "../".repeat(fragment.matches('/').count())))
}

fn send_file(server: &Server, headers: &HeaderMap, file: &'static File) -> HttpResult {
    let answer = answer(StatusCode::OK, file.media_type)
        .header(CONTENT_SECURITY_POLICY, security_policy(server, headers));
    let encodings = headers.get(ACCEPT_ENCODING).and_then(|it| it.to_str().ok());
    if encodings.is_some_and(|list| list.split(',').any(|it| it.trim() == "gzip")) {
        answer.header(CONTENT_ENCODING, "gzip").body(Bytes::from_static(&file.gzipped).into())
    } else {
        answer.body(Bytes::from_static(&file.plain).into())
    }
}

/// Nothing from elsewhere, nothing inline, and no framing. To older Safari `'self'` does not cover
/// a WebSocket, so the server's own hosts are named too.
fn security_policy(server: &Server, headers: &HeaderMap) -> String {
    let public = server.config.public_web.as_ref().map(ToString::to_string);
    let hosts = [
        headers.get(HOST).and_then(|host| host.to_str().ok()),
        public.as_ref().and_then(|url| url.split('/').nth(2)),
    ];
    let is_plain =
        |host: &&str| host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c));
    let sockets = hosts.into_iter().flatten().filter(is_plain);
    let sockets: Vec<_> = sockets.map(|host| format!(" ws://{host} wss://{host}")).collect();
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
        connect-src 'self'{}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        sockets.concat()
    )
}

fn open_web_socket(
    server: &Server,
    request: &Request<Incoming>,
    socket: Peer,
    upgrade: &OnceLock<(Peer, WebAcceptor)>,
) -> HttpResult {
    // The browser's key gets through any proxy, but each hop has to pass the upgrade on by itself.
    let upgraded = create_response_with_body(request, Full::default);
    if upgraded.is_err() && request.headers().contains_key(SEC_WEBSOCKET_KEY) {
        server.lost_upgrade.call_once(|| {
            warn!(peer = %socket.ip, "a proxy is not passing WebSockets on, so the page cannot connect; docs/hosting.md has its settings");
        });
    }
    if !identity::is_from_own_page(server, request.headers(), socket) {
        return text(StatusCode::FORBIDDEN)
            .body("That page is not this server's. See --public-web.\n".into());
    }
    let Ok(response) = upgraded else {
        return text(StatusCode::UPGRADE_REQUIRED)
            .header(UPGRADE, "websocket")
            .header(SEC_WEBSOCKET_VERSION, "13")
            .body("This is for a WebSocket.\n".into());
    };
    let page = request.uri().query().and_then(|query| query.strip_prefix("page="));
    let page = page.and_then(|page| percent_decode_str(page).decode_utf8_lossy().parse().ok());
    upgrade.get_or_init(|| {
        (identity::identify(server, request.headers(), socket), WebAcceptor { page })
    });
    Ok(response)
}

/// Every answer but an upgrade is its connection's last, so no socket idles between requests.
fn answer(status: StatusCode, media_type: &str) -> Builder {
    let is_upgrade_required = status == StatusCode::UPGRADE_REQUIRED;
    Response::builder()
        .status(status)
        .header(CONNECTION, if is_upgrade_required { "upgrade, close" } else { "close" })
        .header(CONTENT_TYPE, media_type)
        // Some shared caches override `no-cache`, and would serve old scripts after an upgrade.
        .header(CACHE_CONTROL, "private, no-store")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
}

fn text(status: StatusCode) -> Builder {
    answer(status, "text/plain; charset=utf-8")
}
