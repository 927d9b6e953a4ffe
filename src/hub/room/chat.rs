//! When one player's words may reach the other.

use std::mem;
use std::time::Instant;

use super::Room;
use crate::hub::{Context, PlayerId, Players, Sessions};
use crate::protocol::{Format, Notice, Refusal, Switch};

impl Room {
    /// The other player, if a message may go to them now. It is counted.
    pub fn reach_partner(
        &self,
        id: PlayerId,
        players: &mut Players,
        sessions: &Sessions,
        now: Instant,
    ) -> Result<PlayerId, Refusal> {
        let partner = self.listener(id, players, sessions)?;
        players.get_mut(id).may_chat(now).then_some(partner).ok_or(Refusal::ChatTooFast)
    }

    /// Tells a person who typed words how to send them, once, if they would reach the other.
    pub fn explain_chat(&mut self, id: PlayerId, cx: &mut Context) {
        if let Some(mark) = self.mark(id)
            && cx.sessions.format(id) == Some(Format::Text)
            && self.listener(id, cx.players, cx.sessions).is_ok()
            && !mem::replace(&mut self.know_of_say[mark], true)
        {
            cx.sessions.tell(id, Notice::CouldSay);
        }
    }

    fn listener(
        &self,
        id: PlayerId,
        players: &Players,
        sessions: &Sessions,
    ) -> Result<PlayerId, Refusal> {
        let partner = self.opponent(id).ok_or(Refusal::NobodyToTalkTo)?;
        if sessions.is_away(partner) {
            Err(Refusal::ChatAway(players.name(partner)))
        } else if players[partner].settings().chat == Switch::Off || sessions.blocks(partner, id) {
            Err(Refusal::ChatOff(players.name(partner)))
        } else {
            Ok(partner)
        }
    }
}
