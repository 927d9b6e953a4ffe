//! What must be true of tournaments, during them and at their end.

use std::collections::{BTreeSet, HashMap};

use crate::game::ByMark;
use crate::hub::{Hub, Place, PlayerId, RoomId, Timer, TournamentId};
use crate::protocol::{Attendance, Ranked, Standings};

/// The room in which each tournament game was played.
#[derive(Default)]
pub struct Fixtures(HashMap<(TournamentId, ByMark<PlayerId>), RoomId>);

impl Fixtures {
    pub fn assert_consistent(&mut self, hub: &Hub) {
        for id in hub.rooms.ids() {
            let room = &hub.rooms[id];
            let Some(own) = room.kind().tournament() else { continue };
            let is_entrant = |seat| hub.tournaments[own].has_entrant(seat);
            assert!(room.is_playing() && room.seats().both().into_iter().all(is_entrant));
            assert_eq!(*self.0.entry((own, room.seats())).or_insert(id), id, "played once");
        }
        for id in hub.tournaments.ids() {
            let tournament = &hub.tournaments[id];
            assert!(!tournament.is_over());
            assert!(tournament.has_begun() || tournament.host().is_some());
            assert_adds_up(&tournament.standings(false));

            // The tournament and the players agree on who is in it, and who watches it.
            let those = |is_one: &dyn Fn(PlayerId) -> bool| -> BTreeSet<_> {
                hub.players.ids().into_iter().filter(|&player| is_one(player)).collect()
            };
            let watches =
                |player| matches!(*hub.players[player].place(), Place::Standings(own) if own == id);
            assert_eq!(those(&watches), tournament.watchers().collect());
            let waiting_host = tournament.host().filter(|_| !tournament.has_begun());
            let members = tournament.entrants().chain(waiting_host).collect();
            assert_eq!(those(&|player| hub.tournament_of(player) == Some(id)), members);
            let (host, owner) = (tournament.host(), tournament.owner());
            let is_away = |player: PlayerId| hub.sessions.is_away(player);
            assert!(host == owner || (owner.is_some_and(is_away) && !host.is_some_and(is_away)));
            let rows = &tournament.standings(false).rows;
            let shown_away = rows.iter().filter(|&&(_, state)| state == Attendance::Away).count();
            assert_eq!(shown_away, tournament.entrants().filter(|&player| is_away(player)).count());

            // Nobody waits for a round.
            let free = those(&|player| {
                let is_busy = hub.sessions.is_away(player) || hub.is_playing(player);
                let is_resting = hub.deadlines.is_running(Timer::Rest(player));
                tournament.has_begun() && tournament.has_entrant(player) && !is_busy && !is_resting
            });
            for (&x, &o) in free.iter().flat_map(|x| free.iter().map(move |o| (x, o))) {
                assert!(x == o || self.0.contains_key(&(id, ByMark { x, o })));
            }
        }
    }
}

pub fn assert_adds_up(Standings { decided, games, rows, .. }: &Standings) {
    let rows: Vec<_> = rows.iter().map(|(row, _)| row.clone()).collect();
    let sum = |count: fn(&Ranked) -> u32| rows.iter().map(count).sum::<u32>() as usize;
    assert_eq!(sum(|row| row.points.try_into().unwrap()), 2 * decided);
    assert_eq!(sum(|row| row.score.won), sum(|row| row.score.lost));
    for row in &rows {
        let better = rows.iter().filter(|other| other.points > row.points).count();
        assert_eq!(row.rank as usize, 1 + better);
        assert!(decided < games || row.score.games() == 2 * (rows.len() as u64 - 1));
    }
}
