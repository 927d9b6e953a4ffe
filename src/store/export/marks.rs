//! This file works out one student's row of `marks`, and her rows of `sittings`.
//!
//! A *sitting* is one try at the exam, finished or not. `schema-3.sql` says which are kept. Store
//! format 2, which version 0.3.0 wrote, kept only her counts and her last finished exam. So for a
//! converted store some answers cannot be known, and [`StudentMarks::doubts`] says which.
//!
//! Times are in milliseconds since 1970.

use std::array;

use rusqlite::Result;

use super::{Cell, Row, Selection};
use crate::hub::KEPT_SITTINGS;
use crate::protocol::Grade;
use crate::protocol::roster::{MARKS_COLUMNS, RosterRow};
use crate::protocol::text::counted;

pub const SITTING_COLUMNS: [&str; 9] =
    ["began", "ended", "verdict", "mistakes", "lost", "varied", "after", "played", "better"];

pub struct StudentMarks {
    name: String,
    counts: Counts,
    pub roster_row: Option<RosterRow>,
    /// How many sittings began in format 3 or later. Past `KEPT_SITTINGS`, most are not kept.
    begun: u32,
    /// The sittings that format 2 had counted.
    old: Counts,
    /// When the store was converted from format 2. All of `old` had begun by then.
    converted: i64,
    sittings: Vec<SittingRow>,
}

#[derive(Clone, Copy)]
struct Counts {
    finished: i64,
    unfinished: i64,
}

pub struct SittingRow {
    /// This is `None` only for the one exam that format 2 kept.
    began: Option<i64>,
    ended: Option<i64>,
    /// The grade and the number of mistakes. The lower, the better.
    badness: (Option<Grade>, Option<i64>),
    /// The cells for those of [`SITTING_COLUMNS`] that come after `began` and `ended`.
    result: Vec<Cell>,
}

impl SittingRow {
    pub fn read(row: &rusqlite::Row) -> Result<Self> {
        let grade = row.get::<_, Option<String>>(2)?.and_then(|verdict| verdict.parse().ok());
        let result =
            (2..SITTING_COLUMNS.len()).map(|column| row.get(column)).collect::<Result<_>>()?;
        Ok(Self { began: row.get(0)?, ended: row.get(1)?, badness: (grade, row.get(3)?), result })
    }
}

impl StudentMarks {
    pub fn read(row: &rusqlite::Row, sittings: Vec<SittingRow>) -> Result<Self> {
        let counts = |first: usize| -> Result<_> {
            Ok(Counts { finished: row.get(first)?, unfinished: row.get(first + 1)? })
        };
        Ok(Self {
            name: row.get(0)?,
            counts: counts(1)?,
            roster_row: row.get(3)?,
            begun: row.get(4)?,
            old: counts(5)?,
            converted: row.get(7)?,
            sittings,
        })
    }

    pub fn sitting_rows(self) -> Vec<Row> {
        let row = |SittingRow { began, ended, result, .. }| {
            [Cell::Text(self.name.clone()), Cell::time(began), Cell::time(ended)]
                .into_iter()
                .chain(result)
                .collect()
        };
        self.sittings.into_iter().map(row).collect()
    }

    /// The cells under [`MARKS_COLUMNS`], in the same order.
    pub fn marks_row(&self, selection: Selection) -> [Cell; MARKS_COLUMNS.len()] {
        let finished = self.sittings.iter().filter(|sitting| selection.is_on_time(sitting.ended));
        let shown = if selection.is_best {
            finished.min_by_key(|sitting| (sitting.badness, sitting.ended))
        } else {
            finished.max_by_key(|sitting| sitting.ended)
        };
        let Counts { finished, unfinished } = self.counts_by(selection);
        let [verdict, mistakes, lost, varied] =
            array::from_fn(|index| shown.map_or(Cell::Empty, |it| it.result[index].clone()));
        let worst_verdict = self.worst_grade(selection).map(|grade| grade.to_string());
        [
            Cell::Text(self.name.clone()),
            Cell::Number(finished),
            Cell::Number(unfinished),
            Cell::time(shown.and_then(|sitting| sitting.ended)),
            verdict,
            mistakes,
            lost,
            varied,
            worst_verdict.map_or(Cell::Empty, Cell::Text),
        ]
    }

    fn worst_grade(&self, selection: Selection) -> Option<Grade> {
        let finished = self.sittings.iter().filter(|sitting| selection.is_on_time(sitting.ended));
        finished.filter_map(|sitting| sitting.badness.0).max()
    }

    /// Sentences on what is not known, and might have changed the row.
    pub fn doubts(&self, selection: Selection) -> Vec<String> {
        let (name, mut doubts) = (&self.name, Vec::new());
        // Any sitting that was not kept might have been her best, or worse than her worst.
        let needs_every_sitting =
            selection.is_best || self.worst_grade(selection) != Some(Grade::Beatable);
        if self.begun > KEPT_SITTINGS && (needs_every_sitting || selection.before.is_some()) {
            let begun = self.begun;
            doubts.push(format!(
                "{name} has sat {begun} times, and only the first {KEPT_SITTINGS} and the latest are kept."
            ));
        }
        let on_time = self.old_counts_by(selection);
        // The earlier ones matter only if one of them may be the one to show, or the worst.
        let needs_earlier = needs_every_sitting || on_time.finished == 0;
        let unknown_finished = if needs_earlier { (self.old.finished - 1).max(0) } else { 0 };
        let unknown = unknown_finished + (self.old.unfinished - on_time.unfinished);
        if unknown > 0 {
            doubts.push(format!(
                "{name}'s row may be wrong, because records of format 2 only counted {}. \
                 export exams lists those that were finished under that name.",
                counted(unknown, "sitting")
            ));
        }
        doubts
    }

    fn counts_by(&self, selection: Selection) -> Counts {
        let is_late = |time: Option<i64>| time.is_some() && !selection.is_on_time(time);
        let mut counts = self.old_counts_by(selection);
        // If nothing came after the deadline, even those that are not kept came before it.
        if counts.unfinished == self.old.unfinished
            && !self.sittings.iter().any(|sitting| is_late(sitting.began) || is_late(sitting.ended))
        {
            return self.counts;
        }
        for sitting in self.sittings.iter().filter(|sitting| selection.is_on_time(sitting.began)) {
            if selection.is_on_time(sitting.ended) {
                counts.finished += 1;
            } else {
                counts.unfinished += 1;
            }
        }
        counts
    }

    /// The sittings counted by format 2 that are sure to have been on time.
    fn old_counts_by(&self, selection: Selection) -> Counts {
        let from_format_2 = self.sittings.first().filter(|sitting| sitting.began.is_none());
        let were_finished = selection.is_on_time(from_format_2.and_then(|sitting| sitting.ended));
        Counts {
            finished: if were_finished { self.old.finished } else { 0 },
            unfinished: if selection.is_on_time(Some(self.converted)) {
                self.old.unfinished
            } else {
                0
            },
        }
    }
}

impl Selection {
    /// Whether something happened, and did so before any deadline.
    fn is_on_time(self, time: Option<i64>) -> bool {
        time.is_some_and(|time| self.before.is_none_or(|before| time < before.as_millisecond()))
    }
}
