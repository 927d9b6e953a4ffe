//! The floor is the least that a server could do: read a line, and write screens that were made
//! beforehand. The real server's cost is given as a ratio to it.

use std::io::{Read, Write};
use std::process;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use socket2::SockRef;
use tictactoe::{Config, Rehearsal};

use crate::crowd::DRAWN_GAME;
use crate::support::{self, Server};

/// Ends a relay whose benchmark was killed.
const LIFETIME: Duration = Duration::from_secs(60);
const LISTENER: Token = Token(usize::MAX);

/// The argument that makes the benchmark's own binary run the relay.
pub const FLAG: &str = "--relay";

/// What a line brings its sender, and the other of the pair.
type Screens = [String; 2];

pub fn start() -> Server {
    let this_program = std::env::current_exe().unwrap();
    Server::spawn(support::piped(this_program.to_str().unwrap()).arg(FLAG))
}

/// Pairs connections in order of arrival, and answers each line from the recording.
pub fn relay() -> ! {
    let recording = record_one_round();
    let opening = recording.last().unwrap().clone();
    let mut listener = TcpListener::bind(([127, 0, 0, 1], 0).into()).unwrap();
    SockRef::from(&listener).listen(i32::MAX).unwrap();
    println!("Listening on {}", listener.local_addr().unwrap());

    let mut poll = Poll::new().unwrap();
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE).unwrap();
    let (mut streams, mut lines_by_pair) = (Vec::new(), Vec::new());
    let (mut events, mut buffer) = (Events::with_capacity(1024), [0; 64]);
    let started = Instant::now();

    while started.elapsed() < LIFETIME {
        poll.poll(&mut events, Some(LIFETIME)).unwrap();
        for Token(index) in events.iter().map(mio::event::Event::token) {
            if Token(index) == LISTENER {
                while let Ok((mut stream, _)) = listener.accept() {
                    let index = streams.len();
                    stream.set_nodelay(true).unwrap();
                    poll.registry()
                        .register(&mut stream, Token(index), Interest::READABLE)
                        .unwrap();
                    streams.push(stream);
                    if index % 2 == 1 {
                        lines_by_pair.push(0);
                        send(&opening, index, &streams);
                    }
                }
            } else if let Ok(1..) = streams[index].read(&mut buffer) {
                let lines = &mut lines_by_pair[index / 2];
                send(&recording[*lines % recording.len()], index, &streams);
                *lines += 1;
            }
        }
    }
    process::exit(1);
}

fn send(screens: &Screens, sender: usize, streams: &[TcpStream]) {
    for (screen, mut stream) in screens.iter().zip([&streams[sender], &streams[sender ^ 1]]) {
        if !screen.is_empty() {
            let _ = stream.write(screen.as_bytes());
        }
    }
}

/// The real server's screens for a game and the pairing after it, so the sizes match.
fn record_one_round() -> Vec<Screens> {
    let mut server = Rehearsal::new(&Config::default());
    let (x, o) = (server.connect(), server.connect());
    server.send(x, "name player_x\n1\n");
    server.send(o, "name player_o\n1\n");
    let _opening = (server.take_output(x), server.take_output(o));

    let moves = DRAWN_GAME.iter().zip([[x, o], [o, x]].into_iter().cycle());
    let record = |(&key, pair): (&u8, [_; 2])| {
        server.send(pair[0], &format!("{}\n", char::from(key)));
        pair.map(|player| server.take_output(player).replace('\n', "\r\n"))
    };
    moves.chain([(&b'1', [x, o]), (&b'1', [o, x])]).map(record).collect()
}
