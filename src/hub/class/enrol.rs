//! Registering a class from a list of names, or from a roster.

use std::collections::BTreeMap;

use tracing::info;

use super::Correction;
use super::plan::{Plan, Step};
use crate::hub::name_index::NameIndex;
use crate::hub::{AccountId, Hub};
use crate::protocol::admin::{AdminError, AdminReport};
use crate::protocol::class_list::{Entry, Fault, Faults};
use crate::protocol::roster::{Effect, RosterRow, RowOutcome};
use crate::protocol::{LoginKey, Name, NameKey, Refusal};

/// The last number that was tried for each name. Starting again at 1 for each row would be slow
/// for a table of one name.
pub type Numbers = BTreeMap<NameKey, u32>;

impl Hub {
    /// Registers all of `names`, or none if the list has any fault.
    pub(in crate::hub) fn enrol(
        &mut self,
        names: Vec<Entry>,
        Faults(mut faults): Faults,
    ) -> Result<AdminReport, AdminError> {
        let mut earlier = NameIndex::default();
        for (line, name) in names.clone() {
            if let Some(first) = earlier.double_of(&name) {
                faults.push((line, Fault::Repeated(name, first)));
                continue;
            }
            earlier.insert(&name, line);
            faults.extend(self.has_secret(name.as_str()).then_some((line, Fault::Secret)));
            faults.extend(self.fault_of(&name, None).map(|fault| (line, fault)));
        }
        if !faults.is_empty() {
            faults.sort_by_key(|&(line, _)| line);
            return Err(AdminError::BadList(Faults(faults)));
        }

        self.records.require_room_for(names.len(), &self.config.limits)?;
        let keys = names.into_iter().map(|(_, name)| self.enrol_one(name, None));
        Ok(AdminReport::Registered(keys.collect::<Result<_, _>>()?))
    }

    pub(super) fn apply_plan(
        &mut self,
        Plan { steps, mut possible_secrets, renews_keys }: Plan,
    ) -> Result<(Vec<RowOutcome>, Vec<Correction>), AdminError> {
        possible_secrets.retain(|(_, text)| self.has_secret(text));
        let mut faults: Vec<_> =
            possible_secrets.iter().map(|&(line, _)| (line, Fault::Secret)).collect();
        faults.dedup();
        let has_secrets = !faults.is_empty();

        let (mut new, mut corrections, mut outcomes) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (line, step) in steps {
            match step {
                Step::Add(name, row) => new.push((line, name, row)),
                Step::Change(correction) => corrections.push((line, correction)),
                Step::Skip(name) => _ = outcomes.insert(line, (Effect::Unchanged, name, None)),
                // In a file of keys every other fault would only mislead.
                Step::Refuse(fault) => faults.extend((!has_secrets).then_some((line, fault))),
            }
        }
        if !faults.is_empty() {
            return Err(AdminError::BadList(Faults(faults)));
        }
        self.records.require_room_for(new.len(), &self.config.limits)?;

        // Corrections come first, so that no newcomer takes a name that a known student needs.
        let (lines, corrections): (Vec<_>, Vec<_>) = corrections.into_iter().unzip();
        let undo = self.correct(corrections.into_iter());
        for (line, Correction { student, new_name: old, .. }) in lines.into_iter().zip(&undo) {
            let old_name = old.as_ref().unwrap_or(student).to_string();
            outcomes.insert(line, (Effect::Changed { old_name }, student.clone(), None));
        }
        for (_, name, key) in outcomes.values_mut().filter(|_| renews_keys) {
            *key = Some(self.give_new_key(name)?);
        }
        let mut numbers = Numbers::default();
        for (line, wanted, row) in new {
            let name = self.free_name(&wanted, None, &mut numbers);
            let (name, key) = self.enrol_one(name, Some(row))?;
            outcomes.insert(line, (Effect::Added, name, Some(key)));
        }
        let outcome = |(effect, name, key): (_, Name, Option<LoginKey>)| RowOutcome {
            effect,
            name: name.to_string(),
            key: key.map(|key| key.to_string()),
        };
        Ok((outcomes.into_values().map(outcome).collect(), undo))
    }

    /// Whether `text` is a key or a code that works.
    fn has_secret(&mut self, text: &str) -> bool {
        self.access().require_no_secret(text).is_err()
    }

    /// `wanted`, with a number if need be. A guest who is away may still have it.
    pub(super) fn free_name(
        &self,
        wanted: &Name,
        own: Option<AccountId>,
        numbers: &mut Numbers,
    ) -> Name {
        let number = numbers.entry(wanted.key()).or_default();
        loop {
            *number += 1;
            let name = wanted.numbered(*number);
            if self.fault_of(&name, own).is_none() {
                return name;
            }
        }
    }

    /// Why a student cannot have a name. `own` is her account, if she has one.
    fn fault_of(&self, name: &Name, own: Option<AccountId>) -> Option<Fault> {
        let fault = if self.records.accounts().is_taken_by_another(name, own) {
            Fault::Registered
        } else if self.bans.require_allowed(name, self.deadlines.wall_time()).is_err() {
            Fault::Banned
        } else if name.is_reserved() {
            Fault::Reserved
        } else if !self.players.is_free(name, |id| self.long_holds.is_evictable(id)) {
            Fault::InUse
        } else {
            return None;
        };
        Some(fault(name.clone()))
    }

    fn enrol_one(
        &mut self,
        name: Name,
        roster_row: Option<RosterRow>,
    ) -> Result<(Name, LoginKey), Refusal> {
        self.access().take_name_from_absentees(&name);
        info!(player = %name, by = %"operator", "registered");
        Ok((name.clone(), self.records.enrol(name, roster_row, self.config.settings)?))
    }
}
