//! The full screen: one more reader of the hub's events, for someone at a terminal.
//!
//! ```text
//! Event -> view, pane -> draw -> painter -> the terminal
//! the terminal -> keyboard -> controls -> a typed line, as from any client
//! ```
//!
//! An event or a key only changes the [`View`]. The driver asks for a frame when its last one
//! has been sent, so a slow client gets the latest picture and no backlog.

mod choices;
mod controls;
mod draw;
mod keyboard;
pub mod local;
mod messages;
mod painter;
mod pane;
#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use crate::protocol::{Dialect, Event, Format, Input, Program, Settings, Switch};
use crate::rate::{Bucket, Rate};
use controls::Controls;
use draw::Frame;
use keyboard::Keyboard;
use painter::Painter;
use view::View;

const FRAME_INTERVAL: Duration = Duration::from_millis(34);
/// A frame counts once for each 80x24 of its window or each KiB that it sends, whichever is
/// more. A flood of keys or resizes in a large window therefore gets fewer frames.
const EFFORT: Rate = Rate { interval: Duration::from_millis(20), burst: 300 };
const CELLS_PER_EFFORT: usize = 80 * 24;
const BYTES_PER_EFFORT: usize = 1024;

/// Follows a session from its start, so that it can be switched on at any moment.
pub struct FullScreen {
    view: View,
    controls: Controls,
    keyboard: Keyboard,
    is_wanted: bool,
    is_on: bool,
    /// Set from the first frame until the terminal is given back.
    painter: Option<Painter>,
    /// The view has changed since the last frame.
    is_stale: bool,
    /// Where the last frame has the clock, and when that will be out of date.
    clock: Option<(Rect, Instant)>,
    next_frame: Instant,
    effort: Bucket,
}

impl FullScreen {
    pub fn new(program: Program, now: Instant) -> Self {
        Self {
            view: View::new(program),
            controls: Controls::default(),
            keyboard: Keyboard::default(),
            is_wanted: false,
            is_on: false,
            painter: None,
            is_stale: false,
            clock: None,
            next_frame: now,
            effort: Bucket::full(now),
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Shows `event` while the screen is on, and otherwise has `dialect` append its text.
    pub fn write(&mut self, event: &Event, dialect: &mut Dialect, now: Instant, out: &mut String) {
        let rings = self.view.rings_bell(event);
        self.view.follow(event, now);
        match *event {
            Event::Settings(settings) => {
                self.is_wanted = settings.screen.map_or(self.is_wanted, |own| own == Switch::On);
                self.view.settings.screen = self.is_wanted.then_some(Switch::On);
                self.switch(dialect.format(), dialect, out);
                let settings = Settings { screen: self.view.settings.screen, ..settings };
                dialect.write(&Event::Settings(settings), out);
            }
            Event::Format(format) => {
                self.switch(format, dialect, out);
                dialect.write(event, out);
            }
            _ if self.is_on => {
                messages::show(event, &mut self.view);
                self.is_stale = true;
                out.extend(rings.then_some('\x07'));
                if let Event::Closed(_) = event {
                    self.leave(out);
                }
            }
            _ => dialect.write(event, out),
        }
    }

    fn switch(&mut self, format: Format, dialect: &mut Dialect, out: &mut String) {
        match (self.is_on, self.is_wanted && format == Format::Text) {
            (false, true) => {
                (self.is_on, self.is_stale) = (true, true);
                self.keyboard = Keyboard::after_a_line();
                dialect.forget_status();
            }
            (true, false) => {
                self.leave(out);
                if let Some(board) = self.view.running_board().filter(|_| format == Format::Text) {
                    dialect.write(&Event::Board(board), out);
                }
            }
            _ => {}
        }
    }

    /// Gives the terminal back as it was, and prints there what the player must not lose.
    fn leave(&mut self, out: &mut String) {
        self.is_on = false;
        if self.painter.take().is_some() {
            out.push_str(painter::LEAVE);
        }
        self.view.pane.take_last_words(out);
    }

    /// Reads keystrokes up to any that makes a line, and returns how many bytes that took.
    pub fn read(&mut self, bytes: &[u8], now: Instant) -> usize {
        let mut keyboard = std::mem::take(&mut self.keyboard);
        let used = keyboard.read(bytes, |event| {
            self.handle(&event, now);
            // The next key may mean something else once the hub has answered.
            self.controls.has_input()
        });
        self.keyboard = keyboard;
        used
    }

    fn handle(&mut self, event: &terminput::Event, now: Instant) {
        self.is_stale |= self.controls.handle(event, &mut self.view, now);
        if self.controls.take_wish_to_repaint()
            && let Some(painter) = &mut self.painter
        {
            painter.forget_picture();
        }
    }

    /// The next line that the keys and clicks so far stand for.
    pub fn next_input(&mut self) -> Option<Input> {
        self.controls.next_input()
    }

    /// Appends a frame if one is due, and returns when to ask again if nothing else happens.
    /// `window` is the terminal's columns and rows, which may be any numbers at all.
    pub fn draw(&mut self, window: (u32, u32), now: Instant, out: &mut String) -> Option<Instant> {
        if !self.is_on {
            return None;
        }
        let is_stale = self.is_stale || self.painter.as_ref().is_none_or(|p| !p.fits(window));
        let wanted = if is_stale { now } else { self.clock?.1 };
        let due = wanted.max(self.next_frame);
        if now < due {
            return Some(due);
        }

        let start = out.len();
        let painter = self.painter.get_or_insert_with(|| Painter::enter(out));
        let (clock, cells) = if is_stale {
            let Frame { picture, caret, clock, targets } =
                draw::frame(&mut self.view, self.controls.line(), window, now);
            let cells = picture.content.len();
            painter.set_mouse(!self.view.is_selecting, out);
            painter.paint(picture, window, caret, out);
            self.controls.set_targets(targets);
            (clock, cells)
        } else {
            // A thousand clocks tick cheaply only if each leaves the rest of its frame alone.
            let (area, _) = self.clock?;
            painter.patch(&draw::clock_alone(&self.view, area, now), out);
            (Some(area), 0)
        };
        self.is_stale = false;
        self.clock = clock.zip(self.view.next_tick(now));

        let effort = (cells / CELLS_PER_EFFORT).max((out.len() - start) / BYTES_PER_EFFORT);
        self.effort.take_many(effort.try_into().unwrap_or(EFFORT.burst), EFFORT, now);
        self.next_frame =
            now + FRAME_INTERVAL.max(self.effort.delay(EFFORT, now).unwrap_or_default());
        self.clock.map(|(_, tick)| tick.max(self.next_frame))
    }
}
