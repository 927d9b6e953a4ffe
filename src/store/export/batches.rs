//! Reads one of the store's own tables, a batch at a time.

use rusqlite::{Connection, Statement};

use super::{Column, Row, RowSource, Table};

/// Rows are read in batches, and nothing is written during a read. One long read would
/// make a server's write-ahead log grow for as long as our own reader dawdled.
const BATCH_ROWS: u32 = 1_000;

pub struct Batches<'a> {
    database: &'a Connection,
    table: Table,
    columns: Vec<Column>,
    query: Statement<'a>,
    /// The id of the last row that was read.
    reached: i64,
    /// The last id at the start, if any, so that a busy server cannot keep us going.
    end: Option<i64>,
}

impl<'a> Batches<'a> {
    pub fn new(database: &'a Connection, table: Table, columns: &str) -> rusqlite::Result<Self> {
        let columns: Vec<_> = columns.split(',').map(Column::own).collect();
        let expression = |Column { name, is_time }: &Column| {
            if *is_time {
                format!("strftime('%Y-%m-%dT%H:%M:%SZ', {name}, 'unixepoch')")
            } else {
                name.clone()
            }
        };
        let values = columns.iter().map(expression).collect::<Vec<_>>().join(", ");
        let query = database.prepare(&format!(
            "SELECT {values}, id FROM {table} WHERE id > ? AND id <= ? ORDER BY id LIMIT {BATCH_ROWS}"
        ))?;
        let end =
            database.query_row(&format!("SELECT max(id) FROM {table}"), [], |row| row.get(0))?;
        Ok(Self { database, table, columns, query, reached: i64::MIN, end })
    }
}

impl RowSource for Batches<'_> {
    fn columns(&self) -> Vec<Column> {
        self.columns.clone()
    }

    fn least_rows(&self) -> rusqlite::Result<i64> {
        let count = format!("SELECT count(*) FROM {}", self.table);
        self.database.query_row(&count, [], |row| row.get(0))
    }

    fn read(&mut self) -> rusqlite::Result<Option<Vec<Row>>> {
        let (mut batch, width) = (Vec::new(), self.columns.len());
        let mut rows = self.query.query((self.reached, self.end))?;
        while let Some(row) = rows.next()? {
            batch.push((0..width).map(|column| row.get(column)).collect::<Result<_, _>>()?);
            self.reached = row.get(width)?;
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}
