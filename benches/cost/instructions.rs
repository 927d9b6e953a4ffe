//! The instructions that a move takes outside the kernel, which a noisy machine does not move.

use std::fs;
use std::path::Path;

use crate::bots::Bots;
use crate::crowd::Crowd;
use crate::support::{Server, piped};

const PLAYERS: usize = 200;
/// For each pair. Starting, connecting and stopping cost the same in both runs, and cancel out.
const GAMES: [usize; 2] = [2, 12];

pub fn under_callgrind() {
    println!("Instructions for a move of {PLAYERS} players");
    let ours = ("this build", env!("CARGO_BIN_EXE_tictactoe").to_owned());
    let baseline = std::env::var("BASELINE").ok().map(|binary| ("the baseline", binary));
    for (name, binary) in baseline.into_iter().chain([ours]) {
        let text = per_move(&binary, "text", "", |server, games| {
            Crowd::connect(server, PLAYERS, 1).play(games).moves
        });
        let json = per_move(&binary, "json", "", |server, games| {
            Bots::strangers(server, PLAYERS).play(games * PLAYERS / 2)
        });
        println!("  {name:22}{text} in text, {json} in JSON");
        #[cfg(feature = "web")]
        for screen in ["off", "on"] {
            let (name, bytes) = (format!("web-{screen}"), std::cell::Cell::new(0));
            let count = per_move(&binary, &name, "--web 127.0.0.1:0", |server, games| {
                let port = crate::support::web::WebPort::announced_by(server);
                let mut bots = Bots::on_the_web(&port, PLAYERS, screen);
                let moves = bots.play(games * PLAYERS / 2);
                bytes.set(bots.bytes / (2 * moves));
                moves
            });
            let bytes = bytes.get();
            println!(
                "  {:22}{count} by WebSocket with screen {screen}, and {bytes} bytes to each player",
                ""
            );
        }
    }
}

/// Leaves the last profile in `target/tmp`, for `callgrind_annotate`.
fn per_move(
    binary: &str,
    name: &str,
    flags: &str,
    play: impl Fn(&mut Server, usize) -> usize,
) -> usize {
    let profile = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("callgrind.{name}"));
    let [(few, few_moves), (many, many_moves)] = GAMES.map(|games| {
        let mut valgrind = piped("valgrind");
        valgrind.args([
            "--tool=callgrind",
            &format!("--callgrind-out-file={}", profile.display()),
            binary,
        ]);
        let mut command = Server::serving(valgrind, &format!("--drain-time 0 {flags}"));
        let mut server = Server::spawn(&mut command).discarding_log();
        let moves = play(&mut server, games);
        server.stop();
        let text = fs::read_to_string(&profile).unwrap();
        let total = text.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap();
        (total.parse::<usize>().unwrap(), moves)
    });
    (many - few) / (many_moves - few_moves)
}
