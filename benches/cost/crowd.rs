//! Many players on one thread, who answer every prompt at once.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use socket2::SockRef;

use crate::support::Flooder;
use crate::support::{PATIENCE, Server};

pub const DRAWN_GAME: &[u8] = b"159287364";
const MOVE_PROMPT: &str = " to play, square 1-9 (q to leave)> ";

pub struct Crowd {
    poll: Poll,
    players: Vec<Player>,
    /// The guest number of the first player. The rest follow in order.
    first_guest: usize,
    /// Shares the crowd's thread, so that it takes no core from the server.
    pub flooder: Option<Flooder>,
}

struct Player {
    stream: TcpStream,
    opponent: usize,
    moves_made: usize,
    /// When their move was sent, until the opponent has seen it.
    moved_at: Option<Instant>,
}

/// What one stretch of play came to.
pub struct Play {
    pub moves: usize,
    /// Microseconds from sending a move to the opponent's reading it.
    pub latency: Histogram<u64>,
}

impl Crowd {
    pub fn connect(server: &Server, size: usize, first_guest: usize) -> Self {
        let poll = Poll::new().unwrap();
        let connect = |index| {
            let stream = std::net::TcpStream::connect(server.address).unwrap();
            stream.set_nodelay(true).unwrap();
            stream.set_nonblocking(true).unwrap();
            // Closing with a reset leaves no ports tied up for the next run.
            SockRef::from(&stream).set_linger(Some(Duration::ZERO)).unwrap();
            let mut stream = TcpStream::from_std(stream);
            poll.registry().register(&mut stream, Token(index), Interest::READABLE).unwrap();
            Player { stream, opponent: index ^ 1, moves_made: 0, moved_at: None }
        };
        let players = (0..size).map(connect).collect();
        Self { poll, players, first_guest, flooder: None }
    }

    /// Plays as many moves as make `games` for each pair, through the menu each time.
    pub fn play(&mut self, games: usize) -> Play {
        let moves = games * DRAWN_GAME.len() * self.players.len() / 2;
        let mut play = Play { moves: 0, latency: Histogram::new(3).unwrap() };
        let (mut events, mut buffer) = (Events::with_capacity(1024), [0; 4096]);
        let mut last_heard = Instant::now();
        while play.moves < moves {
            assert!(last_heard.elapsed() < PATIENCE, "the games have stalled");
            // If this thread slept, the server would pay for waking it. Remote players cost it
            // no such thing, so this polls without waiting.
            self.poll.poll(&mut events, Some(Duration::ZERO)).unwrap();
            for event in &events {
                last_heard = Instant::now();
                let Token(index) = event.token();
                if let Ok(length) = self.players[index].stream.read(&mut buffer) {
                    assert!(length > 0, "the server closed a player");
                    self.react(index, str::from_utf8(&buffer[..length]).unwrap(), &mut play);
                }
            }
            if let Some(flooder) = &mut self.flooder {
                flooder.pump();
            }
        }

        play
    }

    /// Has half of the players quit. The rest are cut off.
    pub fn leave(mut self) {
        for player in self.players.iter_mut().step_by(2) {
            player.stream.write_all(b"quit\n").unwrap();
        }
    }

    /// A screen is one write, so a read never ends in the middle of one.
    fn react(&mut self, index: usize, screens: &str, play: &mut Play) {
        assert!(!screens.contains("Pick a") && !screens.contains("That square"), "{screens}");
        if let Some((_, rest)) = screens.split_once("Playing ") {
            self.players[index].moves_made = 0;
            // The floor's pairs never change, and it does not call them guests.
            if let Some((guest, _)) =
                rest.strip_prefix("guest").and_then(|rest| rest.split_once('.'))
            {
                self.players[index].opponent = guest.parse::<usize>().unwrap() - self.first_guest;
            }
        }
        let opponent = self.players[index].opponent;
        if screens.contains(" plays ")
            && let Some(sent) = self.players[opponent].moved_at.take()
        {
            play.moves += 1;
            play.latency.record(sent.elapsed().as_micros().try_into().unwrap()).unwrap();
        }

        let player = &mut self.players[index];
        if let Some(before_prompt) = screens.strip_suffix(MOVE_PROMPT) {
            let turn = 2 * player.moves_made + usize::from(before_prompt.ends_with('O'));
            let square = DRAWN_GAME[turn % DRAWN_GAME.len()];
            player.moves_made += 1;
            player.moved_at = Some(Instant::now());
            player.stream.write_all(&[square, b'\n']).unwrap();
        } else if screens.ends_with("choice> ") {
            player.stream.write_all(b"1\n").unwrap();
        }
    }
}
