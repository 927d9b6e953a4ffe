//! A run proves little unless it got everywhere.

use strum::VariantArray;

use crate::hub::{Disconnect, GameKind, OutcomeLabel, Stats};

/// How often the run got to each of the rarer things.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reached {
    pub rated_games: usize,
    pub seats_taken_back: usize,
    pub saved_games: usize,
    pub whole_tournaments: usize,
    pub exams: usize,
    pub ssh_logins: usize,
    pub stand_ins: usize,
    pub holds_between_games: usize,
    pub deserted_rooms: usize,
    pub holds_refused: usize,
    pub reloads: usize,
    pub late_returns: usize,
}

pub fn assert_got_everywhere(reached: Reached, totals: &[Stats]) {
    let Reached { rated_games, seats_taken_back, saved_games, whole_tournaments, .. } = reached;
    let Reached { exams, ssh_logins, stand_ins, .. } = reached;
    let counts = [rated_games, seats_taken_back, saved_games, whole_tournaments, exams, ssh_logins];
    assert!(counts.iter().all(|&count| count > 5) && stand_ins > 0, "{reached:?}");
    let Reached { holds_between_games, deserted_rooms, holds_refused, .. } = reached;
    assert!(
        [holds_between_games, deserted_rooms, holds_refused].iter().all(|&count| count > 0),
        "{reached:?}"
    );
    assert!(reached.reloads > 500 && reached.late_returns > 20, "{reached:?}");
    for &ending in OutcomeLabel::VARIANTS {
        let saw_it = |stats: &Stats| stats.games(GameKind::Strangers, ending) > 0;
        assert!(totals.iter().any(saw_it), "{ending}");
    }
    for &kind in GameKind::VARIANTS {
        assert!(totals.iter().any(|stats| stats.games(kind, OutcomeLabel::XWins) > 0), "{kind}");
    }
    for reason in [Disconnect::Idle, Disconnect::Replaced, Disconnect::Shutdown] {
        assert!(totals.iter().any(|stats| stats.disconnects(reason) > 0), "{reason}");
    }
}
