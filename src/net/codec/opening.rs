//! Recognises clients that speak another protocol.
//!
//! Any web page can make a browser POST lines to this port, so none of them may count.

const TLS_HANDSHAKE: u8 = 0x16;
const TLS_VERSION: u8 = 0x03;
/// How a binary PROXY header starts. Its signature goes on to spell `QUIT`, so it must be
/// recognised before that is taken for a command.
const PROXY_START: &[u8] = b"\r\n\r\n\0\r\nQ";
const HTTP_METHODS: [&str; 9] =
    ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH"];

/// How far a connection's first line has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// No byte has come yet.
    Nothing,
    PerhapsTls,
    /// This many bytes of [`PROXY_START`] have matched.
    PerhapsProxy(u8),
    FirstLine,
    /// The client speaks our protocol, so there is nothing more to check.
    Passed,
    /// It was a PROXY header, or an HTTP request, which the operator should hear of.
    Proxy,
    Http,
}

impl Opening {
    /// Whether this raw byte shows that the client speaks another protocol.
    pub fn is_foreign_byte(&mut self, byte: u8) -> bool {
        match (*self, byte) {
            (Self::PerhapsTls, TLS_VERSION) => return true,
            (Self::Nothing, TLS_HANDSHAKE) => *self = Self::PerhapsTls,
            (Self::Nothing, b'\r') => *self = Self::PerhapsProxy(1),
            (Self::PerhapsProxy(matched), _) => {
                *self = match PROXY_START[matched.into()..] {
                    [last] if last == byte => Self::Proxy,
                    [next, ..] if next == byte => Self::PerhapsProxy(matched + 1),
                    _ => Self::Passed,
                };
            }
            (Self::Nothing | Self::PerhapsTls, _) => *self = Self::FirstLine,
            _ => {}
        }
        *self == Self::Proxy
    }

    /// Whether this line shows that the client speaks another protocol.
    pub fn is_foreign_line(&mut self, line: &str) -> bool {
        if let Self::Passed | Self::PerhapsProxy(_) = self {
            return false;
        }
        let is_proxy = ["PROXY TCP", "PROXY UNKNOWN"].iter().any(|start| line.starts_with(start));
        *self = match line {
            _ if is_proxy => Self::Proxy,
            _ if is_http_request(line) => Self::Http,
            _ => Self::Passed,
        };
        *self != Self::Passed || line.starts_with("SSH-")
    }
}

/// Whether `line` has the shape `METHOD TARGET HTTP/1.1`. A long URL leaves only the
/// start of the line to go by, so a well-known method needs no version.
fn is_http_request(line: &str) -> bool {
    let mut words = line.splitn(3, ' ');
    let (Some(method), Some(target)) = (words.next(), words.next()) else { return false };
    let has_target = target.starts_with(['/', '*']) || target.contains(':');
    let has_version = words.next().is_some_and(|rest| rest.starts_with("HTTP/"));
    if HTTP_METHODS.contains(&method) {
        has_target || has_version
    } else {
        has_target && has_version && !method.contains(char::is_lowercase)
    }
}
