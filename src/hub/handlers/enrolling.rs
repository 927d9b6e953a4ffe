//! Registering a class from a list of names, or from a roster.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use tracing::info;

use crate::hub::Hub;
use crate::hub::names::NameIndex;
use crate::protocol::admin::{Objection, Report};
use crate::protocol::class_list::{Entry, Fault, Faults};
use crate::protocol::roster::{Particulars, Roster, Row};
use crate::protocol::{LoginKey, Name, Refusal};

/// A new student's row, and the name made from it, which may be taken.
type NewRow = (Name, Particulars);

impl Hub {
    /// Registers all of `names`, or none if the list has any fault.
    pub(super) fn enrol(
        &mut self,
        names: Vec<Entry>,
        Faults(mut faults): Faults,
    ) -> Result<Report, Objection> {
        let mut earlier = NameIndex::default();
        for (line, name) in names.clone() {
            if let Some(first) = earlier.double_of(&name) {
                faults.push((line, Fault::Repeated(name, first)));
                continue;
            }
            earlier.insert(&name, line);
            faults.extend(self.has_secret(name.as_str()).then_some((line, Fault::Secret)));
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
        // The file of keys that an earlier run printed looks much like a roster.
        let with_secrets =
            roster.rows.iter().filter(|row| row.cells.iter().any(|cell| self.has_secret(cell)));
        let secrets: Vec<_> = with_secrets.map(|row| (row.line, Fault::Secret)).collect();
        if !secrets.is_empty() {
            return Err(Objection::BadList(Faults(secrets)));
        }
        let rows = self.new_rows(roster)?;
        self.records.require_room_for(rows.iter().flatten().count(), &self.config.limits)?;
        // Starting again at 1 for each row would be slow for a table of one name.
        let mut numbers = BTreeMap::new();
        let mut enrol = |(wanted, particulars): NewRow| {
            let numbers = numbers.entry(wanted.key()).or_insert(1..);
            let mut names = numbers.map(|number| wanted.numbered(number));
            let name = names.find(|name| self.fault_of(name).is_none());
            self.enrol_one(name.ok_or(Refusal::NameInUse)?, Some(particulars))
        };
        let keys = rows.into_iter().map(|row| row.map(&mut enrol).transpose());
        Ok(Report::Roster(keys.collect::<Result<_, _>>()?))
    }

    /// Every row, with `None` for one that is in the class already.
    fn new_rows(&self, roster: Roster) -> Result<Vec<Option<NewRow>>, Objection> {
        let (mut lines, mut faults, mut rows) = (HashMap::new(), Vec::new(), Vec::new());
        for Row { line, words, cells } in roster.rows {
            let cells = roster.headings.iter().cloned().zip(cells).collect();
            let particulars = Particulars { words, cells };
            match lines.insert(particulars.identity(), line) {
                Some(first) => faults.push((line, Fault::SameRow(first))),
                None => rows.push((line, particulars)),
            }
        }

        // By name, the students whose rows are not in this table. A new row may correct theirs.
        let (mut known_lines, mut namesakes) = (HashSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for (name, particulars) in self.records.accounts().on_rosters() {
            let line = lines.get(&particulars.identity());
            known_lines.extend(line.copied());
            // A student's name may be numbered, so list them under the plain one too.
            for own in Name::made_from(&particulars.words, "").iter().chain([name]) {
                let students = namesakes.entry(own.key()).or_default();
                students.extend(line.is_none().then(|| name.to_string()));
            }
        }

        let mut new_rows = Vec::new();
        for (line, particulars) in rows {
            match Name::made_from(&particulars.words, "") {
                _ if known_lines.contains(&line) => new_rows.push(None),
                None => faults.push((line, Fault::NoLetters)),
                Some(name) => {
                    match namesakes.get(&name.key()).filter(|_| !roster.may_share_names) {
                        None => new_rows.push(Some((name, particulars))),
                        Some(students) if students.is_empty() => {
                            faults.push((line, Fault::Namesake(name)));
                        }
                        Some(students) => {
                            faults.push((line, Fault::MayBeCorrected(students.clone())));
                        }
                    }
                }
            }
        }
        faults.sort_by_key(|&(line, _)| line);
        if faults.is_empty() { Ok(new_rows) } else { Err(Objection::BadList(Faults(faults))) }
    }

    /// Whether `cell`, or any word of it, is a key or a code that works.
    fn has_secret(&mut self, cell: &str) -> bool {
        let access = self.access();
        cell.split_whitespace().chain([cell]).any(|text| access.require_no_secret(text).is_err())
    }

    /// Why a student cannot have a name.
    fn fault_of(&self, name: &Name) -> Option<Fault> {
        let fault = if self.records.accounts().require_free(name).is_err() {
            Fault::Registered
        } else if self.bans.require_allowed(name, self.deadlines.today()).is_err() {
            Fault::Banned
        } else if name.is_reserved() {
            Fault::Reserved
        } else if !self.players.is_free(name, |id| self.long_holds.is_spare(id)) {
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
        self.access().take_name_from_absentees(&name);
        info!(player = %name, by = %"operator", "registered");
        Ok((name.clone(), self.records.enrol(name, particulars, self.config.settings)?))
    }
}
