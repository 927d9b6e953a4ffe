//! The link that brings others to a room or a tournament, and its QR code.

use qrcode::{Color, QrCode};
use serde::Serialize;

use crate::config::Config;
use crate::protocol::{Name, WebAddress};

/// A longer link would make a QR code that is too dense to scan, and slow to make.
const MAX_QR_BYTES: usize = 360;

pub struct Inviter {
    address: WebAddress,
    last: Option<Invitation>,
}

#[derive(Hash, Serialize)]
pub struct Invitation {
    link: String,
    /// For someone with `nc`.
    line: String,
    /// Rows of `#` for dark and `.` for light.
    qr_code: Option<Vec<String>>,
    /// Who cannot open the link.
    warning: Option<&'static str>,
}

/// The public address, or else the one that the page came from, unless a friend cannot use that.
pub fn address(config: &Config, found_at: Option<WebAddress>) -> Option<WebAddress> {
    let nearby = config.web.as_ref().map(|web| web.nearby.clone());
    let has_better = nearby.as_ref().is_some_and(|nearby| !nearby.is_loopback());
    let found_at = found_at.filter(|address| !(address.is_loopback() && has_better));
    config.public_web.clone().or(found_at).or(nearby)
}

impl Inviter {
    pub fn new(address: WebAddress) -> Self {
        Self { address, last: None }
    }

    /// The link to a form that sends `command` with `name`. Its QR code is made only once.
    pub fn invitation(&mut self, command: &str, name: &Name) -> &Invitation {
        let link = self.address.invitation(command, name);
        self.last.take_if(|last| last.link != link);
        self.last.get_or_insert_with(|| Invitation {
            qr_code: (link.len() <= MAX_QR_BYTES).then(|| qr_code(&link)).flatten(),
            link,
            line: format!("{command} {name}"),
            warning: match &self.address {
                own if own.is_loopback() => Some("Only this computer can open the link."),
                own if own.is_private() => Some("Only people on your network can open the link."),
                _ => None,
            },
        })
    }
}

fn qr_code(link: &str) -> Option<Vec<String>> {
    let code = QrCode::new(link).ok()?;
    let draw = |row: &[Color]| row.iter().map(|module| module.select('#', '.')).collect();
    Some(code.to_colors().chunks(code.width()).map(draw).collect())
}

#[test]
fn a_link_leads_where_a_friend_can_follow_and_says_if_only_some_can() {
    let parse = |text: &str| text.parse::<WebAddress>().ok();
    for (public, found_at, nearby, expected, warning) in [
        ("https://example.org/a/", "http://den/", "http://10.0.0.7/", "https://example.org/a/", ""),
        ("", "https://example.net/b/", "http://10.0.0.7/", "https://example.net/b/", ""),
        ("", "http://den.local/", "http://10.0.0.7/", "http://den.local/", "your network"),
        ("", "http://localhost/", "http://10.0.0.7/", "http://10.0.0.7/", "your network"),
        ("", "http://[::1]:9/", "http://127.0.0.1/", "http://[::1]:9/", "this computer"),
    ] {
        let web =
            crate::config::Web { port: 80, nearby: parse(nearby).unwrap(), forwarders: Vec::new() };
        let config = Config { public_web: parse(public), web: Some(web), ..Config::default() };
        let mut inviter = Inviter::new(address(&config, parse(found_at)).unwrap());
        let invitation = inviter.invitation("join", &Name::guest(1));
        assert_eq!(invitation.link, format!("{expected}#join=guest1"));
        assert_eq!(
            invitation.warning.map(|it| it.contains(warning)),
            (!warning.is_empty()).then_some(true)
        );
    }
}
