//! This module writes one table of a store as CSV, JSON lines or a workbook.
//!
//! Most tables are plain queries, whose columns are listed in [`write()`]. `marks` and `sittings`
//! are worked out for each student, and `marks.rs` has their columns.

mod batches;
mod class;
mod lines;
mod marks;
mod row;
mod workbook;

use std::io::{self, Write};
use std::path::Path;

use jiff::Timestamp;
use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::format::open_read_only;
use batches::Batches;
use class::Class;
use row::{Cell, Row, RowSource};

/// Each page is read once, so a larger cache would only take memory.
const CACHE_PAGES: u32 = 16;
/// Tells Excel that the text is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Table {
    Games,
    Players,
    Exams,
    Standings,
    Marks,
    Sittings,
}

/// Which of a student's exams `marks` goes by.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub before: Option<Timestamp>,
    /// The best, in place of the latest.
    pub is_best: bool,
}

#[derive(Clone, Copy, Debug, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Csv,
    Excel,
    Jsonl,
    Xlsx,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Open(#[from] super::Error),
    #[error("cannot read the records: {0}")]
    Read(#[from] rusqlite::Error),
    #[error("cannot write the export: {0}")]
    Write(#[from] io::Error),
    #[error("cannot make the workbook: {0}")]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
    #[error("a sheet holds {} rows, and there are more; use --format csv", workbook::MAX_ROWS)]
    TooManyRows,
}

/// Writes the rows that `table` has now in the store in `dir`: oldest first, or a class by name.
/// `warn` gets a sentence for each row that may be wrong because some sittings were not kept.
pub fn write(
    dir: &Path,
    table: Table,
    selection: Selection,
    format: Format,
    mut output: impl Write,
    mut warn: impl FnMut(&str),
) -> Result<(), Error> {
    let (database, store_format) = open_read_only(dir)?;
    database.pragma_update(None, "cache_size", CACHE_PAGES)?;
    let batches = |columns, time| Batches::new(&database, table, columns, time);
    let source: &mut dyn RowSource = match table {
        Table::Games => {
            &mut batches("id, ended, kind, tournament, x, o, winner, reason, moves", "ended")?
        }
        Table::Players => &mut batches("name, rating, won, lost, drawn, registered", "registered")?,
        Table::Exams => &mut batches("ended, name, games, won, drawn, lost, mistakes", "ended")?,
        Table::Standings => {
            &mut batches("tournament, started, rank, name, points, won, lost, drawn", "started")?
        }
        Table::Marks | Table::Sittings => {
            &mut Class::new(&database, store_format, table, selection, &mut warn)?
        }
    };
    match format {
        Format::Csv => lines::write_csv(source, &mut output)?,
        Format::Excel => {
            output.write_all(BYTE_ORDER_MARK.as_bytes())?;
            lines::write_csv(source, &mut output)?;
        }
        Format::Jsonl => lines::write_json(source, &mut output)?,
        Format::Xlsx => output.write_all(&workbook::build(table, source)?)?,
    }
    Ok(output.flush()?)
}
