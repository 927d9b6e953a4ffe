//! Reads a table as a spreadsheet saves it, or says what keeps it from being one.

use crate::protocol::class_list::MAX_NAMES;
use crate::protocol::roster::heading_key;
use crate::protocol::text::{counted, listed};

const MAX_COLUMNS: usize = 20;
const MAX_CELL_BYTES: usize = 200;
/// More than the largest table takes in UTF-16, with every character a doubled quote.
pub const MAX_BYTES: usize = 20_000_000;
/// The last wins a tie, because a cell is likelier to hold a comma than a tab.
const SEPARATORS: [u8; 3] = *b",;\t";
const HEADINGS: [&str; 5] = ["name", "full name", "student name", "username", "login"];
/// How an xlsx or ods file starts, and an xls.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Every row is as wide as the heading, and has its line's number from 1.
#[derive(Debug)]
pub struct Table {
    pub heading_line: usize,
    pub headings: Vec<String>,
    pub rows: Vec<Line>,
}

type Line = (usize, Vec<String>);

/// Whoever prints a message adds the full stop.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("this is a workbook; save it as CSV UTF-8")]
    Workbook,
    #[error("the file is too large for a table of {MAX_NAMES} students")]
    TooLarge,
    #[error("line {0}: this is not UTF-8; save the table as CSV UTF-8")]
    NotUtf8(usize),
    #[error("line {0}: there is a control character; delete it")]
    Control(usize),
    #[error("line {0}: a quote is never closed; close it, or delete it")]
    OpenQuote(usize),
    #[error("the table needs a heading, and under it a row for each student")]
    NoRows,
    #[error(
        "line {line}: column {column} has no heading in line {heading_line}. If that line is a title, delete it; if a cell holds the separator, put it in quotes; or else add the heading"
    )]
    NoHeading { line: usize, column: usize, heading_line: usize },
    #[error("line {0}: the row has {cells}, but the heading has {2}; add the missing ones, even if empty", cells = counted(*.1, "cell"))]
    ShortRow(usize, usize, usize),
    #[error("line {0}: this is a second heading; delete it, or the title above it")]
    HeadingAgain(usize),
    #[error("line {0}: two columns are headed {1:?}; rename one")]
    RepeatedHeading(usize, String),
    #[error("line {0}: a roster has at most {MAX_NAMES} rows; split it")]
    TooManyRows(usize),
    #[error("line {0}: a roster has at most {MAX_COLUMNS} columns; delete some")]
    TooManyColumns(usize),
    #[error("line {0}: a cell has at most {MAX_CELL_BYTES} bytes; shorten column {1}")]
    LongCell(usize, usize),
    #[error("no column is headed {0:?}; the headings are {1}")]
    NoSuchColumn(String, String),
    #[error(
        "no heading says which column has the names; the first row has {0}. List the columns after --name-from, or if that row is no heading, put one first"
    )]
    NoNameColumn(String),
}

impl Table {
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let text = decode(bytes)?;
        let splits_most = |&separator: &u8| {
            let lines = split(&text, separator).take(MAX_NAMES);
            lines.filter(|(_, cells)| cells.len() > 1).count()
        };
        let separator = SEPARATORS.into_iter().max_by_key(splits_most).unwrap_or(b',');
        // The CSV reader does not report a quote that is never closed. So a marker line is added:
        // if it does not come back as a row of its own, such a quote has swallowed it.
        let text = text + "\n\0";
        let mut lines: Vec<_> = split(&text, separator).take(MAX_NAMES + 2).collect();
        match lines.pop() {
            Some((_, cells)) if cells == ["\0"] => Self::from_lines(&lines),
            Some((line, cells)) if cells.concat().ends_with('\0') => Err(Fault::OpenQuote(line)),
            last => Err(last.map_or(Fault::NoRows, |(line, _)| Fault::TooManyRows(line))),
        }
    }

    fn from_lines(lines: &[Line]) -> Result<Self, Fault> {
        let [(heading_line, heading), rows @ ..] = lines else { return Err(Fault::NoRows) };
        let heading_line = *heading_line;
        let is_headed = |column: usize| heading.get(column).is_some_and(|text| !text.is_empty());
        let columns: Vec<_> = (0..heading.len()).filter(|&column| is_headed(column)).collect();
        let width = columns.last().map_or(0, |last| last + 1);
        if columns.len() > MAX_COLUMNS {
            return Err(Fault::TooManyColumns(heading_line));
        } else if rows.is_empty() {
            return Err(Fault::NoRows);
        }

        // With one column, a title would pass for the heading, and the heading for a student.
        let is_heading = |cells: &[String]| {
            *cells == heading[..width]
                || matches!(cells, [only] if HEADINGS.contains(&&*heading_key(only)))
        };
        for &(line, ref cells) in lines {
            if cells.len() < width {
                return Err(Fault::ShortRow(line, cells.len(), width));
            } else if line != heading_line && is_heading(&cells[..width]) {
                return Err(Fault::HeadingAgain(line));
            }
            for (column, cell) in (1..).zip(cells) {
                if !cell.is_empty() && !is_headed(column - 1) {
                    return Err(Fault::NoHeading { line, column, heading_line });
                } else if cell.len() > MAX_CELL_BYTES {
                    return Err(Fault::LongCell(line, column));
                }
            }
        }
        let headed = |cells: &[String]| columns.iter().map(|&it| cells[it].clone()).collect();
        let rows = rows.iter().map(|(line, cells)| (*line, headed(cells))).collect();
        Ok(Self { heading_line, headings: headed(heading), rows })
    }
}

pub fn quoted(headings: &[impl std::fmt::Debug]) -> String {
    listed(headings.iter().map(|heading| format!("{heading:?}")), ", ")
}

/// The text, with `\n` for every line end.
fn decode(bytes: &[u8]) -> Result<String, Fault> {
    if WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start)) {
        return Err(Fault::Workbook);
    } else if bytes.len() >= MAX_BYTES {
        return Err(Fault::TooLarge);
    }
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    for (number, line) in (1..).zip(text.lines()) {
        if line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(Fault::NotUtf8(number));
        } else if line.contains(|c: char| c.is_control() && c != '\t') {
            return Err(Fault::Control(number));
        }
    }
    Ok(text)
}

/// The rows that are not empty, with no outer spaces in their cells.
fn split(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    // Text in memory, with rows of any width, cannot fail to be read.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
    let lines = records.filter_map(move |record| {
        // A record's position is before any blank lines that lead up to it.
        let position = record.position()?;
        let rest = text.get(usize::try_from(position.byte()).ok()?..)?;
        let blank_lines = rest.bytes().take_while(|&byte| byte == b'\n').count();
        let cells = record.iter().map(|cell| cell.trim_matches(is_space).to_owned()).collect();
        Some((usize::try_from(position.line()).ok()? + blank_lines, cells))
    });
    lines.filter(|(_, cells): &Line| cells.iter().any(|cell| !cell.is_empty()))
}
