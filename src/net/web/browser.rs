//! The console for a WebSocket's client, which may be the page and want a view.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use crate::hub::Disconnect;
use crate::net::codec::{self, Codec, Frame};
use crate::net::connection::{Console, Painter};
use crate::net::outbox::{Flow, Outbox};
use crate::protocol::{Dialect, Door, Event, Input, json};
use crate::view::View;
use crate::web::Page;

pub struct Browser {
    codec: Codec,
    page: Arc<Mutex<Page>>,
}

impl Browser {
    pub fn new(page: Page) -> Self {
        Self { codec: Codec::new(Door::Web), page: Arc::new(Mutex::new(page)) }
    }
}

impl Console for Browser {
    fn input(
        &mut self,
        bytes: &[u8],
        unsent: &mut Vec<u8>,
    ) -> Result<(usize, Option<Frame>), Disconnect> {
        match self.codec.decode(bytes)? {
            // A script cannot see pings, so this is how the page asks whether its socket lives.
            (used, Some(Frame::Input(Input::Line(line))))
                if line.is_empty() && self.page.lock().is_on() =>
            {
                codec::encode(json::OK, unsent);
                Ok((used, Some(Frame::Chunk)))
            }
            decoded => Ok(decoded),
        }
    }

    /// Every message is a whole line, so none is left over.
    fn end_of_input(&mut self, _: &mut Vec<u8>) -> Result<Option<Frame>, Disconnect> {
        Ok(None)
    }

    fn output(&mut self, outbox: &Outbox, unsent: &mut Vec<u8>) -> Result<Flow, Disconnect> {
        outbox.take_into(unsent)
    }

    fn painter(&self) -> Option<Arc<Mutex<dyn Painter>>> {
        Some(self.page.clone())
    }

    fn has_stale_view(&self) -> bool {
        self.page.lock().is_stale()
    }

    fn draw_view(&mut self, view: Option<&View>, now: Instant, unsent: &mut Vec<u8>) -> usize {
        let line = self.page.lock().draw(view, now).unwrap_or_default();
        codec::encode(&line, unsent);
        line.len()
    }
}

impl Painter for Page {
    fn write(&mut self, event: &Event, dialect: &mut Dialect, out: &mut String) {
        self.follow(event, out);
        dialect.write(event, out);
    }

    fn is_on(&self) -> bool {
        Self::is_on(self)
    }
}
