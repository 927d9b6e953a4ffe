//! The PROXY header, versions 1 and 2, in which a proxy names its client.

use std::net::SocketAddr;
use std::time::Duration;

use ppp::{v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

const HEADER_TIME: Duration = Duration::from_secs(5);
const MAX_TEXT_HEADER: usize = 107;
/// Far more than any proxy's extensions take.
const MAX_BINARY_BODY: u16 = 4096;

#[cfg(feature = "ssh")]
pub fn starts_header(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PROXY ") || bytes.starts_with(v2::PROTOCOL_PREFIX)
}

/// The client that the header names, or `socket` for `LOCAL` and `UNKNOWN`. `None` if the
/// header is missing, late or bad. Not a byte past it is read.
pub async fn read_client(
    stream: &mut (impl AsyncRead + Unpin),
    socket: SocketAddr,
) -> Option<SocketAddr> {
    let read = async {
        let mut header = vec![0; v2::PROTOCOL_PREFIX.len()];
        stream.read_exact(&mut header).await.ok()?;
        if header == v2::PROTOCOL_PREFIX {
            read_binary(stream, header, socket).await
        } else {
            read_text(stream, header, socket).await
        }
    };
    timeout(HEADER_TIME, read).await.ok()?
}

async fn read_text(
    stream: &mut (impl AsyncRead + Unpin),
    mut header: Vec<u8>,
    socket: SocketAddr,
) -> Option<SocketAddr> {
    while header.starts_with(b"PROXY ")
        && !header.ends_with(b"\n")
        && header.len() < MAX_TEXT_HEADER
    {
        header.push(stream.read_u8().await.ok()?);
    }
    // The parser slices its text by bytes, which is safe only for ASCII.
    let header =
        Some(&header[..]).filter(|header| header.is_ascii() && header.ends_with(b"\r\n"))?;
    Some(match v1::Header::try_from(header).ok()?.addresses {
        v1::Addresses::Tcp4(ends) => (ends.source_address, ends.source_port).into(),
        v1::Addresses::Tcp6(ends) => (ends.source_address, ends.source_port).into(),
        v1::Addresses::Unknown => socket,
    })
}

async fn read_binary(
    stream: &mut (impl AsyncRead + Unpin),
    mut header: Vec<u8>,
    socket: SocketAddr,
) -> Option<SocketAddr> {
    let mut fixed = [0; 4];
    stream.read_exact(&mut fixed).await.ok()?;
    let length = Some(u16::from_be_bytes([fixed[2], fixed[3]]))
        .filter(|&length| length <= MAX_BINARY_BODY)?;
    header.extend(fixed);
    stream.take(length.into()).read_to_end(&mut header).await.ok()?;

    let header = v2::Header::try_from(&header[..]).ok()?;
    Some(match (header.command, header.addresses) {
        (v2::Command::Proxy, v2::Addresses::IPv4(ends)) => {
            (ends.source_address, ends.source_port).into()
        }
        (v2::Command::Proxy, v2::Addresses::IPv6(ends)) => {
            (ends.source_address, ends.source_port).into()
        }
        _ => socket,
    })
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;

    use super::*;

    const SOCKET: &str = "127.0.0.1:1";
    const BINARY: &[u8] =
        b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x7f\0\0\x01\0\x09\x0d\x05";

    async fn client(mut bytes: &[u8]) -> Option<(String, &[u8])> {
        let client = read_client(&mut bytes, SOCKET.parse().unwrap()).await?;
        Some((client.to_string(), bytes))
    }

    #[tokio::test]
    async fn a_header_names_the_client_and_what_follows_is_left() {
        for (header, expected) in [
            (&b"PROXY TCP4 192.0.2.7 127.0.0.1 9 3333\r\n"[..], "192.0.2.7:9"),
            (b"PROXY TCP6 2001:db8::7 ::1 9 3333\r\n", "[2001:db8::7]:9"),
            (b"PROXY UNKNOWN\r\n", SOCKET),
            (BINARY, "192.0.2.7:9"),
            (b"\r\n\r\n\0\r\nQUIT\n\x20\0\0\0", SOCKET),
        ] {
            assert_eq!(
                client(&[header, b"1\n"].concat()).await,
                Some((expected.into(), &b"1\n"[..]))
            );
        }
    }

    #[tokio::test]
    async fn no_damage_to_a_header_causes_a_panic_and_none_is_taken_in_part() {
        let mut rng = fastrand::Rng::with_seed(1);
        for header in [BINARY, b"PROXY TCP4 192.0.2.7 127.0.0.1 9 3333\r\n", b"PROXY UNKNOWN x\r\n"]
        {
            for length in 0..header.len() {
                assert_eq!(client(&header[..length]).await, None);
                for _ in 0..50 {
                    let mut damaged = header.to_vec();
                    damaged[length] = rng.choice([rng.clone().u8(..), b'\r', b'\n', b' ']).unwrap();
                    client(&damaged).await;
                }
            }
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_header_has_five_seconds() {
        let (mut ours, mut theirs) = tokio::io::duplex(64);
        theirs.write_all(b"PROXY TCP4 192.0.").await.unwrap();
        let start = tokio::time::Instant::now();
        assert_eq!(read_client(&mut ours, SOCKET.parse().unwrap()).await, None);
        assert_eq!(start.elapsed(), Duration::from_secs(5));
    }
}
