//! Many JSON bots on one thread, who answer every turn at once and always draw.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use socket2::Socket;

use crate::crowd::DRAWN_GAME;
use crate::frames;
#[cfg(feature = "web")]
use crate::support::web::WebPort;
use crate::support::{PATIENCE, Server};

const OK: &str = "{\"type\":\"ok\"}\r\n";

pub struct Bots {
    poll: Poll,
    players: Vec<Bot>,
    /// All that the bots have read between them.
    pub bytes: usize,
}

struct Bot {
    stream: TcpStream,
    is_on_web: bool,
    /// The start of a line or a frame whose end has yet to come.
    unread: Vec<u8>,
}

impl Bots {
    /// Bots who find their games through the menu, as a crowd does.
    pub fn strangers(server: &Server, count: usize) -> Self {
        Self::new(count, false, || {
            let mut client = server.connect();
            client.ask("format json", OK);
            client.socket
        })
    }

    /// The same by WebSocket, with `screen` as "on" or "off".
    #[cfg(feature = "web")]
    pub fn on_the_web(port: &WebPort, count: usize, screen: &str) -> Self {
        Self::new(count, true, || crate::web::socket_at_the_menu(port, screen))
    }

    fn new(count: usize, is_on_web: bool, connect: impl Fn() -> Socket) -> Self {
        let poll = Poll::new().unwrap();
        let start = |index| {
            let socket = connect();
            socket.set_nonblocking(true).unwrap();
            // Closing with a reset leaves no ports tied up for the next run.
            socket.set_linger(Some(Duration::ZERO)).unwrap();
            let mut stream = TcpStream::from_std(socket.into());
            poll.registry().register(&mut stream, Token(index), Interest::READABLE).unwrap();
            let bot = Bot { stream, is_on_web, unread: Vec::new() };
            bot.send("1");
            bot
        };
        let players = (0..count).map(start).collect();
        Self { poll, players, bytes: 0 }
    }

    /// Plays until `games` games' worth of moves have been seen, and returns their number.
    pub fn play(&mut self, games: usize) -> usize {
        let (mut events, mut buffer) = (Events::with_capacity(1024), [0; 4096]);
        // Both players see each move.
        let (mut seen, mut last_news) = (0, Instant::now());
        while seen < 2 * games * DRAWN_GAME.len() {
            assert!(last_news.elapsed() < PATIENCE, "the games have stalled");
            // If this thread slept, the server would pay for waking it. Remote players cost it
            // no such thing, so this polls without waiting.
            self.poll.poll(&mut events, Some(Duration::ZERO)).unwrap();
            for event in &events {
                let bot = &mut self.players[event.token().0];
                while let Ok(length) = bot.stream.read(&mut buffer) {
                    assert!(length > 0, "the server closed a bot");
                    self.bytes += length;
                    seen += bot.react(&buffer[..length]);
                    if length < buffer.len() {
                        break;
                    }
                }
                last_news = Instant::now();
            }
        }
        seen / 2
    }
}

impl Bot {
    /// Returns how many moves it saw. Parsing in full would leave the server waiting for us.
    fn react(&mut self, bytes: &[u8]) -> usize {
        self.unread.extend_from_slice(bytes);
        let split = if self.is_on_web { frames::split_first } else { split_first_line };
        let (mut moves, mut rest) = (0, &self.unread[..]);
        while let Some((line, after)) = split(rest) {
            rest = after;
            let line = str::from_utf8(line).unwrap();
            // A ping is empty.
            if line.is_empty() {
                continue;
            }
            match field(line, r#""type":"#) {
                "move" => moves += 1,
                "turn" => {
                    let free = field(line, r#""board":"#).matches('.').count();
                    let square = char::from(DRAWN_GAME[DRAWN_GAME.len() - free]);
                    self.send(&format!("move {square} {}", field(line, r#""id":"#)));
                }
                "menu" => self.send("1"),
                "error" => panic!("{line}"),
                _ => {}
            }
        }
        self.unread.drain(..self.unread.len() - rest.len());
        moves
    }

    fn send(&self, line: &str) {
        let bytes = if self.is_on_web { frames::text(line) } else { format!("{line}\n").into() };
        (&self.stream).write_all(&bytes).unwrap();
    }
}

fn split_first_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    memchr::memchr(b'\n', bytes).map(|end| bytes.split_at(end + 1))
}

fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split_once(key).unwrap().1.split([',', '}']).next().unwrap().trim_matches('"')
}
