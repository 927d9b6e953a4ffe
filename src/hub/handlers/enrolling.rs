//! Registering a class from a list of names, or from a roster.

use std::collections::{BTreeMap, HashMap, HashSet};

use tracing::info;

use crate::hub::Hub;
use crate::hub::names::NameIndex;
use crate::protocol::admin::{Objection, Report};
use crate::protocol::class_list::{Entry, Fault, Faults};
use crate::protocol::roster::{Particulars, Roster, Row};
use crate::protocol::{LoginKey, Name, Refusal};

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
            faults.extend(self.fault_of(&name).map(|fault| (line, fault)));
        }
        if !faults.is_empty() {
            faults.sort_by_key(|&(line, _)| line);
            return Err(Objection::BadList(Faults(faults)));
        }

        self.records.require_room_for(names.len(), &self.config.limits)?;
        let keys = names.into_iter().map(|(_, name)| self.enrol_one(name, None));
        Ok(Report::Registered(keys.collect::<Result<_, _>>()?))
    }

    /// Registers a student for each row that the class lacks, or none if any has a fault.
    pub(super) fn enrol_roster(&mut self, roster: Roster) -> Result<Report, Objection> {
        let students = self.new_students(roster)?;
        self.records.require_room_for(students.iter().flatten().count(), &self.config.limits)?;
        let mut enrol = |(name, particulars)| self.enrol_one(name, Some(particulars));
        let keys = students.into_iter().map(|student| student.map(&mut enrol).transpose());
        Ok(Report::Roster(keys.collect::<Result<_, _>>()?))
    }

    /// For each row, a free name and what to keep, unless the class has that row.
    fn new_students(&self, roster: Roster) -> Result<Vec<Option<(Name, Particulars)>>, Objection> {
        let (mut known_rows, mut known_names) = (HashSet::new(), BTreeMap::new());
        for (name, particulars) in self.records.accounts().on_rosters() {
            known_rows.insert(particulars.identity());
            // Her name may have a number that her row does not.
            let names = Name::made_from(&particulars.words, "").into_iter().chain([name.clone()]);
            known_names.extend(names.map(|own| (own.key(), name)));
        }

        let (mut students, mut faults) = (Vec::new(), Vec::new());
        let (mut lines, mut given, mut numbers) =
            (HashMap::new(), NameIndex::default(), BTreeMap::new());
        for Row { line, words, cells } in roster.rows {
            let cells = roster.headings.iter().cloned().zip(cells).collect();
            let particulars = Particulars { words, cells };
            let identity = particulars.identity();
            let is_known = known_rows.contains(&identity);
            match (lines.insert(identity, line), Name::made_from(&particulars.words, "")) {
                (Some(first), _) => faults.push((line, Fault::SameRow(first))),
                _ if is_known => students.push(None),
                (_, None) => faults.push((line, Fault::NoLetters)),
                (_, Some(wanted)) => match known_names.get(&wanted.key()) {
                    Some(&name) if !roster.may_share_names => {
                        faults.push((line, Fault::MayBeCorrected(name.clone())));
                    }
                    _ => {
                        // Starting again at 1 each time would be slow for a list of one name.
                        let numbers = numbers.entry(wanted.key()).or_insert(1..);
                        let is_free = |name: &Name| {
                            given.double_of(name, None).is_none() && self.fault_of(name).is_none()
                        };
                        let name = numbers.map(|number| wanted.numbered(number)).find(is_free);
                        let name = name.ok_or(Refusal::NameInUse)?;
                        given.insert(&name, line);
                        students.push(Some((name, particulars)));
                    }
                },
            }
        }
        if faults.is_empty() { Ok(students) } else { Err(Objection::BadList(Faults(faults))) }
    }

    /// Why a student cannot have a name.
    fn fault_of(&self, name: &Name) -> Option<Fault> {
        let fault = if self.records.accounts().require_free(name).is_err() {
            Fault::Registered
        } else if self.bans.require_allowed(name, self.deadlines.today()).is_err() {
            Fault::Banned
        } else if name.is_reserved() {
            Fault::Reserved
        } else if !self.players.is_free_for(None, name) {
            Fault::InUse
        } else {
            return None;
        };
        Some(fault(name.clone()))
    }

    fn enrol_one(
        &mut self,
        name: Name,
        particulars: Option<Particulars>,
    ) -> Result<(Name, LoginKey), Refusal> {
        info!(player = %name, by = %"operator", "registered");
        Ok((name.clone(), self.records.enrol(name, particulars, self.config.settings)?))
    }
}
