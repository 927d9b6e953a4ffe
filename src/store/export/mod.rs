//! Writes one table of a store as CSV, JSON lines or a workbook.

mod lines;
mod rows;
mod workbook;

use std::io::{self, Write};
use std::path::Path;

use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::format::open_read_only;
use rows::Batches;

/// Each page is read once, so a larger cache would only take memory.
const CACHE_PAGES: u32 = 16;
/// Tells Excel that the text is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Table {
    Games,
    Players,
    Exams,
    Standings,
    Marks,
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

/// Writes the rows that `table` has now in the store in `dir`: oldest first, or marks by name.
pub fn write(
    dir: &Path,
    table: Table,
    format: Format,
    mut output: impl Write + Send,
) -> Result<(), Error> {
    let (database, store_format) = open_read_only(dir)?;
    database.pragma_update(None, "cache_size", CACHE_PAGES)?;
    let batches = Batches::new(&database, table, store_format)?;
    match format {
        Format::Csv => lines::write_csv(batches, "", &mut output)?,
        Format::Excel => lines::write_csv(batches, BYTE_ORDER_MARK, &mut output)?,
        Format::Jsonl => lines::write_json(batches, &mut output)?,
        Format::Xlsx => workbook::write(batches, &mut output)?,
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
            Self::Marks => {
                &["name", "exams", "unfinished", "ended", "verdict", "mistakes", "lost", "varied"]
            }
        }
    }
}
