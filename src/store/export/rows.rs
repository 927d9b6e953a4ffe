//! Reads a table a batch at a time.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Statement};
use serde::Serialize;

use super::Table;

/// Rows are read in batches, and nothing is written during a read. One long read would
/// make a server's write-ahead log grow for as long as our own reader dawdled.
const BATCH_ROWS: u32 = 1_000;

/// The class, numbered in order of name.
const MARKS: &str = "(
    SELECT row_number() OVER (ORDER BY name COLLATE NOCASE) AS id, name, marks.*
    FROM marks JOIN players ON player = players.id)";
/// Format 1 has no class.
const NO_MARKS: &str = "(
    SELECT 0 AS id, 0 AS name, 0 AS exams, 0 AS unfinished, 0 AS ended, 0 AS verdict,
        0 AS mistakes, 0 AS lost, 0 AS varied LIMIT 0)";

pub struct Batches<'a> {
    pub table: Table,
    query: Statement<'a>,
    /// The id of the last row that was read.
    reached: i64,
    /// The last id at the start, if any, so that a busy server cannot keep us going.
    end: Option<i64>,
}

pub type Row = Vec<Cell>;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty,
    Number(i64),
    Text(String),
}

/// Such a column is read as text in RFC 3339.
pub fn is_time(column: &str) -> bool {
    matches!(column, "ended" | "registered" | "started")
}

impl<'a> Batches<'a> {
    pub fn new(database: &'a Connection, table: Table, format: usize) -> rusqlite::Result<Self> {
        let source = match table {
            Table::Marks if format == 1 => NO_MARKS.to_owned(),
            Table::Marks => MARKS.to_owned(),
            _ => table.to_string(),
        };
        let expression = |&column: &&str| {
            if is_time(column) {
                format!("strftime('%Y-%m-%dT%H:%M:%SZ', {column}, 'unixepoch')")
            } else {
                column.to_owned()
            }
        };
        let columns = table.columns().iter().map(expression).collect::<Vec<_>>().join(", ");
        let query = database.prepare(&format!(
            "SELECT {columns}, id FROM {source} WHERE id > ? AND id <= ? ORDER BY id LIMIT {BATCH_ROWS}"
        ))?;
        let end =
            database.query_row(&format!("SELECT max(id) FROM {source}"), [], |row| row.get(0))?;
        Ok(Self { table, query, reached: i64::MIN, end })
    }

    pub fn read(&mut self) -> rusqlite::Result<Option<Vec<Row>>> {
        let (mut batch, width) = (Vec::new(), self.table.columns().len());
        let mut rows = self.query.query((self.reached, self.end))?;
        while let Some(row) = rows.next()? {
            batch.push((0..width).map(|column| row.get(column)).collect::<Result<_, _>>()?);
            self.reached = row.get(width)?;
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}

impl FromSql for Cell {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value {
            ValueRef::Null => Ok(Self::Empty),
            ValueRef::Integer(number) => Ok(Self::Number(number)),
            ValueRef::Text(_) => String::column_result(value).map(Self::Text),
            ValueRef::Real(_) | ValueRef::Blob(_) => Err(FromSqlError::InvalidType),
        }
    }
}
