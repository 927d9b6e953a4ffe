//! What players with the full screen cost, at 80x24.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio::runtime::Builder;
use tokio::time::{sleep, timeout};

use crate::support::Server;
use crate::support::screen::{END_OF_FRAME, Emulator};
use crate::support::ssh::{Session, SshPort};
use crate::{FLAGS, bystanders, probe};

const PLAYERS: usize = 1_000;
const WATCHED: Duration = Duration::from_secs(10);
/// A win in a row, a win on a diagonal, and a draw.
const GAMES: [&str; 3] = ["14253", "12539", "159287364"];
/// As many as one address may have open.
const FLOODERS: usize = 64;

pub fn a_thousand_players() {
    Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        bytes_for_a_move().await;
        at_the_menu_and_then_with_clocks().await;
    });
}

fn start(flags: &str) -> (TempDir, Server, SshPort) {
    let data = TempDir::new().unwrap();
    let (server, port) = SshPort::open(data.path(), &format!("{FLAGS} --screen on {flags}"));
    (data, server.discarding_log(), port)
}

async fn arrive(port: &SshPort) -> (Session, Emulator) {
    let (mut player, mut emulator) = (port.guest().await, Emulator::new(80, 24));
    player.ask_for_terminal("xterm", 80).await;
    player.channel.request_shell(false).await.unwrap();
    emulator.watch_ssh(&mut player, "Play a stranger").await;
    (player, emulator)
}

async fn bytes_for_a_move() {
    let (_data, _server, port) = start("");
    let (mut players, mut sizes) = ([arrive(&port).await, arrive(&port).await], Vec::new());
    for (game, line) in GAMES.into_iter().cycle().zip(["join lunch"].into_iter().chain(["r"; 11])) {
        for (player, _) in &mut players {
            player.send(format!("{line}\r")).await;
            sleep(Duration::from_millis(100)).await;
        }
        for (player, _) in &mut players {
            unread_bytes(player).await;
        }
        for (turn, square) in game.bytes().enumerate() {
            players[turn % 2].0.send([square]).await;
            for (player, _) in &mut players {
                sizes.push(player.until(END_OF_FRAME).await.len());
            }
        }
        players.reverse();
    }
    sizes.sort_unstable();
    let (median, most) = (sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    println!("a move sends a full-screen player {median} bytes, and at most {most}");
}

async fn unread_bytes(player: &mut Session) -> usize {
    let mut bytes = 0;
    while let Ok(frame) = timeout(Duration::from_millis(1), player.until(END_OF_FRAME)).await {
        bytes += frame.len();
    }
    bytes
}

async fn at_the_menu_and_then_with_clocks() {
    let (_data, server, port) = start("--turn-time 10m");
    let empty_kib = probe::resident_kib(&server);
    println!("an empty server takes {:.2}% of a core", share_of_a_core(&server).await);
    let mut players = Vec::new();
    for _ in 0..PLAYERS {
        players.push(arrive(&port).await);
    }
    println!("{PLAYERS} full-screen players");
    report("at the menu", &server, &mut players).await;

    // The games start at different moments of a second, as real ones do.
    for (player, _) in &mut players {
        player.send("?join\r").await;
        sleep(Duration::from_millis(1)).await;
    }
    report("with running clocks", &server, &mut players).await;
    let bytes = (probe::resident_kib(&server) - empty_kib) * 1024.0 / PLAYERS as f64;
    println!("  {:22}{bytes:.0}", "bytes per connection");
}

async fn report(state: &str, server: &Server, players: &mut [(Session, Emulator)]) {
    for (player, _) in &mut *players {
        unread_bytes(player).await;
    }
    let share = share_of_a_core(server).await;
    let mut bytes = 0;
    for (player, _) in &mut *players {
        bytes += unread_bytes(player).await;
    }
    println!("  {state:22}{share:.2}% of a core, and {} bytes sent to each", bytes / players.len());
}

async fn share_of_a_core(server: &Server) -> f64 {
    let before = probe::cpu_time(server);
    sleep(WATCHED).await;
    100.0 * probe::cpu_time(server).saturating_sub(before).as_secs_f64() / WATCHED.as_secs_f64()
}

pub fn floods_of_resizes() {
    println!("{FLOODERS} full screens fill their panes, and then resize without end");
    let [prose, marks] = ["lorem ipsum ".repeat(40), format!("e{}", "\u{301}".repeat(240))];
    for (label, line, columns, rows) in [
        ("200x60", &prose, 200..=206, 60),
        ("40 to 46 columns", &prose, 40..=46, 24),
        ("the same, all marks", &marks, 40..=46, 60),
    ] {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        println!("  {label:22}{}", runtime.block_on(flood(line, columns, rows)));
    }
}

async fn flood(line: &str, columns: RangeInclusive<u32>, rows: u32) -> String {
    // The line rate applies as it does to remote clients, but the bystanders may share the address.
    let (_data, server, port) = start("--exempt none --max-per-address 0");
    for _ in 0..FLOODERS {
        let ((player, _), columns) = (arrive(&port).await, columns.clone());
        // Each line is echoed in the pane, which holds 16 KiB.
        let filling = format!("{line}\r").repeat(34);
        let (mut frames, channel) = player.channel.split();
        tokio::spawn(async move { while frames.wait().await.is_some() {} });
        tokio::spawn(async move {
            let _connection = player.client;
            channel.data(filling.as_bytes()).await.unwrap();
            for columns in columns.cycle() {
                if channel.window_change(columns, rows, 0, 0).await.is_err() {
                    break;
                }
                sleep(Duration::from_millis(10)).await;
            }
        });
    }
    // The panes are full by then, and the burst is over.
    sleep(2 * WATCHED).await;
    let playing = bystanders::play_until(Instant::now() + WATCHED, server.pair("join lunch"));
    let share = share_of_a_core(&server).await;
    while !playing.is_finished() {
        sleep(Duration::from_millis(10)).await;
    }
    format!("{share:.0}% of a core; {}", playing.join().unwrap())
}
