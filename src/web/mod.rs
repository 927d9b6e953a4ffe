//! The page, and its side of the view: a painter whose picture is one JSON object.
//!
//! ```text
//! the hub's view -> picture, with any invitation -> a `view` object -> the scripts in `page`
//! Event -> notes -> a `note` object
//! ```

pub mod files;
mod invitation;
mod notes;
mod picture;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;

use crate::config::Config;
use crate::protocol::{Event, Switch, WebAddress};
use crate::view::View;
use invitation::Inviter;
use notes::Notes;
use picture::Picture;

/// Room for a view of a game, so that its line is not copied again and again as it grows.
const USUAL_VIEW_BYTES: usize = 2048;

/// What one WebSocket is shown while it has `screen` on.
pub struct Page {
    /// Where invitations lead.
    address: Option<WebAddress>,
    /// Boxed, so that a bot does not carry its size.
    showing: Option<Box<Showing>>,
}

struct Showing {
    notes: Notes,
    inviter: Option<Inviter>,
    /// There has been an event since the view was last drawn.
    is_stale: bool,
    /// Of the last one that was sent. Chat and refusals leave it as it was.
    hash: u64,
}

impl Page {
    /// `found_at` is where the client says that it found the page.
    pub fn new(config: &Config, found_at: Option<WebAddress>) -> Self {
        Self { address: invitation::address(config, found_at), showing: None }
    }

    pub fn is_on(&self) -> bool {
        self.showing.is_some()
    }

    pub fn is_stale(&self) -> bool {
        self.showing.as_ref().is_some_and(|showing| showing.is_stale)
    }

    /// Takes in an event, and appends any words that the page has for it.
    pub fn follow(&mut self, event: &Event, out: &mut String) {
        if let Event::Settings(settings) = event
            && self.is_on() != (settings.screen == Some(Switch::On))
        {
            self.switch(out);
        }
        let Some(Showing { notes, is_stale, .. }) = self.showing.as_deref_mut() else {
            return;
        };
        *is_stale = true;
        out.extend(notes.about(event).as_ref().and_then(line_of));
    }

    /// The view as a line of JSON, if it has changed.
    pub fn draw(&mut self, view: Option<&View>, now: Instant) -> Option<String> {
        let Showing { inviter, is_stale, hash, .. } = self.showing.as_deref_mut()?;
        *is_stale = false;
        let view = view?;
        let invitation = inviter.as_mut().and_then(|inviter| inviter.invitation(view.status()));
        let line = line_of(&Picture::of(view, invitation, now))?;
        let latest = BuildHasherDefault::<DefaultHasher>::new().hash_one(&line);
        (mem::replace(hash, latest) != latest).then_some(line)
    }

    fn switch(&mut self, out: &mut String) {
        if self.showing.take().is_none() {
            self.showing = Some(Box::new(Showing {
                notes: Notes::default(),
                inviter: self.address.clone().map(Inviter::new),
                is_stale: false,
                hash: 0,
            }));
            out.extend(line_of(&json!({ "type": "edition", "edition": *files::EDITION })));
        }
    }
}

fn line_of(object: &impl Serialize) -> Option<String> {
    let mut line = Vec::with_capacity(USUAL_VIEW_BYTES);
    serde_json::to_writer(&mut line, object).ok()?;
    line.push(b'\n');
    String::from_utf8(line).ok()
}
