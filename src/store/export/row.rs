//! The rows that every format is written from.

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;

/// One table of the export, which is read a few rows at a time.
pub trait RowSource {
    fn headings(&self) -> Vec<String>;

    /// A lower bound on the number of rows, which is known before any is read.
    fn min_rows(&self) -> rusqlite::Result<i64> {
        Ok(0)
    }

    /// The next few rows, or `None` at the end.
    fn read(&mut self) -> rusqlite::Result<Option<Vec<Row>>>;
}

pub type Row = Vec<Cell>;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty,
    Number(i64),
    Text(String),
    /// In RFC 3339. A workbook makes a date of it.
    Time(String),
}

impl Cell {
    /// The cell for a time in milliseconds since 1970, if there is one.
    pub fn time(milliseconds: Option<i64>) -> Self {
        let time = milliseconds.and_then(|time| Timestamp::from_millisecond(time).ok());
        time.map_or(Self::Empty, |time| Self::Time(format!("{time:.0}")))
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
