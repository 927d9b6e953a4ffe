//! The console for a WebSocket's client, which may be the page and want a view.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use crate::hub::Disconnect;
use crate::net::codec::{self, Codec, Frame};
use crate::net::connection::{Console, Painter};
use crate::net::outbox::{Flow, Outbox};
use crate::protocol::{Dialect, Event, Input, TransportKind};
use crate::ui::view::View;
use crate::ui::web::{PageInput, PagePainter};

pub struct Browser {
    codec: Codec,
    page: Arc<Mutex<PagePainter>>,
}

impl Browser {
    pub fn new(page: PagePainter) -> Self {
        Self { codec: Codec::new(TransportKind::Web), page: Arc::new(Mutex::new(page)) }
    }
}

impl Console for Browser {
    fn input(
        &mut self,
        bytes: &[u8],
        unsent: &mut Vec<u8>,
    ) -> Result<(usize, Option<Frame>), Disconnect> {
        let (used, frame) = self.codec.decode(bytes)?;
        let Some(Frame::Input(Input::Line(line))) = frame else { return Ok((used, frame)) };
        let frame = match self.page.lock().read(line) {
            PageInput::Line(line) => Frame::Input(Input::Line(line)),
            PageInput::Answered(answer) => {
                codec::encode(&answer, unsent);
                Frame::Chunk
            }
        };
        Ok((used, Some(frame)))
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
        let start = unsent.len();
        self.page.lock().draw(view, now, unsent);
        unsent.len() - start
    }
}

impl Painter for PagePainter {
    fn write(&mut self, event: &Event, dialect: &mut Dialect, out: &mut String) {
        self.follow(event, out);
        dialect.write(event, out);
    }

    fn is_on(&self) -> bool {
        Self::is_on(self)
    }
}
