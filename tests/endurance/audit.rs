//! Holds the exports against what the players saw.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::player::Door;
use crate::support;

/// A game that ended this soon before a kill may be lost. It allows for a busy disk.
pub const LOSS_WINDOW: Duration = Duration::from_millis(500);
const FIRST_RATING: i64 = 1500;

/// What one player saw.
#[derive(Default)]
pub struct PlayerLog {
    /// Each game has a list of sightings, because two players can play the same moves again.
    pub games: HashMap<Game, Vec<Sighting>>,
    /// The games that this player sent a line to end, answered or not.
    pub last_moves: Vec<Game>,
    pub seats_resumed: usize,
}

#[derive(Debug, Deserialize, PartialEq, Eq, Hash)]
pub struct Game {
    pub x: String,
    pub o: String,
    pub moves: String,
    pub winner: Option<char>,
    pub reason: String,
}

pub struct Sighting {
    pub server: usize,
    pub transport: Door,
    pub at: Instant,
}

#[derive(Deserialize)]
struct GameRow {
    kind: String,
    #[serde(flatten)]
    game: Game,
}

#[derive(Deserialize)]
struct PlayerRow {
    name: String,
    rating: i64,
    won: u32,
    lost: u32,
    drawn: u32,
}

pub fn check(data: &Path, logs: &[PlayerLog], kills: &[Instant]) {
    let resumed: usize = logs.iter().map(|log| log.seats_resumed).sum();
    println!("  {:30}{resumed}", "seats resumed");
    assert!(resumed > 0, "nobody came back");
    for transport in [Door::Tcp, Door::Ssh, Door::Web] {
        let sightings = logs.iter().flat_map(|log| log.games.values()).flatten();
        let ends = sightings.filter(|sighting| sighting.transport == transport).count();
        println!("  {:30}{ends}", format!("ends seen by {transport:?}"));
        assert!(ends > 0);
    }
    let games = export(data, "games");
    check_played(&games, logs);
    check_kept(&games, logs, kills);
    let players = export(data, "players");
    check_ratings(&players, &games);
    println!("  {:30}{}", "ratings that add up", players.len());
}

/// A backup is one moment, so its ratings must agree with its games.
pub fn check_a_backup(data: &Path) {
    let folder = support::folder_on_disk();
    let backup = folder.path().join("backup");
    let status = support::tictactoe().args(["backup", "--data"]).args([data, &backup]).status();
    assert!(status.unwrap().success());
    check_ratings(&export(&backup, "players"), &export(&backup, "games"));
}

/// Checks that every exported game was played. It goes by the last moves that were sent, not
/// the ends that were seen, because a kill can fall between saving an end and sending it.
fn check_played(rows: &[GameRow], logs: &[PlayerLog]) {
    let mut played: HashMap<&Game, usize> = HashMap::new();
    for game in logs.iter().flat_map(|log| &log.last_moves) {
        *played.entry(game).or_default() += 1;
    }
    for GameRow { game, .. } in rows {
        let times = played.get_mut(game).unwrap_or_else(|| panic!("nobody played {game:?}"));
        assert!(*times > 0, "exported more often than played: {game:?}");
        *times -= 1;
    }
}

fn check_kept(rows: &[GameRow], logs: &[PlayerLog], kills: &[Instant]) {
    // One player may have been away at the end, so the one who saw more is believed.
    let mut seen: HashMap<&Game, Vec<&Sighting>> = HashMap::new();
    for (game, sightings) in logs.iter().flat_map(|log| &log.games) {
        let most = seen.entry(game).or_default();
        if sightings.len() > most.len() {
            *most = sightings.iter().collect();
        }
    }
    println!("  {:30}{}", "games seen", seen.values().map(Vec::len).sum::<usize>());
    println!("  {:30}{}", "games exported", rows.len());

    // Each row accounts for one sighting, starting with the farthest from a kill.
    let before_kill = |sighting: &Sighting| {
        kills.get(sighting.server).map_or(Duration::MAX, |kill| kill.duration_since(sighting.at))
    };
    for sightings in seen.values_mut() {
        sightings.sort_by_key(|sighting| before_kill(sighting));
    }
    let unseen = rows.iter().filter(|row| seen.get_mut(&row.game).and_then(Vec::pop).is_none());
    println!("  {:30}{}", "games saved but not seen", unseen.count());

    let mut losses = Vec::new();
    for (game, sightings) in seen {
        for age in sightings.into_iter().map(before_kill) {
            assert!(age <= LOSS_WINDOW, "not exported, {age:?} before a kill: {game:?}");
            losses.push(age);
        }
    }
    let oldest = losses.iter().max().map_or(0, Duration::as_millis);
    println!("  {:30}{}", "games lost at kills", losses.len());
    println!("  {:30}{oldest} ms; at most {LOSS_WINDOW:?}", "oldest loss");
}

fn check_ratings(players: &[PlayerRow], games: &[GameRow]) {
    let mut results: HashMap<_, _> = players.iter().map(|row| (&row.name, [0; 3])).collect();
    for GameRow { kind, game } in games {
        if kind == "strangers" && results.contains_key(&game.x) && results.contains_key(&game.o) {
            for (name, mark) in [(&game.x, 'X'), (&game.o, 'O')] {
                let [won, lost, drawn] = results.get_mut(name).unwrap();
                match game.winner {
                    Some(winner) if winner == mark => *won += 1,
                    Some(_) => *lost += 1,
                    None => *drawn += 1,
                }
            }
        }
    }
    for PlayerRow { name, won, lost, drawn, .. } in players {
        assert_eq!([*won, *lost, *drawn], results[name], "the rated games of {name}");
    }
    let gained: i64 = players.iter().map(|row| row.rating - FIRST_RATING).sum();
    assert_eq!(gained, 0, "one player's gain is another's loss");
}

pub fn export<Row: DeserializeOwned>(data: &Path, table: &str) -> Vec<Row> {
    let arguments = ["export", table, "--format", "jsonl", "--data"];
    let output = support::tictactoe().args(arguments).arg(data).output().unwrap();
    assert!(output.status.success(), "{}", output.stderr.escape_ascii());
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}
