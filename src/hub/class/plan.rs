//! What is to be done about each row of a table. Nothing here has any effect.

use std::collections::HashMap;

use super::matching::{Known, Matcher, cells_of};
use super::{Correction, Student};
use crate::protocol::class_list::Fault;
use crate::protocol::roster::{Roster, RosterRow, Row};
use crate::protocol::{LoginKey, Name, ResumeCode};

pub struct Plan {
    /// One for each row, after its line.
    pub(super) steps: Vec<(usize, Step)>,
    /// The cells and words that have the length of a key or a code. Only the hub knows if they work.
    pub(super) possible_secrets: Vec<(usize, String)>,
    pub(super) renews_keys: bool,
}

pub(super) enum Step {
    /// With the name that is wanted, which may be taken.
    Add(Name, RosterRow),
    Change(Correction),
    Skip(Name),
    Refuse(Fault),
}

impl Plan {
    pub fn new(roster: &Roster, class: &[Student]) -> Self {
        // In order of name, so that a fault names the same students each time.
        let mut class: Vec<_> = class.iter().collect();
        class.sort_by_key(|student| student.name.as_str());
        let class: Vec<_> = class.into_iter().map(Known::new).collect();
        let table: Vec<_> = roster
            .rows
            .iter()
            .map(|row| cells_of(roster.headings.iter().zip(&row.cells)))
            .collect();
        let matcher = Matcher::new(roster, &class, &table);

        let (mut lines_by_row, mut lines_by_id) = (HashMap::new(), HashMap::new());
        let steps = roster.rows.iter().zip(&table).map(|(row, cells)| {
            let id = matcher.id_in(cells);
            let step = if let Some(first) = lines_by_row.insert(cells, row.line) {
                Err(Fault::SameRow(first))
            } else if let Some(first) = id.and_then(|id| lines_by_id.insert(id, row.line)) {
                Err(Fault::SameId(first))
            } else {
                matcher.step_for(row, cells)
            };
            (row.line, step.unwrap_or_else(Step::Refuse))
        });
        let possible_secrets = roster.rows.iter().flat_map(possible_secrets).collect();
        Self { steps: steps.collect(), possible_secrets, renews_keys: roster.renews_keys }
    }
}

/// The file of keys that an earlier run wrote looks much like a roster.
fn possible_secrets(row: &Row) -> impl Iterator<Item = (usize, String)> {
    let texts = row.cells.iter().flat_map(|cell| cell.split_whitespace().chain([cell.as_str()]));
    let fits = |text: &&str| LoginKey::parse(text).is_some() || ResumeCode::parse(text).is_some();
    texts.filter(fits).map(|text| (row.line, text.into()))
}
