//! The page's side of the view: a painter whose picture is one JSON object.

mod picture;

use std::time::Instant;

use crate::config::Config;
use crate::protocol::{Event, Program, Switch, WebAddress};
use crate::view::View;

/// What one WebSocket is shown while it has `screen` on. A bot never pays for a view.
pub struct Page {
    program: Program,
    view: Option<Box<View>>,
    /// The view has changed since it was last drawn.
    is_stale: bool,
}

impl Page {
    pub fn new(config: &Config, _found_at: Option<WebAddress>) -> Self {
        Self { program: config.program, view: None, is_stale: false }
    }

    pub fn is_on(&self) -> bool {
        self.view.is_some()
    }

    pub fn follow(&mut self, event: &Event, now: Instant, _out: &mut String) {
        match event {
            Event::Settings(settings) if settings.screen == Some(Switch::On) => {
                self.view.get_or_insert_with(|| Box::new(View::new(self.program)));
            }
            Event::Settings(_) | Event::Closed(_) => self.view = None,
            _ => {}
        }
        if let Some(view) = &mut self.view {
            view.follow(event, now);
            self.is_stale = true;
        }
    }

    /// The view as a line of JSON, if it has changed.
    pub fn draw(&mut self, now: Instant) -> Option<String> {
        let view = self.view.as_ref().filter(|_| std::mem::take(&mut self.is_stale))?;
        serde_json::to_string(&picture::Picture::of(view, now)).ok().map(|json| json + "\n")
    }
}
