//! Registering a class from a list.

use tracing::info;

use crate::hub::Hub;
use crate::hub::names::NameIndex;
use crate::protocol::admin::{Objection, Report};
use crate::protocol::class_list::{Entry, Fault, Faults};

impl Hub {
    /// Registers all of `names`, or none if the list has any fault.
    pub(super) fn enrol(
        &mut self,
        names: Vec<Entry>,
        Faults(mut faults): Faults,
    ) -> Result<Report, Objection> {
        let mut earlier = NameIndex::default();
        for (line, name) in names.clone() {
            if let Some(first) = earlier.double_of(&name, None) {
                faults.push((line, Fault::Repeated(name, first)));
                continue;
            }
            earlier.insert(&name, line);
            if self.records.accounts().require_free(&name).is_err() {
                faults.push((line, Fault::Registered(name)));
            } else if self.bans.require_allowed(&name, self.deadlines.today()).is_err() {
                faults.push((line, Fault::Banned(name)));
            } else if name.is_reserved() {
                faults.push((line, Fault::Reserved(name)));
            } else if !self.players.is_free_for(None, &name) {
                faults.push((line, Fault::InUse(name)));
            }
        }
        if !faults.is_empty() {
            faults.sort_by_key(|&(line, _)| line);
            return Err(Objection::BadList(Faults(faults)));
        }

        self.records.require_room_for(names.len(), &self.config.limits)?;
        let mut keys = Vec::new();
        for (_, name) in names {
            info!(player = %name, by = %"operator", "registered");
            keys.push((name.clone(), self.records.enrol(name, self.config.settings)?));
        }
        Ok(Report::Registered(keys))
    }
}
