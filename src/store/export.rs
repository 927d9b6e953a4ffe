//! Writes one table of a store as CSV or JSON lines.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use rusqlite::Connection;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::{Serialize, Serializer};
use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::format::open_read_only;

/// Rows are read in batches, and nothing is written during a read. One long read would
/// make a server's write-ahead log grow for as long as our own reader dawdled.
const BATCH_ROWS: u32 = 1_000;
/// Each page is read once, so a larger cache would only take memory.
const CACHE_PAGES: u32 = 16;

/// Tells Excel that the text is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Clone, Copy, Debug, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Table {
    Games,
    Players,
    Exams,
    Standings,
}

#[derive(Clone, Copy, Debug, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Csv,
    Excel,
    Jsonl,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Open(#[from] super::Error),
    #[error("cannot read the records: {0}")]
    Read(#[from] rusqlite::Error),
    #[error("cannot write the export: {0}")]
    Write(#[from] io::Error),
}

/// Writes the rows that `table` has now in the store in `dir`, oldest first.
pub fn write(
    dir: &Path,
    table: Table,
    format: Format,
    mut output: impl Write,
) -> Result<(), Error> {
    let (database, _) = open_read_only(dir)?;
    database.pragma_update(None, "cache_size", CACHE_PAGES)?;
    let mut batches = Batches::new(&database, table)?;
    output.write_all(&format.heading(table.columns()))?;
    while let Some(rows) = batches.read()? {
        output.write_all(&format.encode(table.columns(), &rows)?)?;
    }
    Ok(output.flush()?)
}

impl Table {
    fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Games => {
                &["id", "ended", "kind", "tournament", "x", "o", "winner", "reason", "moves"]
            }
            Self::Players => &["name", "rating", "won", "lost", "drawn", "registered"],
            Self::Exams => &["ended", "name", "games", "won", "drawn", "lost", "mistakes"],
            Self::Standings => {
                &["tournament", "started", "rank", "name", "points", "won", "lost", "drawn"]
            }
        }
    }

    /// Selects the columns, and then the id.
    fn batch_query(self) -> String {
        let expression = |&column: &&str| match column {
            "ended" | "registered" | "started" => {
                format!("strftime('%Y-%m-%dT%H:%M:%SZ', {column}, 'unixepoch')")
            }
            _ => column.to_owned(),
        };
        let columns = self.columns().iter().map(expression).collect::<Vec<_>>().join(", ");
        format!(
            "SELECT {columns}, id FROM {self} WHERE id > ? AND id <= ? ORDER BY id LIMIT {BATCH_ROWS}"
        )
    }
}

struct Batches<'a> {
    query: rusqlite::Statement<'a>,
    width: usize,
    /// The id of the last row that was read.
    reached: i64,
    /// The last id at the start, if any, so that a busy server cannot keep us going.
    end: Option<i64>,
}

impl<'a> Batches<'a> {
    fn new(database: &'a Connection, table: Table) -> rusqlite::Result<Self> {
        let last_id = format!("SELECT max(id) FROM {table}");
        Ok(Self {
            query: database.prepare(&table.batch_query())?,
            width: table.columns().len(),
            reached: i64::MIN,
            end: database.query_row(&last_id, [], |row| row.get(0))?,
        })
    }

    fn read(&mut self) -> rusqlite::Result<Option<Vec<Row>>> {
        let mut batch = Vec::new();
        let mut rows = self.query.query((self.reached, self.end))?;
        while let Some(row) = rows.next()? {
            batch.push((0..self.width).map(|column| row.get(column)).collect::<Result<_, _>>()?);
            self.reached = row.get(self.width)?;
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}

type Row = Vec<Cell>;

#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    Empty,
    Number(i64),
    Text(String),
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

impl Cell {
    /// Players choose their names, and a spreadsheet must not run one as a formula.
    fn for_spreadsheet(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) if text.starts_with(FORMULA_STARTS) => format!("'{text}").into(),
            Self::Text(text) => text.into(),
        }
    }
}

impl Format {
    fn heading(self, columns: &[&str]) -> Vec<u8> {
        match self {
            Self::Csv => format!("{}\n", columns.join(",")).into(),
            Self::Excel => format!("{BYTE_ORDER_MARK}{}\n", columns.join(",")).into(),
            Self::Jsonl => Vec::new(),
        }
    }

    fn encode(self, columns: &[&str], rows: &[Row]) -> io::Result<Vec<u8>> {
        match self {
            Self::Csv | Self::Excel => csv_lines(rows),
            Self::Jsonl => json_lines(columns, rows),
        }
    }
}

fn csv_lines(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut lines = csv::Writer::from_writer(Vec::new());
    for row in rows {
        for cell in row {
            lines.write_field(cell.for_spreadsheet().as_bytes())?;
        }
        lines.write_record(None::<&str>)?;
    }
    lines.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn json_lines(columns: &[&str], rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for row in rows {
        serde_json::Serializer::new(&mut lines).collect_map(columns.iter().zip(row))?;
        lines.push(b'\n');
    }
    Ok(lines)
}
