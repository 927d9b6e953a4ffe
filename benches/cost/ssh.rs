//! What SSH costs: its own players, and those on TCP.

use std::thread;

use tempfile::TempDir;
use tokio::net::TcpSocket;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{mpsc, oneshot};

use crate::crowd::Crowd;
use crate::rounds::{Spread, take_turns};
use crate::support::Server;
use crate::support::ssh::SshPort;
use crate::{FLAGS, probe, start_server_on};

const ROUNDS: usize = 15;
const TCP_PLAYERS: usize = 200;
/// For each pair, which makes 18,000 moves.
const GAMES: usize = 20;
const SSH_PLAYERS: usize = 1_000;
/// As many as one address may have open.
const FLOODERS: usize = 64;

struct Sample {
    moves_per_cpu_second: f64,
    p99_ms: f64,
    bytes_per_player: f64,
    handshakes: u32,
}

pub fn beside_tcp() {
    println!("{TCP_PLAYERS} TCP players, median of {ROUNDS} rounds");
    let rounds = take_turns(ROUNDS, [&without_ssh, &|| with_ssh(0), &|| with_ssh(FLOODERS)]);
    let row = |name: &str, figure: fn(&[Sample; 3]) -> f64| {
        println!("  {name:38}{}", Spread::of(&rounds, figure));
    };
    row("moves per CPU-second, SSH on to off", |[off, on, _]| {
        on.moves_per_cpu_second / off.moves_per_cpu_second
    });
    row("bytes per connection, SSH on to off", |[off, on, _]| {
        on.bytes_per_player / off.bytes_per_player
    });
    row("p99 alone, ms", |[_, calm, _]| calm.p99_ms);
    row("p99 beside a handshake flood, ms", |[.., flooded]| flooded.p99_ms);
    row("ratio", |[_, calm, flooded]| flooded.p99_ms / calm.p99_ms);
    row("handshakes that the flood completed", |[.., flooded]| flooded.handshakes.into());

    let bytes = runtime().block_on(bytes_per_ssh_player());
    println!("{SSH_PLAYERS} SSH players, in games and with terminals");
    println!("  {:38}{bytes:.0}", "bytes per connection");
}

fn without_ssh() -> Sample {
    let data = TempDir::new().unwrap();
    sample(&start_server_on(data.path()), || || 0)
}

fn with_ssh(flooders: usize) -> Sample {
    let data = TempDir::new().unwrap();
    let (server, port) = start_with_ssh(&data);
    sample(&server, || start_flood(port, flooders))
}

/// The flood comes from 127.0.0.2, which this server does not exempt.
fn start_with_ssh(data: &TempDir) -> (Server, SshPort) {
    let (server, port) = SshPort::open(data.path(), &format!("{FLAGS} --exempt 127.0.0.1/32"));
    (server.discarding_log(), port)
}

/// The flood starts with the timed games, so that they meet its burst.
fn sample<Stop: FnOnce() -> u32>(server: &Server, start_flood: impl FnOnce() -> Stop) -> Sample {
    let empty_kib = probe::resident_kib(server);
    let mut crowd = Crowd::connect(server, TCP_PLAYERS, 1);
    crowd.play(1);
    let bytes_per_player = (probe::resident_kib(server) - empty_kib) * 1024.0 / TCP_PLAYERS as f64;

    let stop_flood = start_flood();
    let cpu_before = probe::cpu_time(server);
    let play = crowd.play(GAMES);
    let cpu = probe::cpu_time(server).saturating_sub(cpu_before);
    Sample {
        moves_per_cpu_second: play.moves as f64 / cpu.as_secs_f64(),
        p99_ms: play.latency.value_at_quantile(0.99) as f64 / 1e3,
        bytes_per_player,
        handshakes: stop_flood(),
    }
}

/// Returns a call that ends the flood, and counts the handshakes that it completed.
fn start_flood(port: SshPort, flooders: usize) -> impl FnOnce() -> u32 {
    let (stop, stopped) = oneshot::channel();
    let (completed, count) = mpsc::unbounded_channel();
    let flood = thread::spawn(move || {
        let runtime = runtime();
        for _ in 0..flooders {
            runtime.spawn(shake_hands_for_ever(port.clone(), completed.clone()));
        }
        runtime.block_on(stopped).unwrap();
    });
    move || {
        stop.send(()).unwrap();
        flood.join().unwrap();
        count.len().try_into().unwrap()
    }
}

async fn shake_hands_for_ever(port: SshPort, completed: mpsc::UnboundedSender<()>) {
    loop {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 2], 0).into()).unwrap();
        // Being turned away is the server's answer, not an error.
        if let Ok(stream) = socket.connect(port.address).await
            && port.dial_over(stream).await.is_ok()
        {
            completed.send(()).unwrap();
        }
    }
}

async fn bytes_per_ssh_player() -> f64 {
    let data = TempDir::new().unwrap();
    let (server, port) = start_with_ssh(&data);
    let empty_kib = probe::resident_kib(&server);
    let mut players = Vec::new();
    for _ in 0..SSH_PLAYERS {
        let mut player = port.guest().await;
        player.ask_for_terminal("xterm", 80).await;
        player.shell().await;
        player.ask("help\n2\n5", "Computer plays").await;
        players.push(player);
    }
    (probe::resident_kib(&server) - empty_kib) * 1024.0 / SSH_PLAYERS as f64
}

fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}
