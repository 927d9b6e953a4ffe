//! Deletes the oldest rows, a step at a time so that no save waits long for it.
//!
//! Ids rise with time, so the oldest rows are found with neither an index nor a scan.

use std::num::NonZero;

use rusqlite::{Result, Transaction};

const STEP: u16 = 1_000;
const KEPT_EXAMS: u64 = 100_000;
const KEPT_STANDINGS: u64 = 1_000_000;

/// Deletes some of the rows that are past their table's bound, and says whether there may be
/// more. A step grows by the number of games just `added`, so that deleting outruns a busy server.
pub fn step(db: &Transaction, kept_games: NonZero<u64>, added: usize) -> Result<bool> {
    let most = u32::try_from(added).unwrap_or(u32::MAX).saturating_add(STEP.into());
    let mut deleted = 0;
    for (table, kept) in
        [("games", kept_games.get()), ("exams", KEPT_EXAMS), ("standings", KEPT_STANDINGS)]
    {
        let delete = format!(
            "DELETE FROM {table}
             WHERE id <= min((SELECT max(id) FROM {table}) - ?, (SELECT min(id) FROM {table}) + ? - 1)"
        );
        deleted +=
            db.prepare_cached(&delete)?.execute((i64::try_from(kept).unwrap_or(i64::MAX), most))?;
    }
    Ok(deleted > 0)
}

#[test]
fn each_table_is_cut_to_its_own_bound_in_steps() {
    let mut db = rusqlite::Connection::open_in_memory().unwrap();
    let db = db.transaction().unwrap();
    db.execute_batch(include_str!("schema-1.sql")).unwrap();
    // The last exam and the last row of standings leave 500 and 20 of the rest within bounds.
    db.execute_batch(
        "WITH RECURSIVE ids (id) AS (VALUES (1) UNION SELECT id + 1 FROM ids WHERE id < 2500)
         INSERT INTO games SELECT id, 0, 'friends', NULL, 'a', 'b', 'X', 'resigned', '' FROM ids;
         INSERT INTO exams SELECT id, 0, 'a', 0, 0, 0, 0, 0
             FROM (SELECT id FROM games UNION VALUES (102000));
         INSERT INTO standings SELECT id, 'cup', 0, 1, 'a', 0, 0, 0, 0
             FROM (SELECT id FROM games UNION VALUES (1002480));",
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
    assert_eq!(counts(), [10, 501, 21]);
}
