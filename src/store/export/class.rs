//! `marks` and `sittings`, which are read a student at a time.

use std::time::SystemTime;
use std::vec;

use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, OptionalExtension, Result};

use super::marks::{SITTING_COLUMNS, SittingRow, StudentMarks};
use super::{Cell, Row, RowSource, Selection, Table};
use crate::protocol::Name;
use crate::protocol::roster::{MARKS_COLUMNS, RosterRow, heading_key, kept_heading};
use crate::store::encoding::milliseconds;

/// Gives the queries below the tables of format 3, whatever the store's. `now` is in milliseconds.
fn tables(format: usize, now: i64) -> String {
    let marks = match format {
        // Format 1 has no class, so this is an empty table.
        1 => {
            "(SELECT 0 AS player, 0 AS exams, 0 AS unfinished, 0 AS ended, 0 AS verdict,
                   0 AS mistakes, 0 AS lost, 0 AS varied LIMIT 0)"
        }
        2 => "main.marks",
        _ => return String::new(),
    };
    format!(
        "WITH marks AS NOT MATERIALIZED (
             SELECT *, NULL AS roster, 0 AS sittings, exams AS old_exams,
                 unfinished AS old_unfinished, {now} AS converted FROM {marks}),
         sittings AS NOT MATERIALIZED (
             SELECT player, 0 AS slot, NULL AS began, ended * 1000 AS ended, verdict, mistakes, lost,
                 varied, NULL AS after, NULL AS played, NULL AS better FROM {marks} WHERE ended NOT NULL)"
    )
}

pub struct Class<'a> {
    database: &'a Connection,
    tables: String,
    table: Table,
    selection: Selection,
    /// Those who have yet to be read.
    students: vec::IntoIter<u32>,
    /// The key and the text of each roster heading, in the order in which they first came.
    headings: Vec<(String, String)>,
    warn: &'a mut dyn FnMut(&str),
}

impl<'a> Class<'a> {
    pub fn new(
        database: &'a Connection,
        format: usize,
        table: Table,
        selection: Selection,
        warn: &'a mut dyn FnMut(&str),
    ) -> Result<Self> {
        let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
        database.create_scalar_function("sort_key", 1, flags, |row| {
            Ok(Name::from_store(&row.get::<String>(0)?).sort_key())
        })?;
        let tables = tables(format, milliseconds(SystemTime::now()));
        let transaction = database.unchecked_transaction()?;
        let by_name = format!(
            "{tables} SELECT player FROM marks JOIN players ON id = player ORDER BY sort_key(name), name"
        );
        let students: Result<Vec<_>> =
            transaction.prepare(&by_name)?.query_map([], |row| row.get(0))?.collect();

        let mut headings = Vec::new();
        let rosters =
            format!("{tables} SELECT roster FROM marks WHERE roster NOT NULL ORDER BY player");
        for roster_row in
            transaction.prepare(&rosters)?.query_map([], |row| row.get::<_, RosterRow>(0))?
        {
            for (heading, _) in roster_row?.cells {
                let key = heading_key(&heading);
                if !headings.iter().any(|(known, _)| *known == key) {
                    headings.push((key, kept_heading(&heading)));
                }
            }
        }
        Ok(Self {
            database,
            tables,
            table,
            selection,
            students: students?.into_iter(),
            headings,
            warn,
        })
    }

    /// `None` if they have been unregistered meanwhile.
    fn student(&self, id: u32) -> Result<Option<StudentMarks>> {
        let (tables, transaction) = (&self.tables, self.database.unchecked_transaction()?);
        let query = format!(
            "{tables} SELECT {} FROM sittings WHERE player = ? ORDER BY slot",
            SITTING_COLUMNS.join(", ")
        );
        let sittings = transaction
            .prepare_cached(&query)?
            .query_map([id], SittingRow::read)?
            .collect::<Result<_>>()?;
        let query = format!(
            "{tables} SELECT name, exams, unfinished, roster, sittings, old_exams, old_unfinished, converted
             FROM marks JOIN players ON id = player WHERE player = ?"
        );
        transaction
            .prepare_cached(&query)?
            .query_row([id], |row| StudentMarks::read(row, sittings))
            .optional()
    }

    fn roster_cells(&self, student: StudentMarks) -> impl Iterator<Item = Cell> {
        let cells = student.roster_row.into_iter().flat_map(|roster_row| roster_row.cells);
        let cells: Vec<_> = cells.map(|(heading, cell)| (heading_key(&heading), cell)).collect();
        self.headings.iter().map(move |(key, _)| {
            let found = cells.iter().find(|(own, cell)| own == key && !cell.is_empty());
            found.map_or(Cell::Empty, |(_, cell)| Cell::Text(cell.clone()))
        })
    }
}

impl RowSource for Class<'_> {
    fn headings(&self) -> Vec<String> {
        if self.table == Table::Sittings {
            return ["name"].into_iter().chain(SITTING_COLUMNS).map(String::from).collect();
        }
        let rosters = self.headings.iter().map(|(_, heading)| heading.clone());
        MARKS_COLUMNS.into_iter().map(String::from).chain(rosters).collect()
    }

    fn read(&mut self) -> Result<Option<Vec<Row>>> {
        let Some(id) = self.students.next() else { return Ok(None) };
        let Some(student) = self.student(id)? else { return Ok(Some(Vec::new())) };
        if self.table == Table::Sittings {
            return Ok(Some(student.sitting_rows()));
        }
        for doubt in student.doubts(self.selection) {
            (self.warn)(&doubt);
        }
        let mut row = student.marks_row(self.selection).to_vec();
        row.extend(self.roster_cells(student));
        Ok(Some(vec![row]))
    }
}
