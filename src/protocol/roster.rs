//! A school's table of students, as it goes from the `admin` command to the server, and the answer.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The headings that `export marks` has before the rosters' own. `store/export/marks.rs` has the cells.
///
/// A roster may not use these as they are, and a table that starts with the first three is taken
/// for an export. So a new one goes last.
pub const MARKS_COLUMNS: [&str; 9] = [
    "name",
    "exams",
    "unfinished",
    "ended",
    "verdict",
    "mistakes",
    "lost",
    "varied",
    "worst_verdict",
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// The columns that names are made from.
    pub name_columns: Vec<usize>,
    /// Whether the teacher listed those.
    pub has_name_from: bool,
    /// The column that is headed as first names, wherever it stands among the others.
    pub first_name_column: Option<usize>,
    /// The column that tells students apart, if their rows are to be replaced.
    pub update_by: Option<usize>,
    /// Whether a row that may be a known student's is that of another.
    pub adds_namesakes: bool,
    pub renews_keys: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// What is kept of a student's row. It is personal data, which only `export marks` shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RosterRow {
    /// What the student's name was made from.
    pub words: String,
    /// Pairs of a heading and the cell under it.
    pub cells: Vec<(String, String)>,
}

/// What became of one row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RowOutcome {
    pub effect: Effect,
    pub name: String,
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Added,
    Changed { old_name: String },
    Unchanged,
}

impl Roster {
    /// On the admin socket, a roster is sent as this and then its JSON.
    pub const PREFIX: &str = "roster\n";

    /// What a row's name is made from.
    pub fn words(&self, row: &Row) -> String {
        let cells = self.name_columns.iter().filter_map(|&column| row.cells.get(column));
        name_words(cells.map(String::as_str))
    }
}

/// Joins the cells that a name is made from. What is in brackets is a note, and may be private.
pub fn name_words<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let without_notes = |cell: &'a str| {
        let mut pieces = cell.split(['(', '[']);
        let first = pieces.next();
        first
            .into_iter()
            .chain(pieces.filter_map(|it| Some(it.split_once([')', ']'])?.1)))
            .collect::<String>()
    };
    cells.map(without_notes).collect::<Vec<_>>().join(" ")
}

/// A heading as it is kept and shown. One that our own tables have gets a prefix.
pub fn kept_heading(heading: &str) -> String {
    let own = heading.trim().to_lowercase();
    let is_ours = own == "key" || MARKS_COLUMNS.contains(&own.as_str());
    if is_ours { format!("roster_{own}") } else { heading.into() }
}

/// What headings are compared by.
pub fn heading_key(heading: &str) -> String {
    kept_heading(heading).trim().to_lowercase().nfc().collect()
}

pub fn is_password(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    heading.contains("passw") || heading == "pwd"
}
