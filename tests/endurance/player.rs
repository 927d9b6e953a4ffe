//! One player, who moves at random, always comes back, and notes how each game ends.

use std::error::Error;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::sleep;

use super::audit::{Game, LOSS_WINDOW, PlayerLog, Sighting};
use super::news::News;
use super::web;
use crate::support::ssh::SshPort;

const THINKING_MS: std::ops::Range<u64> = 100..700;
const RECONNECT_PAUSE: Duration = Duration::from_millis(200);
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Where to find the server that is running.
#[derive(Clone)]
pub struct Ports {
    /// How many were killed before it.
    pub server: usize,
    pub tcp: SocketAddr,
    pub ssh: SshPort,
    pub web: SocketAddr,
}

#[derive(Default)]
pub struct Player {
    number: usize,
    name: String,
    room: Option<String>,
    code: Option<String>,
    key: Option<String>,
    seat: Seat,
    log: PlayerLog,
}

/// The latest game. It outlives the connection, because a board does not show the moves' order.
#[derive(Default)]
struct Seat {
    x: String,
    o: String,
    mark: char,
    squares: Vec<usize>,
    resigned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    Tcp,
    Ssh,
    Web,
}

enum Reply {
    Nothing,
    Line(String),
    HangUp,
}

impl Player {
    /// Each habit follows from `number` by a different prime, so that all mixtures occur.
    pub fn new(number: usize) -> Self {
        let pair = number / 2;
        let room = pair.is_multiple_of(5).then(|| format!("room{pair}"));
        Self { number, name: format!("p{number}"), room, ..Self::default() }
    }

    /// Plays until no further server will be announced.
    pub async fn play(mut self, ports: watch::Receiver<Option<Ports>>) -> PlayerLog {
        while ports.has_changed().is_ok() {
            let running = ports.borrow().clone();
            if let Some(running) = running {
                // A kill can break a connection at any step.
                let _ = self.visit(running).await;
            }
            sleep(RECONNECT_PAUSE).await;
        }
        self.log
    }

    fn transport(&self) -> Door {
        match self.number {
            number if number.is_multiple_of(11) => Door::Ssh,
            number if number.is_multiple_of(7) => Door::Web,
            _ => Door::Tcp,
        }
    }

    async fn visit(&mut self, ports: Ports) -> Result<(), Box<dyn Error>> {
        match self.transport() {
            Door::Tcp => self.converse(TcpStream::connect(ports.tcp).await?, ports.server).await,
            Door::Ssh => {
                let mut client = ports.ssh.dial().await?;
                client.authenticate_keyboard_interactive_start("somebody", None).await?;
                let channel = client.channel_open_session().await?;
                channel.request_shell(false).await?;
                self.converse(channel.into_stream(), ports.server).await
            }
            Door::Web => {
                let screen = if self.number.is_multiple_of(2) { "on" } else { "off" };
                let stream = web::connect(ports.web, screen).await?;
                self.converse(stream, ports.server).await
            }
        }
    }

    async fn converse(
        &mut self,
        stream: impl AsyncRead + AsyncWrite + Unpin,
        server: usize,
    ) -> Result<(), Box<dyn Error>> {
        let mut stream = BufReader::new(stream);
        stream.read_until(b'>', &mut Vec::new()).await?;
        stream.write_all(self.opening().as_bytes()).await?;
        let mut lines = stream.lines();
        let mut boards = 0;
        while let Some(line) = lines.next_line().await? {
            let news = News::read(line.trim());
            if let News::Start { board, .. } | News::Move { board } = &news {
                // Only a resumed game can open with a move made.
                self.log.seats_resumed += usize::from(boards == 0 && board.contains('X'));
                boards += 1;
            }
            // A page that resumes between two games is shown the last one again, with its end.
            if matches!(news, News::End { .. }) && boards == 1 && self.transport() == Door::Web {
                continue;
            }
            match self.react(news, server).await {
                Reply::Nothing => {}
                // After a failed write there may still be a game's end to read.
                Reply::Line(line) => _ = lines.get_mut().write_all((line + "\n").as_bytes()).await,
                Reply::HangUp => break,
            }
        }
        Ok(())
    }

    /// Everyone starts in JSON, which alone says whose game was resumed.
    /// Whoever gets a seat back has the last two lines refused, which changes nothing.
    fn opening(&self) -> String {
        let back = match (&self.key, &self.code) {
            (Some(key), _) => format!("login {key}\n"),
            (None, Some(code)) => format!("resume {code}\n"),
            (None, None) => String::new(),
        };
        let claim = if self.number.is_multiple_of(3) { "name" } else { "register" };
        format!("format json\n{back}{claim} {}\n{}\n", self.name, self.join())
    }

    fn join(&self) -> String {
        format!("join {}", self.room.as_deref().unwrap_or_default())
    }

    async fn react(&mut self, news: News, server: usize) -> Reply {
        match news {
            News::Start { x, o, you, board } => {
                (self.seat.x, self.seat.o, self.seat.mark) = (x, o, you);
                return self.look_at(&board).await;
            }
            News::Playing { opponent, you } => {
                let name = self.name.clone();
                let (x, o) = if you == 'X' { (name, opponent) } else { (opponent, name) };
                self.seat = Seat { x, o, mark: you, ..Seat::default() };
            }
            News::Move { board } => return self.look_at(&board).await,
            News::Resigned => self.seat.resigned = true,
            News::Won { winner } => {
                let resigned = std::mem::take(&mut self.seat.resigned);
                self.note(Some(winner), if resigned { "resigned" } else { "line" }, server);
            }
            News::OpponentLeft => {
                if self.room.is_none() && self.seat.squares.len() >= 2 {
                    self.note(Some(self.seat.mark), "left", server);
                }
                return Reply::Line("menu".into());
            }
            News::End { winner, reason } if reason != "void" => self.note(winner, &reason, server),
            News::Menu => {
                // Waiting until the last game is saved means that a kill can undo only the next
                // one.
                sleep(LOSS_WINDOW).await;
                let text = self.number % 2 == 1 && self.transport() != Door::Web;
                let format = if text { "format text\nstyle line\n" } else { "" };
                return Reply::Line(format!("{format}{}", self.join()));
            }
            News::ResumeCode { code } => self.code = Some(code),
            News::Key { key } => self.key = Some(key),
            News::End { .. } | News::Other => {}
        }
        Reply::Nothing
    }

    async fn look_at(&mut self, board: &str) -> Reply {
        let mut board: Vec<char> = board.chars().collect();
        self.seat.follow(&board);
        let Seat { mark, ref squares, .. } = self.seat;
        if ending(&board).is_some() || mark_of(squares.len()) != mark {
            return Reply::Nothing;
        }
        let (mut squares, other) = (squares.clone(), mark_of(squares.len() + 1));
        sleep(Duration::from_millis(fastrand::u64(THINKING_MS))).await;
        let (line, end) = match fastrand::u8(..100) {
            0 => return Reply::HangUp,
            1 => ("resign".into(), Some((Some(other), "resigned"))),
            2 => ("q".into(), Some((Some(other), "left"))),
            _ => {
                let free: Vec<_> = (0..9).filter(|square| !squares.contains(square)).collect();
                let square = fastrand::choice(free).unwrap();
                squares.push(square);
                board[square] = mark;
                (format!("move {}", square + 1), ending(&board))
            }
        };
        if let Some((winner, reason)) = end {
            self.log.last_moves.push(self.seat.game(&squares, winner, reason));
        }
        Reply::Line(line)
    }

    fn note(&mut self, winner: Option<char>, reason: &str, server: usize) {
        let game = self.seat.game(&self.seat.squares, winner, reason);
        let sighting = Sighting { server, transport: self.transport(), at: Instant::now() };
        self.log.games.entry(game).or_default().push(sighting);
    }
}

impl Seat {
    fn game(&self, squares: &[usize], winner: Option<char>, reason: &str) -> Game {
        let moves: Vec<_> = squares.iter().map(|square| (square + 1).to_string()).collect();
        let (x, o) = (self.x.clone(), self.o.clone());
        Game { x, o, moves: moves.join(" "), winner, reason: reason.into() }
    }

    /// Forgets the moves that a kill undid, and adds the new ones: at most one for each side.
    fn follow(&mut self, board: &[char]) {
        let squares = &mut self.squares;
        let kept = (0..squares.len()).take_while(|&turn| board[squares[turn]] == mark_of(turn));
        squares.truncate(kept.count());
        while let Some(square) =
            (0..9).find(|at| board[*at] == mark_of(squares.len()) && !squares.contains(at))
        {
            squares.push(square);
        }
    }
}

/// The winner and the reason, if the game is played out.
fn ending(board: &[char]) -> Option<(Option<char>, &'static str)> {
    let has_line = |mark: &char| LINES.iter().any(|line| line.iter().all(|&at| board[at] == *mark));
    match ['X', 'O'].into_iter().find(has_line) {
        Some(winner) => Some((Some(winner), "line")),
        None => board.iter().all(char::is_ascii_uppercase).then_some((None, "draw")),
    }
}

fn mark_of(turn: usize) -> char {
    ['X', 'O'][turn % 2]
}
