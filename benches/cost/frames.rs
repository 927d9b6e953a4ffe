//! WebSocket frames by hand, so that a client costs no more by WebSocket than by TCP.

/// A client's frame of under 64 KiB. A mask of zeros leaves the payload as it is.
pub fn masked(first_byte: u8, payload: &str) -> Vec<u8> {
    let length = match u16::try_from(payload.len()).unwrap().to_be_bytes() {
        [0, low @ ..126] => &[0x80 | low][..],
        [high, low] => &[0x80 | 0x7e, high, low],
    };
    [&[first_byte], length, &[0; 4], payload.as_bytes()].concat()
}

pub fn text(line: &str) -> Vec<u8> {
    masked(0x81, line)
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
