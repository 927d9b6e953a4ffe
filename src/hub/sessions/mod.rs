//! This module knows which connection each player is on, and queues the events for them.
//!
//! The rest of the hub thinks only of players, and calls [`Sessions::tell`] to say something to
//! one. That also marks the player as *dirty*, which means that they get a new status at the end of
//! the step.

mod absence;
mod blocks;
mod event_queue;
mod session;

use std::collections::{HashMap, VecDeque};
use std::iter;
use std::net::IpAddr;

use slotmap::{SecondaryMap, SlotMap};

use super::{HoldKind, PlayerId, Players};
use crate::config::Address;
use crate::protocol::{Event, Farewell, Format, Settings, Status, Switch};
use absence::Absence;
pub use absence::SuspendedPage;
use blocks::Blocks;
use event_queue::EventQueue;
pub use session::{ClientInfo, Origin, Probe, Session, SshClient};

slotmap::new_key_type! {
    /// Carries a generation, so the id of a session that has closed never finds another.
    pub struct SessionId;
}

/// A player with no session is *away*: they were cut off, and something is held for them.
#[derive(Default)]
pub struct Sessions {
    by_id: SlotMap<SessionId, Session>,
    by_player: SecondaryMap<PlayerId, SessionId>,
    absences: HashMap<PlayerId, Absence>,
    queue: EventQueue,
    /// Those who have lost a session during this step, or got one back.
    came_or_went: VecDeque<PlayerId>,
    /// Those who are away, and who may have lost their reason to come back during this step.
    dirty_absentees: Vec<PlayerId>,
}

impl Sessions {
    pub fn open(&mut self, session: Session, settings: Settings) -> SessionId {
        let player = session.player;
        let id = self.by_id.insert(session);
        self.by_player.insert(player, id);
        self.send_settings(player, settings);
        id
    }

    /// Moves a session to a player who has none, and whose settings these are. `from` is then away.
    /// Returns whatever was kept of the last session of `to`.
    pub fn hand_over(
        &mut self,
        from: PlayerId,
        to: PlayerId,
        settings: Settings,
    ) -> Option<SuspendedPage> {
        let id = self.unbind(from)?;
        self.absences.insert(from, Absence::left_by(&self.by_id[id]));
        self.by_id[id].player = to;
        self.by_player.insert(to, id);
        self.came_or_went.push_back(to);
        self.send_settings(to, settings);
        self.absences.remove(&to)?.kept
    }

    /// Leaves the player away, and returns the session that they had.
    pub fn close(&mut self, player: PlayerId, farewell: Farewell) -> Option<SessionId> {
        let id = self.unbind(player)?;
        self.absences.insert(player, Absence::after(self.by_id.remove(id)?));
        self.queue.push(id, Event::Closed(farewell));
        Some(id)
    }

    fn unbind(&mut self, player: PlayerId) -> Option<SessionId> {
        let id = self.by_player.remove(player)?;
        self.came_or_went.push_back(player);
        self.mark_dirty(player);
        Some(id)
    }

    /// Takes in a player who has been away since a restart.
    pub fn restore(&mut self, player: PlayerId, hold_kind: HoldKind) {
        self.absences.insert(player, Absence::restored(hold_kind));
    }

    /// Drops the last trace of a player who is away.
    pub fn forget(&mut self, player: PlayerId) {
        self.absences.remove(&player);
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// Whom a session is bound to, unless it has closed.
    pub fn player(&self, id: SessionId) -> Option<PlayerId> {
        self.by_id.get(id).map(|session| session.player)
    }

    pub fn id_of(&self, player: PlayerId) -> Option<SessionId> {
        self.by_player.get(player).copied()
    }

    pub fn of(&self, player: PlayerId) -> Option<&Session> {
        self.by_id.get(self.id_of(player)?)
    }

    pub fn of_mut(&mut self, player: PlayerId) -> Option<&mut Session> {
        self.by_id.get_mut(*self.by_player.get(player)?)
    }

    pub fn is_away(&self, player: PlayerId) -> bool {
        !self.by_player.contains_key(player)
    }

    /// Where a player is connected from, or was before they were cut off.
    pub fn peer(&self, player: PlayerId) -> Option<IpAddr> {
        self.of(player).map_or_else(|| self.absences.get(&player)?.peer, |session| session.peer)
    }

    /// The address that limits and blocks count a player under, unless they are exempt.
    pub fn address(&self, player: PlayerId) -> Option<Address> {
        self.of(player).map_or_else(|| self.absences.get(&player)?.address, |own| own.address)
    }

    /// That of a player's session, or of their last one.
    pub fn hold_kind(&self, player: PlayerId) -> HoldKind {
        let last = || Some(self.absences.get(&player)?.hold_kind);
        self.of(player).map(|session| session.hold_kind).or_else(last).unwrap_or_default()
    }

    /// Whether a player's session, or their last one, is a page's.
    pub fn is_page(&self, player: PlayerId) -> bool {
        self.hold_kind(player) == HoldKind::Everything
    }

    pub fn format(&self, player: PlayerId) -> Option<Format> {
        self.of(player).map(|session| session.format)
    }

    pub fn has_terminal(&self, player: PlayerId) -> bool {
        self.of(player).is_some_and(Session::has_terminal)
    }

    pub fn is_on_web(&self, player: PlayerId) -> bool {
        self.of(player).is_some_and(Session::is_web)
    }

    /// Whether something may be keeping a view for this player.
    pub fn has_view(&self, player: PlayerId) -> bool {
        self.of(player).is_some_and(|session| session.view().is_some() || session.has_terminal())
    }

    pub fn has_hung_up(&self, player: PlayerId) -> bool {
        self.of(player).is_none_or(Session::has_hung_up)
    }

    pub fn blocks(&self, player: PlayerId, other: PlayerId) -> bool {
        self.blocks_of(player).is_some_and(|blocks| blocks.cover(other, None))
    }

    /// Whether either has blocked the other, or the other's address.
    pub fn are_kept_apart(&self, a: PlayerId, b: PlayerId) -> bool {
        [(a, b), (b, a)].into_iter().any(|(one, other)| {
            self.blocks_of(one).is_some_and(|blocks| blocks.cover(other, self.address(other)))
        })
    }

    fn blocks_of(&self, player: PlayerId) -> Option<&Blocks> {
        let extras = match self.of(player) {
            Some(session) => session.extras.as_ref()?,
            None => &self.absences.get(&player)?.kept.as_ref()?.extras,
        };
        Some(&extras.blocks)
    }

    /// Queues an event for a player, and marks them dirty. If they are away, it is kept only for a page.
    pub fn tell(&mut self, player: PlayerId, event: impl Into<Event>) {
        let event = event.into();
        let Some(id) = self.id_of(player) else {
            if let Some(kept) = self.absences.get_mut(&player).and_then(|it| it.kept.as_mut()) {
                kept.follow(event);
            }
            return self.mark_dirty(player);
        };
        self.by_id[id].follow(&event);
        self.queue.push(id, event);
        self.queue.mark_dirty(id);
    }

    /// The `screen` setting applies only to terminals. On the web, each connection has its own.
    pub fn send_settings(&mut self, player: PlayerId, settings: Settings) {
        let page = self.of(player).and_then(Session::view).map(|_| Switch::On);
        let screen = settings.screen.filter(|_| self.has_terminal(player)).or(page);
        self.tell(player, Event::Settings(Settings { screen, ..settings }));
    }

    /// Notes that something has happened to a player, so that the step ends with a look at them.
    pub fn mark_dirty(&mut self, player: PlayerId) {
        match self.id_of(player) {
            Some(id) => self.queue.mark_dirty(id),
            None => self.dirty_absentees.push(player),
        }
    }

    pub fn mark_dirty_if_away(&mut self, player: PlayerId) {
        if self.is_away(player) {
            self.mark_dirty(player);
        }
    }

    /// Idle time starts again with the player's next status.
    pub fn restart_idle_time(&mut self, player: PlayerId) {
        if let Some(session) = self.of_mut(player) {
            session.is_idling = false;
        }
        self.mark_dirty(player);
    }

    /// Whose session this is, if its idle time is running.
    pub fn idler(&self, id: SessionId) -> Option<PlayerId> {
        self.by_id.get(id).filter(|session| session.is_idling).map(|session| session.player)
    }

    pub fn next_who_came_or_went(&mut self, players: &Players) -> Option<PlayerId> {
        iter::from_fn(|| self.came_or_went.pop_front()).find(|&id| players.contains(id))
    }

    pub fn next_dirty_absentee(&mut self, players: &Players) -> Option<PlayerId> {
        let mut dirty = iter::from_fn(|| self.dirty_absentees.pop());
        dirty.find(|&id| players.contains(id) && !self.by_player.contains_key(id))
    }

    /// The next session that is owed its status.
    pub fn next_dirty(&mut self) -> Option<(SessionId, PlayerId)> {
        iter::from_fn(|| self.queue.next_dirty())
            .find_map(|id| Some((id, self.by_id.get(id)?.player)))
    }

    /// Ends a step for a session, with no status if its answer has to wait.
    pub fn send_status(&mut self, id: SessionId, status: Option<Status>) {
        self.queue.settle(id, status);
    }

    pub fn next_event(&mut self) -> Option<(SessionId, Event)> {
        self.queue.next_event()
    }
}
