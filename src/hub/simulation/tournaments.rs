//! What must be true of tournaments, during them and at their end.

use std::collections::HashMap;

use crate::game::ByMark;
use crate::hub::{Hub, Place, RoomId, Timer, TournamentId};
use crate::protocol::Standings;

/// The room in which each tournament game was played.
#[derive(Default)]
pub struct Fixtures(HashMap<(TournamentId, ByMark<usize>), RoomId>);

impl Fixtures {
    pub fn assert_consistent(&mut self, hub: &Hub) {
        for id in
            hub.rooms.ids().into_iter().filter(|&id| hub.rooms[id].kind().tournament().is_some())
        {
            let entries = hub.rooms[id].seats().map(|seat| hub.tournaments.entry(seat).unwrap());
            assert!(hub.rooms[id].is_playing() && entries.x.0 == entries.o.0);
            let game = (entries.x.0, entries.map(|(_, number)| number));
            assert_eq!(*self.0.entry(game).or_insert(id), id, "a game is played once");
        }

        let mut entries = 0;
        for id in hub.tournaments.ids() {
            let tournament = &hub.tournaments[id];
            assert!(
                !tournament.is_decided() && (tournament.has_begun() || tournament.host.is_some())
            );
            assert!(tournament.host.is_none_or(|host| hub.players.get(host).is_some()));
            assert_adds_up(&tournament.standings(false));
            let is_watching = |&player: &_| matches!(*hub.players[player].place(), Place::Standings(own) if own == id);
            assert_eq!(
                hub.players.ids().into_iter().filter(is_watching).count(),
                tournament.watchers.len()
            );

            let mut free = Vec::new();
            for player in tournament.players() {
                entries += 1;
                let (own, number) = hub.tournaments.entry(player).unwrap();
                assert_eq!((own, tournament.entrants[number].player), (id, Some(player)));
                let is_waiting =
                    matches!(*hub.players[player].place(), Place::Tournament(at) if at == id);
                assert!(
                    is_waiting
                        || hub.rooms[hub.running_room(player).unwrap()]
                            .kind()
                            .tournament()
                            .is_some()
                );
                if is_waiting
                    && !hub.players[player].is_away()
                    && !hub.deadlines.is_running(Timer::Rest(player))
                {
                    free.push(number);
                }
            }
            // Nobody waits for a round.
            for (&x, &o) in free.iter().flat_map(|x| free.iter().map(move |o| (x, o))) {
                assert!(
                    x == o
                        || !tournament.has_begun()
                        || self.0.contains_key(&(id, ByMark { x, o }))
                );
            }
        }
        assert_eq!(hub.tournaments.entry_count(), entries);
    }
}

pub fn assert_adds_up(Standings { decided, games, rows, .. }: &Standings) {
    let sum =
        |count: fn(&crate::protocol::Ranked) -> u32| rows.iter().map(count).sum::<u32>() as usize;
    assert_eq!(sum(|row| row.points.try_into().unwrap()), 2 * decided);
    assert_eq!(sum(|row| row.score.won), sum(|row| row.score.lost));
    for row in rows {
        assert_eq!(
            row.rank as usize,
            1 + rows.iter().filter(|other| other.points > row.points).count()
        );
        assert!(decided < games || row.score.games() == 2 * (rows.len() as u64 - 1));
    }
}
