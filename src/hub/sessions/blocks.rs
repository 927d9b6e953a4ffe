//! Whom one connection has blocked.

use crate::config::Address;
use crate::hub::PlayerId;

const MAX_BLOCKED: usize = 8;

/// Oldest first.
#[derive(Default)]
pub struct Blocks(Vec<(PlayerId, Option<Address>)>);

impl Blocks {
    /// Someone who is blocked again from a new address stays blocked at the old one.
    pub fn add(&mut self, player: PlayerId, address: Option<Address>) {
        self.0.retain(|&earlier| earlier != (player, address));
        self.0.push((player, address));
        self.0.drain(..self.0.len().saturating_sub(MAX_BLOCKED));
    }

    pub fn cover(&self, player: PlayerId, address: Option<Address>) -> bool {
        self.0.iter().any(|&(other, at)| other == player || (at.is_some() && at == address))
    }
}
