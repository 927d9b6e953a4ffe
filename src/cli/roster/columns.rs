//! Which columns a name is made from. A name is public, so only the student's own will do.

use super::TableError;
use super::table::{RosterTable, quoted};
use crate::protocol::roster::{Row, heading_key};

/// These are whole headings, without case, spaces or punctuation.
const LOGINS: [&str; 2] = ["username", "login"];
const FIRST_NAMES: [&str; 3] = ["firstname", "givenname", "forename"];
const SURNAMES: [&str; 3] = ["lastname", "surname", "familyname"];
const WHOLES: [&str; 4] = ["name", "fullname", "studentname", "student"];

impl RosterTable {
    pub fn column(&self, heading: &str) -> Result<usize, TableError> {
        let found = self.headings.iter().position(|own| heading_key(own) == heading_key(heading));
        found.ok_or_else(|| TableError::NoSuchColumn(heading.trim().into(), quoted(&self.headings)))
    }

    /// `list` is tried as one heading first, because a heading may hold a comma.
    pub fn listed_columns(&self, list: &str) -> Result<Vec<usize>, TableError> {
        let each = |_| list.split(',').map(|heading| self.column(heading)).collect();
        self.column(list).map(|column| vec![column]).or_else(each)
    }

    pub fn name_columns(&self) -> Result<Vec<usize>, TableError> {
        let headed = |list: &[&str]| -> Vec<usize> {
            let is_listed =
                |&column: &usize| list.contains(&plain(&self.headings[column]).as_str());
            (0..self.headings.len()).filter(is_listed).collect()
        };
        let mut logins = LOGINS.into_iter().flat_map(|login| headed(&[login]));
        if let Some(login) = logins.find(|&column| self.private_lines(column).next().is_none()) {
            return Ok(vec![login]);
        }
        let has_names = |&column: &usize| 2 * self.private_lines(column).count() <= self.rows.len();
        let mut columns: Vec<_> =
            headed(&[FIRST_NAMES, SURNAMES].concat()).into_iter().filter(has_names).collect();
        // In a list of contacts, the plain headings are the parent's.
        if let Some(own) = headed(&["studentname", "student"]).into_iter().find(has_names) {
            let agrees = |row: &&Row| {
                columns.iter().all(|&it| plain(&row.cells[own]).contains(&plain(&row.cells[it])))
            };
            if !columns.is_empty() && 2 * self.rows.iter().filter(agrees).count() < self.rows.len()
            {
                let others: Vec<_> = columns.iter().map(|&it| &self.headings[it]).collect();
                return Err(TableError::TwoPeople(self.headings[own].clone(), quoted(&others)));
            }
        }
        if columns.is_empty() {
            columns.extend(headed(&WHOLES).into_iter().find(has_names));
        }
        for &column in &columns {
            if let Some(line) = self.private_lines(column).next() {
                return Err(TableError::PrivateName(line, self.headings[column].clone()));
            }
        }
        if columns.is_empty() {
            Err(TableError::NoNameColumn(quoted(&self.headings)))
        } else {
            Ok(columns)
        }
    }

    pub fn first_name_column(&self) -> Option<usize> {
        self.headings.iter().position(|heading| FIRST_NAMES.contains(&plain(heading).as_str()))
    }

    /// Those in which a column has an e-mail address or a number.
    fn private_lines(&self, column: usize) -> impl Iterator<Item = usize> {
        let is_private = |cell: &str| {
            cell.contains('@') || (!cell.is_empty() && cell.chars().all(char::is_numeric))
        };
        self.rows.iter().filter(move |row| is_private(&row.cells[column])).map(|row| row.line)
    }
}

/// Whether a cell reads as the heading of a column of names. `student` may as well be a role.
pub fn is_name_heading(cell: &str) -> bool {
    let plain = plain(cell);
    plain != "student"
        && [&LOGINS[..], &FIRST_NAMES, &SURNAMES, &WHOLES].concat().contains(&plain.as_str())
}

fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
