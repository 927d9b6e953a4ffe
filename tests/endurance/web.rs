//! A WebSocket as a stream of lines, so that one player's code serves for every transport.

use std::error::Error;
use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

/// The stream begins with a prompt in place of the greeting, as the other transports' end with one.
pub async fn connect(address: SocketAddr, screen: &str) -> Result<DuplexStream, Box<dyn Error>> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let (mut socket, _) = client_async(format!("ws://{address}/ws"), stream).await?;
    socket.send(Message::text(format!("screen {screen}"))).await?;
    while socket.next().await.ok_or("closed")?? != Message::text(r#"{"type":"ok"}"#) {}
    let (players_end, mut our_end) = duplex(1 << 16);
    our_end.write_all(b"> ").await?;
    tokio::spawn(relay(socket, our_end));
    Ok(players_end)
}

/// Ends when either side does.
async fn relay(mut socket: WebSocketStream<TcpStream>, player: DuplexStream) -> Option<()> {
    let mut lines = BufReader::new(player).lines();
    loop {
        tokio::select! {
            // After a failed write there may still be a game's end to read.
            line = lines.next_line() => drop(socket.send(Message::text(line.ok()??)).await),
            message = socket.next() => if let Message::Text(text) = message?.ok()? {
                lines.get_mut().write_all(format!("{text}\n").as_bytes()).await.ok()?;
            },
        }
    }
}
