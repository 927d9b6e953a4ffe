//! What keeps a file from being a roster.

use super::table::{MAX_CELL_BYTES, MAX_COLUMNS};
use crate::protocol::class_list::MAX_NAMES;
use crate::protocol::text::counted;

/// Whoever prints a message adds the full stop.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("this is a workbook; save it as CSV UTF-8")]
    Workbook,
    #[error("this is a file of keys or of marks; give the school's list")]
    OurOwn,
    #[error("the file is too large for a table of {MAX_NAMES} students")]
    TooLarge,
    #[error("line {0}: this is not UTF-8; save the table as CSV UTF-8")]
    NotUtf8(usize),
    #[error("line {0}: there is a control character; delete it")]
    Control(usize),
    #[error("line {0}: a quote is never closed; close it, or delete it")]
    OpenQuote(usize),
    #[error(
        "line {0}: a quote here runs on into the next rows, which would be lost; delete it, and write out any ditto marks. If the cell is meant to have several lines, put it on one"
    )]
    StrayQuote(usize),
    #[error("line {0}: this line is far too long for a row; delete any empty columns")]
    LongLine(usize),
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
        "line {0}: {1:?} has an e-mail address or a number here, which every player would see; mend it, or list other columns after --name-from"
    )]
    PrivateName(usize, String),
    #[error("{0:?} and {1} name different people; list the student's columns after --name-from")]
    TwoPeople(String, String),
    #[error(
        "no heading says which column has the students' own names; the first row has {0}. List the columns after --name-from, or if that row is no heading, put one first"
    )]
    NoNameColumn(String),
}
