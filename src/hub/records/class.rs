//! The class: the players whom the operator has registered, and their marks.

use std::time::SystemTime;

use super::{AccountId, Records};
use crate::protocol::{ExamReport, Grade, LoginKey, Name, Refusal, Settings};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub finished: u32,
    /// An exam counts here from when it begins, so that no way of leaving it can hide it.
    pub unfinished: u32,
    pub latest: Option<LatestExam>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LatestExam {
    pub ended: SystemTime,
    pub grade: Grade,
    pub mistakes: u32,
    pub lost: u32,
    pub varied: u32,
}

impl Records {
    /// Registers a name that is free, as one of the class.
    pub fn enrol(&mut self, name: Name, settings: Settings) -> Result<LoginKey, Refusal> {
        self.add_account(name, settings, Some(Box::default()), None)
    }

    /// Notes that someone has begun an exam, and returns them if they are in the class.
    pub fn begin_exam(&mut self, id: AccountId) -> Option<AccountId> {
        self.change_marks(id, |marks| marks.unfinished = marks.unfinished.saturating_add(1))
    }

    /// Returns whose marks the exam went into: the `student` who began it, if they still exist.
    pub fn mark_exam(
        &mut self,
        student: AccountId,
        report: ExamReport,
        ended: SystemTime,
    ) -> Option<Name> {
        let [mistakes, varied] =
            [report.mistakes, report.varied].map(|count| count.try_into().unwrap_or(u32::MAX));
        let latest =
            LatestExam { ended, grade: report.grade, mistakes, lost: report.score.lost, varied };
        let id = self.change_marks(student, |marks| {
            marks.unfinished = marks.unfinished.saturating_sub(1);
            marks.finished = marks.finished.saturating_add(1);
            marks.latest = Some(latest);
        })?;
        Some(self.accounts[id].name.clone())
    }

    /// After the last save nothing changes, so that nobody is told of marks that are not kept.
    fn change_marks(
        &mut self,
        id: AccountId,
        change: impl FnOnce(&mut Marks),
    ) -> Option<AccountId> {
        self.accounts.get(id)?.marks.as_ref().filter(|_| self.journal.is_kept())?;
        self.accounts.change(id, |account| _ = account.marks.as_deref_mut().map(change));
        self.journal.account_changed(id);
        Some(id)
    }
}
