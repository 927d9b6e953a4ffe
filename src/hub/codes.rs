//! Which resume code leads to which player.

use std::collections::BTreeMap;

use super::PlayerId;
use crate::protocol::ResumeCode;

#[derive(Default)]
pub struct Codes {
    by_code: BTreeMap<ResumeCode, PlayerId>,
}

impl Codes {
    pub fn owner(&self, code: ResumeCode) -> Option<PlayerId> {
        self.by_code.get(&code).copied()
    }

    /// Makes a code for a player. Without a secure generator there is none.
    pub fn issue(&mut self, id: PlayerId) -> Option<ResumeCode> {
        let code = ResumeCode::generate()
            .inspect_err(|error| tracing::warn!(%error, "cannot make a resume code"))
            .ok()?;
        self.by_code.insert(code, id);
        Some(code)
    }

    pub fn revoke(&mut self, code: Option<ResumeCode>) {
        if let Some(code) = code {
            self.by_code.remove(&code);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.by_code.len()
    }
}
