//! Many JSON bots on one thread, who answer every turn at once and always draw.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::crowd::DRAWN_GAME;
use crate::support::{PATIENCE, Server};

const OK: &str = "{\"type\":\"ok\"}\r\n";

pub struct Bots {
    poll: Poll,
    players: Vec<Bot>,
}

struct Bot {
    stream: TcpStream,
    /// The start of a line whose end has yet to come.
    unread: String,
}

impl Bots {
    /// Bots who find their games through the menu, as a crowd does.
    pub fn strangers(server: &Server, count: usize) -> Self {
        let poll = Poll::new().unwrap();
        let connect = |index| {
            let mut client = server.connect();
            client.ask("format json", OK);
            client.send("1\n");
            client.socket.set_nonblocking(true).unwrap();
            // Closing with a reset leaves no ports tied up for the next run.
            client.socket.set_linger(Some(Duration::ZERO)).unwrap();
            let mut stream = TcpStream::from_std(client.socket.into());
            poll.registry().register(&mut stream, Token(index), Interest::READABLE).unwrap();
            Bot { stream, unread: String::new() }
        };
        let players = (0..count).map(connect).collect();
        Self { poll, players }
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
                    seen += bot.react(str::from_utf8(&buffer[..length]).unwrap());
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
    fn react(&mut self, text: &str) -> usize {
        self.unread.push_str(text);
        let whole = self.unread.rfind('\n').map_or(0, |end| end + 1);
        let mut moves = 0;
        for line in self.unread[..whole].lines() {
            match field(line, r#""type":"#) {
                "move" => moves += 1,
                "turn" => {
                    let free = field(line, r#""board":"#).matches('.').count();
                    let square = char::from(DRAWN_GAME[DRAWN_GAME.len() - free]);
                    let answer = format!("move {square} {}\n", field(line, r#""id":"#));
                    self.stream.write_all(answer.as_bytes()).unwrap();
                }
                "menu" => self.stream.write_all(b"1\n").unwrap(),
                "error" => panic!("{line}"),
                _ => {}
            }
        }
        self.unread.drain(..whole);
        moves
    }
}

fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split_once(key).unwrap().1.split([',', '}']).next().unwrap().trim_matches('"')
}
