//! Turns the hub's changes into rows.

use std::time::SystemTime;

use rusqlite::{Result, Transaction, params};

use super::encoding::{codes, ending, history, mark, scores, settings, time};
use super::{class, rename};
use crate::game::{ByMark, Score};
use crate::hub::{
    Account, AccountId, Changes, FinishedExam, FinishedGame, KeyedStandings, SavedRoom,
};
use crate::protocol::admin::Ban;
use crate::protocol::{Name, PastGame, Ranked};

pub fn changes(db: &Transaction, changes: &Changes) -> Result<()> {
    // The pattern has no `..`, so a new kind of change does not compile until it is saved.
    let Changes {
        renames,
        accounts,
        sittings,
        tallies,
        replaces_rooms,
        rooms,
        games,
        exams,
        standings,
        bans,
    } = changes;
    for renames in renames {
        rename::rows(db, renames)?;
    }
    save_accounts(db, accounts)?;
    save_ssh_keys(db, accounts)?;
    // Sittings go first, because `save_marks` deletes those of a student who has gone.
    class::save_sittings(db, sittings)?;
    class::save_marks(db, accounts)?;
    save_tallies(db, tallies)?;
    if *replaces_rooms {
        db.execute("DELETE FROM rooms", [])?;
    }
    save_rooms(db, rooms)?;
    save_games(db, games)?;
    save_exams(db, exams)?;
    save_standings(db, standings)?;
    bans.as_ref().map_or(Ok(()), |bans| replace_bans(db, bans))
}

fn save_accounts(db: &Transaction, accounts: &[(AccountId, Option<Account>)]) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM players WHERE id = ?")?;
    let mut put = db.prepare_cached(
        "INSERT INTO players
             (id, name, registered, key_hash, settings, rating, won, lost, drawn, history)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
         ON CONFLICT DO UPDATE SET (name, key_hash, settings, rating, won, lost, drawn, history)
             = (?2, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
    )?;
    let now = time(SystemTime::now());
    for (AccountId(id), account) in accounts {
        match account {
            None => delete.execute([id])?,
            Some(account) => put.execute(params![
                id,
                account.name.as_str(),
                now,
                account.key.0,
                settings(account.settings),
                account.rating,
                account.score.won,
                account.score.lost,
                account.score.drawn,
                history(&account.history),
            ])?,
        };
    }
    Ok(())
}

fn save_ssh_keys(db: &Transaction, accounts: &[(AccountId, Option<Account>)]) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM ssh_keys WHERE player = ?")?;
    let mut put =
        db.prepare_cached("REPLACE INTO ssh_keys (player, fingerprints) VALUES (?, ?)")?;
    for (AccountId(id), account) in accounts {
        let keys = account.iter().flat_map(|account| &account.ssh_keys);
        let bytes: Vec<u8> = keys.flat_map(|key| key.0).collect();
        if bytes.is_empty() {
            delete.execute([id])?
        } else {
            put.execute((id, bytes))?
        };
    }
    Ok(())
}

fn replace_bans(db: &Transaction, bans: &[Ban]) -> Result<()> {
    db.execute("DELETE FROM bans", [])?;
    let mut add = db.prepare_cached("INSERT INTO bans (network, until) VALUES (?, ?)")?;
    for Ban { target, until } in bans {
        add.execute((target.to_string(), time(*until)))?;
    }
    Ok(())
}

fn save_tallies(db: &Transaction, tallies: &[([AccountId; 2], Option<Score>)]) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM tallies WHERE first = ? AND second = ?")?;
    let mut put = db.prepare_cached(
        "REPLACE INTO tallies (first, second, won, lost, drawn) VALUES (?, ?, ?, ?, ?)",
    )?;
    for ([AccountId(first), AccountId(second)], score) in tallies {
        match score {
            None => delete.execute([first, second])?,
            Some(Score { won, lost, drawn }) => put.execute((first, second, won, lost, drawn))?,
        };
    }
    Ok(())
}

fn save_rooms(db: &Transaction, rooms: &[(u64, Option<SavedRoom>)]) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM rooms WHERE id = ?")?;
    let mut put = db.prepare_cached(
        "REPLACE INTO rooms (id, name, moves, ending, offer, first, tally,
             x, x_settings, x_codes, x_scores, x_hold, o, o_settings, o_codes, o_scores, o_hold)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for (id, room) in rooms {
        let id = id.cast_signed();
        match room {
            None => delete.execute([id])?,
            Some(SavedRoom {
                name,
                game,
                ending: end,
                offer,
                first,
                tally,
                seats: ByMark { x, o },
            }) => put.execute(params![
                id,
                name.as_ref().map(Name::as_str),
                game.to_string(),
                end.map(ending),
                offer.map(mark),
                mark(*first),
                scores([*tally]),
                x.name.as_str(),
                settings(x.settings),
                codes(&x.codes),
                scores([x.score_by_mark, x.own_score]),
                x.hold_kind.to_string(),
                o.name.as_str(),
                settings(o.settings),
                codes(&o.codes),
                scores([o.score_by_mark, o.own_score]),
                o.hold_kind.to_string(),
            ])?,
        };
    }
    Ok(())
}

fn save_games(db: &Transaction, games: &[FinishedGame]) -> Result<()> {
    let mut add = db.prepare_cached(
        "INSERT INTO games (ended, kind, tournament, x, o, winner, reason, moves)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for FinishedGame { ended, kind, tournament, past: PastGame { names, game, ending } } in games {
        add.execute(params![
            time(*ended),
            kind.to_string(),
            tournament.as_ref().map(Name::as_str),
            names.x.as_str(),
            names.o.as_str(),
            ending.winner().map(mark),
            ending.reason(),
            game.to_string(),
        ])?;
    }
    Ok(())
}

fn save_exams(db: &Transaction, exams: &[FinishedExam]) -> Result<()> {
    let mut add = db.prepare_cached(
        "INSERT INTO exams (ended, name, games, won, drawn, lost, mistakes)
         VALUES (?1, ?2, ?3 + ?4 + ?5, ?3, ?4, ?5, ?6)",
    )?;
    for FinishedExam { ended, name, report } in exams {
        let Score { won, drawn, lost } = report.score;
        add.execute((time(*ended), name.as_str(), won, drawn, lost, report.mistakes))?;
    }
    Ok(())
}

fn save_standings(db: &Transaction, all: &[KeyedStandings]) -> Result<()> {
    let mut put = db.prepare_cached(
        "REPLACE INTO standings (id, tournament, started, rank, name, points, won, lost, drawn)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for (key, standings) in all {
        let (tournament, started) = (standings.name.as_str(), time(key.started));
        for ((Ranked { rank, name, points, score }, _), id) in
            standings.rows.iter().zip(key.first_id..)
        {
            let (id, name, Score { won, lost, drawn }) = (id.cast_signed(), name.as_str(), score);
            put.execute((id, tournament, started, rank, name, points, won, lost, drawn))?;
        }
    }
    Ok(())
}
