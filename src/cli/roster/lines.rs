//! From a file's bytes to its rows.

use super::TableError;
use super::table::{MAX_BYTES, MAX_COLUMNS};
use crate::protocol::class_list::MAX_NAMES;

/// More than the largest table has, with its heading and a few rows that are no students. No more
/// are read.
pub const MOST: usize = MAX_NAMES + 8;
/// More than the widest row takes, with every character a doubled quote.
const MAX_LINE_BYTES: usize = 256 * 1024;
/// The last wins a tie, because a cell is likelier to hold a comma than a tab.
const SEPARATORS: [u8; 3] = *b",;\t";
/// How an xlsx or ods file starts, and an xls.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// A row that is not empty.
pub struct Line {
    /// From 1.
    pub number: usize,
    pub width: usize,
    /// Only those that are not empty, each after its column, and at most one more than is allowed.
    pub cells: Vec<(usize, String)>,
    /// If a quoted cell runs over several lines, the fewest separators that any of them has.
    pub fewest_separators: Option<usize>,
}

impl Line {
    pub fn cell(&self, column: usize) -> &str {
        let found = self.cells.binary_search_by_key(&column, |&(column, _)| column);
        found.map_or("", |index| &self.cells[index].1)
    }
}

pub fn read(bytes: &[u8]) -> Result<Vec<Line>, TableError> {
    let mut text = decode(bytes)?;
    let separator = take_separator(&mut text).unwrap_or_else(|| {
        let splits_most = |&separator: &u8| {
            split(&text, separator).take(MOST).filter(|line| line.width > 1).count()
        };
        SEPARATORS.into_iter().max_by_key(splits_most).unwrap_or(b',')
    });
    // The CSV reader does not report a quote that is never closed. So a marker line is added:
    // if it does not come back as a row of its own, such a quote has swallowed it.
    text.push_str("\n\0");
    let mut lines: Vec<_> = split(&text, separator).take(MOST).collect();
    match lines.last() {
        Some(last) if last.cell(0) == "\0" => drop(lines.pop()),
        Some(last) if last.cells.iter().any(|(_, cell)| cell.ends_with('\0')) => {
            return Err(TableError::OpenQuote(last.number));
        }
        _ => {}
    }
    Ok(lines)
}

/// The text, with `\n` for every line end.
fn decode(bytes: &[u8]) -> Result<String, TableError> {
    if WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start)) {
        return Err(TableError::Workbook);
    } else if bytes.len() >= MAX_BYTES {
        return Err(TableError::TooLarge);
    }
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    for (number, line) in (1..).zip(text.lines()) {
        if line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(TableError::NotUtf8(number));
        } else if line.contains(|c: char| c.is_control() && c != '\t') {
            return Err(TableError::Control(number));
        } else if line.len() > MAX_LINE_BYTES {
            return Err(TableError::LongLine(number));
        }
    }
    Ok(text)
}

/// Blanks a first line such as `sep=;`, which is how a file tells Excel its separator.
fn take_separator(text: &mut String) -> Option<u8> {
    let first = text.lines().next()?;
    let &[separator] = first.trim_matches('"').strip_prefix("sep=")?.as_bytes() else {
        return None;
    };
    text.drain(..first.len());
    Some(separator)
}

/// No cell has outer spaces.
fn split(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    // Text in memory, with rows of any width, cannot fail to be read.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
    let lines = records.filter_map(move |record| {
        // A record's position is before any blank lines that lead up to it.
        let position = record.position()?;
        let before = text.get(usize::try_from(position.byte()).ok()?..)?;
        let rest = before.trim_start_matches('\n');
        let cells = record.iter().map(|cell| cell.trim_matches(is_space)).enumerate();
        let cells = cells.filter(|(_, cell)| !cell.is_empty()).take(MAX_COLUMNS + 1);
        let line_ends = record.as_slice().matches('\n').count();
        let own_lines =
            rest.lines().take(line_ends + 1).filter(|it| line_ends > 0 && !it.is_empty());
        Some(Line {
            number: usize::try_from(position.line()).ok()? + before.len() - rest.len(),
            width: record.len(),
            cells: cells.map(|(column, cell)| (column, cell.into())).collect(),
            fewest_separators: own_lines.map(|it| it.matches(char::from(separator)).count()).min(),
        })
    });
    lines.filter(|line| !line.cells.is_empty())
}
