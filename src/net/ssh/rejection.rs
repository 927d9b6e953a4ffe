//! Turns a client away before any cryptography, in words that its user gets to read.

use super::SERVER_ID;
use crate::protocol::Rejection;

const SSH_MSG_DISCONNECT: u8 = 1;
const HOST_NOT_ALLOWED_TO_CONNECT: u32 = 1;
const BLOCK_SIZE: usize = 8;
const LEAST_PADDING: usize = 4;

/// The server's first line, and a message that may be sent at any time (RFC 4253, 11.1).
/// A plain line of text would be legal too, but OpenSSH does not show one.
pub fn notice(rejection: Rejection) -> Vec<u8> {
    let language = b"";
    let payload = [
        &[SSH_MSG_DISCONNECT][..],
        &HOST_NOT_ALLOWED_TO_CONNECT.to_be_bytes(),
        &with_length(rejection.to_string().as_bytes()),
        &with_length(language),
    ];
    [SERVER_ID.as_bytes(), b"\r\n", &packet(&payload.concat())].concat()
}

/// An unencrypted packet (RFC 4253, 6).
fn packet(payload: &[u8]) -> Vec<u8> {
    let unpadded = size_of::<u32>() + size_of::<u8>() + payload.len();
    let padding = (unpadded + LEAST_PADDING).next_multiple_of(BLOCK_SIZE) - unpadded;
    #[expect(clippy::cast_possible_truncation, reason = "padding is less than two blocks")]
    with_length(&[&[padding as u8], payload, &vec![0; padding]].concat())
}

fn with_length(bytes: &[u8]) -> Vec<u8> {
    #[expect(clippy::cast_possible_truncation, reason = "a rejection is one short line")]
    let length = bytes.len() as u32;
    [&length.to_be_bytes(), bytes].concat()
}
