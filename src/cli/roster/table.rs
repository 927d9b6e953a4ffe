//! Makes a table of a file's rows, or says what keeps them from being one.

use super::TableError;
use super::columns::is_name_heading;
use super::lines::{self, Line};
use crate::protocol::LoginKey;
use crate::protocol::class_list::MAX_NAMES;
use crate::protocol::roster::{MARKS_COLUMNS, Row, heading_key, is_password};
use crate::protocol::text::listed;

pub const MAX_COLUMNS: usize = 256;
pub const MAX_CELL_BYTES: usize = 200;
pub const MAX_BYTES: usize = 20_000_000;
/// What Canvas's gradebook has for a name in the rows that are no students.
const NOT_STUDENTS: [&str; 2] = ["Points Possible", "Student, Test"];
/// What a column headed `role` has for those who are no students.
const OTHER_ROLES: [&str; 7] =
    ["administrator", "aide", "guardian", "parent", "proctor", "relative", "teacher"];

/// Every row is as wide as the heading.
#[derive(Debug)]
pub struct RosterTable {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// A sentence on each row or column that was left out.
    pub notes: Vec<String>,
}

impl RosterTable {
    pub fn parse(bytes: &[u8]) -> Result<Self, TableError> {
        let lines = lines::read(bytes)?;
        let [heading, rows @ ..] = &lines[..] else { return Err(TableError::NoRows) };
        let (skipped, rows): (Vec<_>, Vec<_>) =
            rows.iter().partition(|line| not_a_student(line, heading).is_some());
        if heading.cells.len() > MAX_COLUMNS {
            return Err(TableError::TooManyColumns(heading.number));
        } else if let Some(line) = rows.get(MAX_NAMES).copied().or(lines.get(lines::MOST - 1)) {
            return Err(TableError::TooManyRows(line.number));
        } else if is_our_own(heading, rows.first().ok_or(TableError::NoRows)?) {
            return Err(TableError::OurOwn);
        }
        check_cells(heading, heading)?;
        for line in &lines[1..] {
            check_row(line, heading)?;
            check_cells(line, heading)?;
        }

        let (passwords, kept): (Vec<_>, Vec<_>) =
            heading.cells.iter().partition(|(_, heading)| is_password(heading));
        let keys: Vec<_> = kept.iter().map(|(_, heading)| heading_key(heading)).collect();
        if let Some(again) = (0..keys.len()).find(|&index| keys[..index].contains(&keys[index])) {
            return Err(TableError::RepeatedHeading(heading.number, kept[again].1.clone()));
        }
        let cells =
            |line: &Line| kept.iter().map(|&&(column, _)| line.cell(column).into()).collect();
        let skipped = skipped.iter().filter_map(|line| {
            Some(format!(
                "Line {}: {:?} is no student, so it is skipped.",
                line.number,
                not_a_student(line, heading)?
            ))
        });
        let passwords = passwords.iter().map(|(_, it)| format!("The column {it:?} is not kept."));
        Ok(Self {
            headings: cells(heading),
            rows: rows.iter().map(|line| Row { line: line.number, cells: cells(line) }).collect(),
            notes: skipped.chain(passwords).collect(),
        })
    }
}

/// What shows that a row is no student's, if anything does.
fn not_a_student(line: &Line, heading: &Line) -> Option<&'static str> {
    let has =
        |text: &&str| line.cells.iter().any(|(_, it)| it.split_whitespace().eq(text.split(' ')));
    let role_column = heading.cells.iter().find(|(_, it)| it.eq_ignore_ascii_case("role"));
    let role = role_column.map_or("", |&(column, _)| line.cell(column));
    let is_role = |it: &&str| it.eq_ignore_ascii_case(role);
    NOT_STUDENTS.into_iter().find(has).or(OTHER_ROLES.into_iter().find(is_role))
}

/// Whether the file is one that this program wrote.
fn is_our_own(heading: &Line, row: &Line) -> bool {
    match [0, 1, 2].map(|column| heading.cell(column)) {
        ["name", "key", _] => LoginKey::parse(row.cell(1)).is_some(),
        first => MARKS_COLUMNS.starts_with(&first),
    }
}

fn check_row(line: &Line, heading: &Line) -> Result<(), TableError> {
    let width = heading.cells.last().map_or(0, |(column, _)| column + 1);
    // A title would pass for the heading, and the heading for a student. Under a real heading, one
    // cell that reads like another is more likely a coincidence.
    let name_headings =
        |line: &Line| line.cells.iter().filter(|(_, it)| is_name_heading(it)).count();
    let is_heading = match name_headings(line) {
        0 => line.cells == heading.cells,
        1 => line.cells == heading.cells || width == 1 || name_headings(heading) == 0,
        _ => true,
    };
    if line.fewest_separators.is_some_and(|count| count + 1 >= heading.width) {
        Err(TableError::StrayQuote(line.number))
    } else if line.width < width {
        Err(TableError::ShortRow(line.number, line.width, width))
    } else if is_heading && line.cells.iter().all(|&(column, _)| column < width) {
        Err(TableError::HeadingAgain(line.number))
    } else {
        Ok(())
    }
}

fn check_cells(line: &Line, heading: &Line) -> Result<(), TableError> {
    for (index, cell) in &line.cells {
        let column = index + 1;
        if heading.cell(*index).is_empty() {
            return Err(TableError::NoHeading {
                line: line.number,
                column,
                heading_line: heading.number,
            });
        } else if cell.len() > MAX_CELL_BYTES {
            return Err(TableError::LongCell(line.number, column));
        }
    }
    Ok(())
}

pub fn quoted(headings: &[impl std::fmt::Debug]) -> String {
    listed(headings.iter().map(|heading| format!("{heading:?}")), ", ")
}
