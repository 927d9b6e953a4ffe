//! Turns the class's changes into rows.

use rusqlite::{Result, Transaction, params};

use super::encoding::milliseconds;
use crate::hub::{Account, AccountId, Marks, Sitting};
use crate::protocol::text::listed;

pub fn save_marks(db: &Transaction, accounts: &[(AccountId, Option<Account>)]) -> Result<()> {
    let mut put = db.prepare_cached(
        "INSERT INTO marks (player, roster, exams, unfinished, sittings) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET (roster, exams, unfinished, sittings) = (?2, ?3, ?4, ?5)",
    )?;
    for (AccountId(id), account) in accounts {
        match account.as_ref().map(|account| account.marks.as_deref()) {
            None => {
                db.prepare_cached("DELETE FROM sittings WHERE player = ?")?.execute([id])?;
                db.prepare_cached("DELETE FROM marks WHERE player = ?")?.execute([id])?
            }
            Some(None) => continue,
            Some(Some(Marks { finished, unfinished, sittings, roster_row })) => {
                put.execute((id, roster_row.as_deref(), finished, unfinished, sittings))?
            }
        };
    }
    Ok(())
}

pub fn save_sittings(db: &Transaction, all: &[((AccountId, u32), Option<Sitting>)]) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM sittings WHERE player = ? AND slot = ?")?;
    let mut put = db.prepare_cached(
        "REPLACE INTO sittings
             (player, slot, began, ended, verdict, mistakes, lost, varied, after, played, better)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for ((AccountId(id), slot), sitting) in all {
        let Some(Sitting { began, end, .. }) = sitting else {
            delete.execute((id, slot))?;
            continue;
        };
        let (ended, report) = end.unzip();
        let worst = report.and_then(|report| report.worst_mistake);
        put.execute(params![
            id,
            slot,
            milliseconds(*began),
            ended.map(milliseconds),
            report.map(|report| <&str>::from(report.grade)),
            report.map(|report| report.mistakes),
            report.map(|report| report.score.lost),
            report.map(|report| report.varied),
            worst.map(|worst| worst.after.to_string()),
            worst.map(|worst| worst.played.number()),
            worst.map(|worst| listed(worst.better.iter(), " ")),
        ])?;
    }
    Ok(())
}
