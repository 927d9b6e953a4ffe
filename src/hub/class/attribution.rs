//! Whose marks an exam goes into.

use crate::hub::{Hub, PlayerId, Sitting};
use crate::protocol::{ExamReport, Marked, Notice};

impl Hub {
    /// An exam counts for a student only if this connection has logged in with her key.
    pub(in crate::hub) fn begin_sitting(&mut self, id: PlayerId) -> Option<Sitting> {
        let account = self.access().proved_account(id);
        let sitting =
            account.and_then(|own| self.records.begin_exam(own, self.deadlines.wall_time()));
        if self.records.accounts().have_a_class() {
            self.sessions.tell(id, Notice::ExamCounts(sitting.map(|_| self.players.name(id))));
        }
        sitting
    }

    pub(in crate::hub) fn mark_sitting(
        &mut self,
        id: PlayerId,
        sitting: Option<Sitting>,
        report: ExamReport,
    ) {
        if !self.records.accounts().have_a_class() {
            return;
        }
        let (name, wall_time) = (self.players.name(id), self.deadlines.wall_time());
        let student =
            sitting.and_then(|sitting| self.records.mark_exam(sitting, report, wall_time));
        let accounts = self.records.accounts();
        let is_outsider = accounts.named(&name).is_some_and(|own| accounts[own].marks.is_none());
        let marked = match student {
            Some(student) => Marked::Student(student),
            None if is_outsider => Marked::NotInClass(name),
            None => Marked::NotLoggedIn,
        };
        self.sessions.tell(id, Notice::ExamMarked(marked));
    }
}
