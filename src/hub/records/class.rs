//! The class: the players whom the operator has registered, their marks and their sittings.

use std::sync::Arc;
use std::time::SystemTime;

use super::{AccountId, Records};
use crate::protocol::roster::RosterRow;
use crate::protocol::{ExamReport, LoginKey, Name, Refusal, Settings};

/// A student's first sittings each have a slot, so that no later one can push out what was on time.
pub const KEPT_SITTINGS: u32 = 1_000;
/// All later ones share these two.
const LAST_ENDED: u32 = KEPT_SITTINGS + 1;
const LAST_BEGUN: u32 = KEPT_SITTINGS + 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub finished: u32,
    /// An exam counts here from when it begins, so that no way of leaving it can hide it.
    pub unfinished: u32,
    /// How many have begun, apart from any that an older store only counted.
    pub sittings: u32,
    pub roster_row: Option<Arc<RosterRow>>,
}

/// One student's try at the exam. Only a store remembers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sitting {
    student: AccountId,
    /// From 1.
    number: u32,
    pub began: SystemTime,
    pub end: Option<(SystemTime, ExamReport)>,
}

impl Records {
    /// Registers a name that is free, as one of the class.
    pub fn enrol(
        &mut self,
        name: Name,
        roster_row: Option<RosterRow>,
        settings: Settings,
    ) -> Result<LoginKey, Refusal> {
        let marks = Marks { roster_row: roster_row.map(Arc::new), ..Marks::default() };
        self.add_account(name, settings, Some(Box::new(marks)), None)
    }

    /// Returns the row that she had.
    pub fn replace_row(
        &mut self,
        student: AccountId,
        row: Arc<RosterRow>,
    ) -> Option<Arc<RosterRow>> {
        let mut old = None;
        self.accounts.change(student, |account| {
            old = account.marks.as_mut().and_then(|marks| marks.roster_row.replace(row));
        });
        self.journal.account_changed(student);
        old
    }

    /// Notes that someone has begun an exam, if they are in the class.
    pub fn begin_exam(&mut self, student: AccountId, began: SystemTime) -> Option<Sitting> {
        let marks = self.change_marks(student, |marks| {
            marks.unfinished = marks.unfinished.saturating_add(1);
            marks.sittings = marks.sittings.saturating_add(1);
        })?;
        let sitting = Sitting { student, number: marks.sittings, began, end: None };
        self.journal.set_sitting(student, sitting.slot(), Some(sitting));
        Some(sitting)
    }

    /// Returns whose marks the exam went into: the student who began it, if they still exist.
    pub fn mark_exam(
        &mut self,
        begun: Sitting,
        report: ExamReport,
        ended: SystemTime,
    ) -> Option<Name> {
        let marks = self.change_marks(begun.student, |marks| {
            marks.unfinished = marks.unfinished.saturating_sub(1);
            marks.finished = marks.finished.saturating_add(1);
        })?;
        // Past `KEPT_SITTINGS` it changes slots. Free the old one, unless a later sitting has it.
        if marks.sittings == begun.number {
            self.journal.set_sitting(begun.student, begun.slot(), None);
        }
        let sitting = Sitting { end: Some((ended, report)), ..begun };
        self.journal.set_sitting(sitting.student, sitting.slot(), Some(sitting));
        Some(self.accounts[sitting.student].name.clone())
    }

    /// After the last save nothing changes, so that nobody is told of marks that are not kept.
    fn change_marks(&mut self, id: AccountId, change: impl FnOnce(&mut Marks)) -> Option<&Marks> {
        self.accounts.get(id)?.marks.as_ref().filter(|_| self.journal.is_kept())?;
        self.accounts.change(id, |account| _ = account.marks.as_deref_mut().map(change));
        self.journal.account_changed(id);
        self.accounts[id].marks.as_deref()
    }
}

impl Sitting {
    fn slot(&self) -> u32 {
        match self.end {
            _ if self.number <= KEPT_SITTINGS => self.number,
            Some(_) => LAST_ENDED,
            None => LAST_BEGUN,
        }
    }
}
