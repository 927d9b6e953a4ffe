//! The page's files, which are inside the binary. A new one must be listed here.

use std::io::Read;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::GzEncoder;
use sha2::{Digest, Sha256};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const SOURCES: &[(&str, &str)] = files![
    "actions.js",
    "arrival.js",
    "banners.js",
    "board.js",
    "boot.js",
    "connection.js",
    "device.js",
    "dom.js",
    "draw.js",
    "game.css",
    "history.js",
    "icon.svg",
    "index.html",
    "invitation.js",
    "join-form.js",
    "key.js",
    "keys.js",
    "layout.css",
    "links.js",
    "look.css",
    "main.js",
    "offer.js",
    "session.js",
    "socket.js",
    "standings.css",
    "standings.js",
    "storage.js",
    "state.js",
    "talk.js",
];

/// Changes whenever any file does. A page that was open across an upgrade finds that it has
/// another than the server, and loads itself again.
pub static EDITION: LazyLock<String> = LazyLock::new(|| {
    let hash = SOURCES.iter().fold(Sha256::new(), |hash, (_, text)| hash.chain_update(text));
    format!("{:x}", hash.finalize().iter().fold(0_u64, |all, &byte| all << 8 | u64::from(byte)))
});

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| SOURCES.iter().map(File::new).collect());

pub struct File {
    path: String,
    pub media_type: &'static str,
    pub plain: Vec<u8>,
    pub gzipped: Vec<u8>,
}

pub fn find(path: &str) -> Option<&'static File> {
    FILES.iter().find(|file| file.path == path)
}

impl File {
    fn new(&(name, text): &(&str, &str)) -> Self {
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let (plain, mut gzipped) = (text.replace("{edition}", &EDITION).into_bytes(), Vec::new());
        // Reading from memory cannot fail.
        let _ = GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzipped);
        let path = format!("/{}", name.trim_start_matches("index.html"));
        Self { path, media_type, plain, gzipped }
    }
}

#[test]
fn all_that_the_page_loads_is_within_80_kb() {
    // Each answer has about 500 bytes of headers.
    let bytes: usize = FILES.iter().map(|file| file.gzipped.len() + 500).sum();
    assert!(bytes <= 80_000, "{bytes}");
}
