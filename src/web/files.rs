//! The page's files, which are inside the binary. A new one must be listed here.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

/// Nothing from elsewhere, nothing inline, and no framing.
pub const SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const INDEX: &str = include_str!("page/index.html");
const OTHERS: &[(&str, &str)] = files![
    "board.js",
    "dom.js",
    "door.js",
    "game.css",
    "icon.svg",
    "invitation.js",
    "key.js",
    "layout.css",
    "links.js",
    "look.css",
    "main.js",
    "memory.js",
    "offer.js",
    "projector.js",
    "session.js",
    "socket.js",
    "standings.js",
    "talk.js",
];

/// Changes whenever any file does. A page that was open across an upgrade finds that it has
/// another than the server, and loads itself again.
pub static EDITION: LazyLock<String> = LazyLock::new(|| {
    let mut hash = Sha256::new_with_prefix(INDEX);
    for (_, text) in OTHERS {
        hash.update(text);
    }
    format!("{:x}", hash.finalize().iter().fold(0_u64, |all, &byte| all << 8 | u64::from(byte)))
});

/// The media type and the text of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, String)> {
    if path == "/" {
        return Some(("text/html; charset=utf-8", INDEX.replace("{edition}", &EDITION)));
    }
    let &(name, text) = OTHERS.iter().find(|(name, _)| path.strip_prefix('/') == Some(name))?;
    let media_type = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text.into()))
}

#[test]
fn all_that_the_page_loads_is_within_80_kb() {
    let bytes = INDEX.len() + OTHERS.iter().map(|(_, text)| text.len()).sum::<usize>();
    // Each answer has about 500 bytes of headers.
    assert!(bytes + 500 * (1 + OTHERS.len()) <= 80_000, "{bytes}");
}
