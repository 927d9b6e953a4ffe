//! Writes the `view` object, and leaves out each part that the page has already.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use foldhash::quality::RandomState;
use serde::Serialize;
use strum::EnumCount;

use super::invitation::Invitation;
use super::json::{Frame, Position, StandingsJson};
use crate::protocol::Standings;
use crate::ui::view::{Dialog, Offer, View};

/// Enough for most views, so that the buffer grows only once.
const USUAL_SIZE: usize = 768;

/// What the page has. Hashes stand for the parts, which would take kilobytes to keep.
#[derive(Default)]
pub struct SentParts {
    hasher: RandomState,
    position: u64,
    frame: u64,
    offers: [u64; Dialog::COUNT],
    standings: Option<Arc<Standings>>,
}

/// A line of JSON that is begun by its first part, so that a view with none is not sent.
struct Line<'a> {
    out: &'a mut Vec<u8>,
    is_begun: bool,
}

impl SentParts {
    pub fn write_position(&mut self, view: &View, now: Instant, out: &mut Vec<u8>) {
        let mut line = Line { out, is_begun: false };
        self.add_position(view, now, &mut line);
        line.end();
    }

    pub fn write_all(
        &mut self,
        view: &View,
        invitation: Option<&Invitation>,
        now: Instant,
        out: &mut Vec<u8>,
    ) {
        let mut line = Line { out, is_begun: false };
        self.add_position(view, now, &mut line);
        let mut frame = Frame::of(view, invitation);
        let offers = self.changed_offers(view, &mut frame.dialogs);
        if is_new(&frame, &mut self.frame, &self.hasher) {
            line.add("frame", &frame);
        }
        if !offers.is_empty() {
            line.add("offers", &offers);
        }
        if self.standings.as_ref().map(Arc::as_ptr) != view.standings().map(Arc::as_ptr) {
            self.standings = view.standings().cloned();
            line.add("standings", &StandingsJson::of(view));
        }
        line.end();
    }

    fn add_position(&mut self, view: &View, now: Instant, line: &mut Line<'_>) {
        let position = Position::of(view, now);
        if is_new(&position, &mut self.position, &self.hasher) {
            line.add("position", &position);
        }
    }

    /// Adds to `dialogs` all that they lead to. Each offer comes with whether the game stays in sight.
    fn changed_offers(
        &mut self,
        view: &View,
        dialogs: &mut Vec<Dialog>,
    ) -> BTreeMap<Dialog, (Offer, bool)> {
        let mut changed = BTreeMap::new();
        let mut done = 0;
        while let Some(&dialog) = dialogs.get(done) {
            let offer = (view.offer(dialog), view.keeps_picture(dialog));
            for next in offer.0.choices.iter().filter_map(|choice| choice.opens) {
                if !dialogs.contains(&next) {
                    dialogs.push(next);
                }
            }
            if is_new(&offer, &mut self.offers[dialog as usize], &self.hasher) {
                changed.insert(dialog, offer);
            }
            done += 1;
        }
        changed
    }
}

fn is_new(part: &impl Hash, last: &mut u64, hasher: &RandomState) -> bool {
    let hash = hasher.hash_one(part);
    mem::replace(last, hash) != hash
}

impl Line<'_> {
    fn add(&mut self, key: &str, part: &impl Serialize) {
        if !mem::replace(&mut self.is_begun, true) {
            self.out.reserve(USUAL_SIZE);
            self.out.extend(br#"{"type":"view""#);
        }
        for piece in [",\"", key, "\":"] {
            self.out.extend(piece.as_bytes());
        }
        // The parts are plain data, and writing to a `Vec` cannot fail.
        let _ = serde_json::to_writer(&mut *self.out, part);
    }

    fn end(self) {
        if self.is_begun {
            self.out.extend(b"}\n");
        }
    }
}
