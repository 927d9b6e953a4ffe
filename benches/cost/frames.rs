//! WebSocket frames by hand, so that a client costs no more by WebSocket than by TCP.

/// A client's frame of under 126 bytes. A mask of zeros leaves the payload as it is.
pub fn short(first_byte: u8, payload: &str) -> Vec<u8> {
    let masked_length = 0x80 | u8::try_from(payload.len()).unwrap();
    [&[first_byte, masked_length, 0, 0, 0, 0], payload.as_bytes()].concat()
}

pub fn text(line: &str) -> Vec<u8> {
    short(0x81, line)
}

/// The payload of a server's frame of under 64 KiB and what follows it, once it is whole.
pub fn split_first(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match *bytes {
        [_, length @ ..126, ref rest @ ..] => rest.split_at_checked(length.into()),
        [_, 126, high, low, ref rest @ ..] => {
            rest.split_at_checked(u16::from_be_bytes([high, low]).into())
        }
        _ => None,
    }
}
