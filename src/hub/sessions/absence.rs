//! What is left of a session while its player is away.

use std::mem;
use std::net::IpAddr;

use super::Session;
use super::session::Extras;
use crate::config::Address;
use crate::hub::HoldKind;
use crate::protocol::Event;

/// Enough for a game's end, its ratings, a lost place and a lost name.
const MAX_MISSED: usize = 4;

#[derive(Default)]
pub struct Absence {
    /// Where they were connected from, which a restart forgets.
    pub peer: Option<IpAddr>,
    pub address: Option<Address>,
    pub hold_kind: HoldKind,
    pub kept: Option<SuspendedPage>,
}

/// What a page's next session takes on.
pub struct SuspendedPage {
    pub(super) extras: Box<Extras>,
    /// The latest outcomes since she went away, oldest first.
    missed: Vec<Event>,
}

impl Absence {
    /// For a player whose session goes on as someone else's.
    pub fn left_by(session: &Session) -> Self {
        Self { peer: session.peer, address: session.address, ..Self::default() }
    }

    /// For a player whom a restart has brought back.
    pub fn restored(hold_kind: HoldKind) -> Self {
        Self { hold_kind, kept: SuspendedPage::if_wanted(hold_kind, None), ..Self::default() }
    }

    /// For a player whose session has closed.
    pub fn after(mut session: Session) -> Self {
        let kept = SuspendedPage::if_wanted(session.hold_kind, session.extras.take());
        Self { hold_kind: session.hold_kind, kept, ..Self::left_by(&session) }
    }
}

impl SuspendedPage {
    fn if_wanted(hold_kind: HoldKind, extras: Option<Box<Extras>>) -> Option<Self> {
        let kept = || Self { extras: extras.unwrap_or_default(), missed: Vec::new() };
        (hold_kind == HoldKind::Everything).then(kept)
    }

    pub(super) fn follow(&mut self, event: Event) {
        if let Some(view) = &mut self.extras.view {
            view.follow(&event);
        }
        if event.is_outcome() {
            self.missed.drain(..self.missed.len().saturating_sub(MAX_MISSED - 1));
            self.missed.push(event);
        }
    }

    pub fn take_missed(&mut self) -> Vec<Event> {
        mem::take(&mut self.missed)
    }
}
