//! Deletes the oldest games, a step at a time so that no save waits long for it.
//!
//! Ids rise with time, so the oldest rows are found with neither an index nor a scan.

use std::num::NonZero;

use rusqlite::{OptionalExtension, Result, Transaction};

const STEP: u16 = 1_000;

const LAST_GAME_TO_GO: &str = "
    SELECT id, ended FROM games
    WHERE id <= min((SELECT max(id) FROM games) - ?, (SELECT min(id) FROM games) + ? - 1)
    ORDER BY id DESC LIMIT 1";

/// These delete the exams and standings that are as old as the games being deleted.
const COMPANIONS: [&str; 2] = [
    "DELETE FROM exams WHERE ended <= ? AND id IN (SELECT id FROM exams ORDER BY id LIMIT ?)",
    "DELETE FROM standings
     WHERE started <= ? AND id IN (SELECT id FROM standings ORDER BY id LIMIT ?)",
];

/// Deletes some of the oldest games beyond `keep`, and says whether there may be more to do. A
/// step grows by the number of games just `added`, so that deleting outruns a busy server.
pub fn step(db: &Transaction, keep: NonZero<u64>, added: usize) -> Result<bool> {
    let keep = i64::try_from(keep.get()).unwrap_or(i64::MAX);
    let most = u32::try_from(added).unwrap_or(u32::MAX).saturating_add(STEP.into());
    let last: Option<(i64, i64)> = db
        .prepare_cached(LAST_GAME_TO_GO)?
        .query_row((keep, most), |row| row.try_into())
        .optional()?;
    let Some((id, ended)) = last else { return Ok(false) };

    for delete in COMPANIONS {
        if db.prepare_cached(delete)?.execute((ended, STEP))? == usize::from(STEP) {
            // There may be more such rows. The games stay until those are gone, because the
            // next step finds its cut-off time from them.
            return Ok(true);
        }
    }
    db.prepare_cached("DELETE FROM games WHERE id <= ?")?.execute([id])?;
    Ok(true)
}

#[test]
fn a_backlog_goes_in_steps_with_the_exams_and_standings_of_its_time() {
    let mut db = rusqlite::Connection::open_in_memory().unwrap();
    let db = db.transaction().unwrap();
    db.execute_batch(include_str!("schema-1.sql")).unwrap();
    db.execute_batch(
        "WITH RECURSIVE times (t) AS (VALUES (1) UNION SELECT t + 1 FROM times WHERE t < 2500)
         INSERT INTO games SELECT t, t, 'friends', NULL, 'a', 'b', 'X', 'resigned', '' FROM times;
         INSERT INTO exams SELECT NULL, ended, 'a', 0, 0, 0, 0, 0 FROM games, (VALUES (1), (2))
             ORDER BY ended;
         INSERT INTO standings SELECT id, 'cup', ended, 1, 'a', 0, 0, 0, 0 FROM games;",
    )
    .unwrap();
    let counts = || {
        ["games", "exams", "standings"].map(|table| -> u16 {
            db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
        })
    };

    let mut before = counts();
    while step(&db, NonZero::new(10).unwrap(), 0).unwrap() {
        assert!(before.iter().zip(counts()).all(|(before, after)| before - after <= STEP));
        before = counts();
    }
    assert_eq!(counts(), [10, 20, 10]);
}
