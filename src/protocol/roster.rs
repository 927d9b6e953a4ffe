//! A school's table of students, as it goes from the `admin` command to the server.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// What `export marks` has before the rosters' columns.
pub const MARKS_COLUMNS: [&str; 8] =
    ["name", "exams", "unfinished", "ended", "verdict", "mistakes", "lost", "varied"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// Whether a new row may have the name of an earlier roster's student.
    pub may_share_names: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub line: usize,
    /// What the student's name is made from.
    pub words: String,
    pub cells: Vec<String>,
}

/// What is kept of a student's row. It is personal data, which only `export marks` shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Particulars {
    pub words: String,
    /// Each after its heading.
    pub cells: Vec<(String, String)>,
}

impl Particulars {
    /// The same for two rows that agree cell for cell, whatever the order of their columns.
    pub fn identity(&self) -> Vec<(String, String)> {
        let filled = self.cells.iter().filter(|(_, cell)| !cell.is_empty());
        let mut cells: Vec<_> =
            filled.map(|(heading, cell)| (heading_key(heading), cell.nfc().collect())).collect();
        cells.sort();
        cells
    }
}

/// What headings are compared by.
pub fn heading_key(heading: &str) -> String {
    heading.trim().to_lowercase().nfc().collect()
}
