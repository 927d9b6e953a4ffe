//! The answer to each HTTP request.

use std::sync::OnceLock;

use hyper::body::Incoming;
use hyper::header::{
    ALLOW, CACHE_CONTROL, CONNECTION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, SEC_WEBSOCKET_KEY,
    SEC_WEBSOCKET_VERSION, UPGRADE, X_CONTENT_TYPE_OPTIONS,
};
use hyper::http::response::Builder;
use hyper::{Method, Request, Response, StatusCode};
use percent_encoding::percent_decode_str;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::warn;

use super::{WebEntrance, caller};
use crate::config::Peer;
use crate::net::Server;
use crate::web::files;

type Answer = hyper::http::Result<Response<String>>;

/// If the answer grants a WebSocket, `upgrade` is set to whose it is.
pub fn respond(
    server: &Server,
    request: &Request<Incoming>,
    socket: Peer,
    upgrade: &OnceLock<(Peer, WebEntrance)>,
) -> Answer {
    let path = request.uri().path();
    match (path, files::find(path)) {
        (_, None) if !["/ws", "/health"].contains(&path) => {
            text(StatusCode::NOT_FOUND).body("There is no such page.\n".into())
        }
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            text(StatusCode::METHOD_NOT_ALLOWED)
                .header(ALLOW, "GET, HEAD")
                .body("Use GET.\n".into())
        }
        (_, Some((media_type, file))) => answer(StatusCode::OK, media_type).body(file),
        ("/ws", None) => open_web_socket(server, request, socket, upgrade),
        (_, None) => text(StatusCode::OK).body("ok".into()),
    }
}

fn open_web_socket(
    server: &Server,
    request: &Request<Incoming>,
    socket: Peer,
    upgrade: &OnceLock<(Peer, WebEntrance)>,
) -> Answer {
    // The browser's key gets through any proxy, but each hop has to pass the upgrade on by itself.
    let upgraded = create_response_with_body(request, String::new);
    if upgraded.is_err() && request.headers().contains_key(SEC_WEBSOCKET_KEY) {
        server.lost_upgrade.call_once(|| {
            warn!(peer = %socket.ip, "a proxy is not passing WebSockets on, so the page cannot connect; docs/hosting.md has its settings");
        });
    }
    if !caller::is_from_own_page(server, request.headers(), socket) {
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
        (caller::identify(server, request.headers(), socket), WebEntrance { page })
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
        .header(CONTENT_SECURITY_POLICY, files::SECURITY_POLICY)
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
}

fn text(status: StatusCode) -> Builder {
    answer(status, "text/plain; charset=utf-8")
}
