//! The page, and its side of the view: a painter whose picture is JSON.
//!
//! ```text
//! the hub's view -> json -> parts -> a `view` object, with what has changed -> `page/`
//! Event -> messages -> an object with the page's words for it
//! a line from the page -> input -> the hub
//! ```

pub mod files;
mod input;
mod invitation;
mod json;
mod messages;
mod parts;

use std::mem;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;

use crate::config::Config;
use crate::protocol::{Event, Role, Switch, WebAddress};
use crate::ui::view::View;
pub use input::PageInput;
use invitation::Inviter;
use messages::PageMessages;
use parts::SentParts;

/// What one WebSocket is shown while it has `screen` on.
pub struct PagePainter {
    /// Where invitations lead.
    address: Option<WebAddress>,
    /// Boxed, so that a bot does not carry its size.
    active: Option<Box<Active>>,
}

#[derive(Default)]
struct Active {
    messages: PageMessages,
    inviter: Option<Inviter>,
    stale: Stale,
    /// A move between two people has been made since the last status.
    has_moved: bool,
    parts: SentParts,
}

/// How much of the view may have changed since it was last drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    #[default]
    Nothing,
    Position,
    Everything,
}

impl PagePainter {
    /// `found_at` is where the client says that it found the page.
    pub fn new(config: &Config, found_at: Option<WebAddress>) -> Self {
        Self { address: invitation::address(config, found_at), active: None }
    }

    pub fn is_on(&self) -> bool {
        self.active.is_some()
    }

    pub fn is_stale(&self) -> bool {
        self.active.as_ref().is_some_and(|active| active.stale != Stale::Nothing)
    }

    /// What becomes of a line from the client.
    pub fn read(&mut self, line: String) -> PageInput {
        let Some(active) = &mut self.active else { return PageInput::Line(line) };
        let reading = input::read(line);
        active.messages.owes_answer =
            matches!(&reading, PageInput::Line(line) if line.starts_with('/'));
        reading
    }

    /// Takes in an event, and appends any words that the page has for it.
    pub fn follow(&mut self, event: &Event, out: &mut String) {
        if let Event::Settings(settings) = event
            && self.is_on() != (settings.screen == Some(Switch::On))
        {
            self.switch(out);
        }
        let Some(Active { messages, stale, has_moved, .. }) = self.active.as_deref_mut() else {
            return;
        };
        // Most steps tell of a move and nothing else, and then the frame need not even be built.
        match event {
            Event::Moved(Role::AgainstPerson(_) | Role::Watcher, _) => *has_moved = true,
            Event::Turn(_) | Event::Situation(_) => {}
            Event::Status(_) if mem::take(has_moved) => *stale = Stale::Position.max(*stale),
            _ => *stale = Stale::Everything,
        }
        out.extend(messages.about(event).as_ref().and_then(line_of));
    }

    /// Appends a line of JSON with the parts of the view that have changed, if any have.
    pub fn draw(&mut self, view: Option<&View>, now: Instant, out: &mut Vec<u8>) {
        let Some(Active { inviter, stale, parts, .. }) = self.active.as_deref_mut() else {
            return;
        };
        match (mem::take(stale), view) {
            (Stale::Nothing, _) | (_, None) => {}
            (Stale::Position, Some(view)) => parts.write_position(view, now, out),
            (Stale::Everything, Some(view)) => {
                let invitation = (inviter.as_mut().zip(view.invitation_target()))
                    .map(|(inviter, (command, name))| inviter.invitation(command, name));
                parts.write_all(view, invitation, now, out);
            }
        }
    }

    fn switch(&mut self, out: &mut String) {
        if self.active.take().is_none() {
            let inviter = self.address.clone().map(Inviter::new);
            self.active = Some(Box::new(Active { inviter, ..Active::default() }));
            out.extend(line_of(&json!({ "type": "edition", "edition": *files::EDITION })));
        }
    }
}

fn line_of(object: &impl Serialize) -> Option<String> {
    Some(serde_json::to_string(object).ok()? + "\n")
}
