//! The class: the students whom the operator has registered, and their marks.
//!
//! ```text
//! a Roster, and Hub::roster_students -> Plan::new -> Hub::handle_roster -> a RowOutcome each
//! ```
//!
//! Making a plan is a pure function, and can take long. So a driver does it away from the hub, and
//! lets no other admin command change the class meanwhile.

mod attribution;
mod corrections;
mod enrol;
mod matching;
mod plan;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use super::Hub;
use crate::protocol::Name;
use crate::protocol::admin::AdminError;
use crate::protocol::roster::{RosterRow, RowOutcome};
pub use corrections::Correction;
pub use plan::Plan;

/// Someone who came from a roster.
#[derive(Clone, Debug)]
pub struct Student {
    pub name: Name,
    pub row: Arc<RosterRow>,
}

impl Hub {
    pub fn roster_students(&self) -> Vec<Student> {
        let student =
            |(name, row): (&Name, _)| Student { name: name.clone(), row: Arc::clone(row) };
        self.records.accounts().on_rosters().map(student).collect()
    }

    /// Carries out all of a plan, or none. It also returns what would undo its corrections.
    pub fn handle_roster(
        &mut self,
        plan: Plan,
        now: Instant,
    ) -> Result<(Vec<RowOutcome>, Vec<Correction>), AdminError> {
        self.step(now, |hub| hub.apply_plan(plan))
    }

    /// For a roster that could not be saved. Its keys have been taken back already.
    pub fn handle_undo(&mut self, undo: Vec<Correction>, now: Instant) {
        self.step(now, |hub| hub.correct(undo.into_iter().rev()));
    }
}
