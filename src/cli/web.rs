//! `serve --web`. In a build without the `web` feature, `no_web.rs` takes this file's place.

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

pub use super::values::address_or_port as address;
pub use crate::net::web::serve;

/// A QR code for a terminal. It sets its own black and white, so that any theme suits it.
pub fn qr_code(url: &str) -> String {
    let picture =
        QrCode::new(url).map(|code| code.render::<Dense1x2>().build()).unwrap_or_default();
    let rows = picture.lines().map(|row| format!("\x1b[38;5;16;48;5;231m{row}\x1b[m"));
    rows.collect::<Vec<_>>().join("\n")
}
