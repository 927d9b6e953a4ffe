//! What every format is written from.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;

pub trait RowSource {
    fn columns(&self) -> Vec<Column>;
    /// There are at least so many rows.
    fn least_rows(&self) -> rusqlite::Result<i64> {
        Ok(0)
    }

    /// The next few rows, or `None` at the end.
    fn read(&mut self) -> rusqlite::Result<Option<Vec<Row>>>;
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    /// Its cells are text in RFC 3339.
    pub is_time: bool,
}

pub type Row = Vec<Cell>;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty,
    Number(i64),
    Text(String),
}

impl Column {
    /// One of ours, and not a roster's.
    pub fn own(name: &str) -> Self {
        let is_time = matches!(name, "began" | "ended" | "registered" | "started");
        Self { name: name.into(), is_time }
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
