//! Replacing a student's row, and her name wherever it was recorded.

use std::sync::Arc;

use tracing::info;

use super::enrol::Numbers;
use crate::hub::{AccountId, Hub};
use crate::protocol::admin::{Ban, Target};
use crate::protocol::roster::RosterRow;
use crate::protocol::{Name, Renames};

pub struct Correction {
    pub(super) student: Name,
    /// The one that is wanted, which may be taken.
    pub(super) new_name: Option<Name>,
    pub(super) row: Arc<RosterRow>,
}

impl Hub {
    /// Returns, for each correction, the one that would undo it.
    pub(super) fn correct(&mut self, all: impl Iterator<Item = Correction>) -> Vec<Correction> {
        let (mut renames, mut numbers) = (Renames::default(), Numbers::default());
        let undo = |Correction { student: old, new_name, row }| {
            let id = self.records.accounts().named(&old)?;
            let row = self.records.replace_row(id, row)?;
            let Some(wanted) = new_name else {
                return Some(Correction { student: old, new_name: None, row });
            };
            let new = self.rename_student(id, &old, &wanted, &mut numbers);
            renames.add(&old.key(), new.clone());
            Some(Correction { student: new, new_name: Some(old), row })
        };
        let undo = all.filter_map(undo).collect();
        if !renames.is_empty() {
            self.tournaments.rename(&renames);
            self.records.rename_in_games(renames);
        }
        undo
    }

    /// Her own account, connection and ban do not keep her from a name that looks like the old one.
    fn rename_student(
        &mut self,
        id: AccountId,
        old: &Name,
        wanted: &Name,
        numbers: &mut Numbers,
    ) -> Name {
        if let Some(player) = self.players.named(old) {
            self.kick(player);
        }
        let (target, wall_time) = (Target::Name(old.clone()), self.deadlines.wall_time());
        let banned_until = self.bans.end_of(&target, wall_time);
        if banned_until.is_some() {
            self.bans.lift(&target);
        }
        let new = self.free_name(wanted, Some(id), numbers);
        self.access().take_name_from_absentees(&new);
        if let Some(until) = banned_until {
            self.bans.add(Ban { target: Target::Name(new.clone()), until }, wall_time);
        }
        self.records.rename_account(id, new.clone());
        info!(from = %old, to = %new, by = %"operator", "renamed");
        new
    }
}
