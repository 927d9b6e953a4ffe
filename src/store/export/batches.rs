//! Reads one of the store's own tables, a batch at a time.

use rusqlite::{Connection, Statement};

use super::{Cell, Row, RowSource, Table};

/// Rows are read in batches, and nothing is written during a read. One long read would
/// make a server's write-ahead log grow for as long as our own reader dawdled.
const BATCH_ROWS: u32 = 1_000;

pub struct Batches<'a> {
    database: &'a Connection,
    table: Table,
    /// It selects the row's id, and then the export's columns.
    query: Statement<'a>,
    time_column: usize,
    /// The id of the last row that was read.
    reached: i64,
    /// The last id at the start, if any, so that a busy server cannot keep us going.
    end: Option<i64>,
}

impl<'a> Batches<'a> {
    /// `columns` is SQL, so one can be computed, as in `length(moves) AS size`. `time` names the one
    /// that holds seconds since 1970.
    pub fn new(
        database: &'a Connection,
        table: Table,
        columns: &str,
        time: &str,
    ) -> rusqlite::Result<Self> {
        let query = database.prepare(&format!(
            "SELECT id, {columns} FROM {table} WHERE id > ? AND id <= ? ORDER BY id LIMIT {BATCH_ROWS}"
        ))?;
        let time_column = query.column_index(time)?;
        let end =
            database.query_row(&format!("SELECT max(id) FROM {table}"), [], |row| row.get(0))?;
        Ok(Self { database, table, query, time_column, reached: i64::MIN, end })
    }
}

impl RowSource for Batches<'_> {
    fn headings(&self) -> Vec<String> {
        self.query.column_names().into_iter().skip(1).map(String::from).collect()
    }

    fn min_rows(&self) -> rusqlite::Result<i64> {
        let count = format!("SELECT count(*) FROM {}", self.table);
        self.database.query_row(&count, [], |row| row.get(0))
    }

    fn read(&mut self) -> rusqlite::Result<Option<Vec<Row>>> {
        let (mut batch, width) = (Vec::new(), self.query.column_count());
        let mut rows = self.query.query((self.reached, self.end))?;
        while let Some(row) = rows.next()? {
            let cell = |column| {
                if column == self.time_column {
                    row.get(column).map(|seconds: i64| Cell::time(seconds.checked_mul(1_000)))
                } else {
                    row.get(column)
                }
            };
            batch.push((1..width).map(cell).collect::<Result<_, _>>()?);
            self.reached = row.get(0)?;
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}
