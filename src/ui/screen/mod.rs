//! The full screen: a painter of the [`View`], for someone at a terminal.
//!
//! ```text
//! Event -> the view, and words in the pane -> draw -> diff -> the terminal
//! the terminal -> keyboard -> controls -> a typed line, as from any client
//! ```
//!
//! An event or a key draws nothing by itself. The driver asks for a frame when its last one
//! has been sent, so a slow client gets the latest picture and no backlog.

mod controls;
mod diff;
mod draw;
mod focus;
mod hints;
mod keyboard;
pub mod local;
mod message;
mod pane;
#[cfg(test)]
mod tests;
mod wording;

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use crate::protocol::text::sentences;
use crate::protocol::{Dialect, Event, Format, Input, Program, Settings, Status, Switch};
use crate::ui::view::{Dialog, Surface, View};
use crate::util::rate::{Bucket, Rate};
use controls::Controls;
use diff::TerminalDiff;
use draw::Frame;
use keyboard::Keyboard;

const FRAME_INTERVAL: Duration = Duration::from_millis(34);
/// Bounds what one client can make the server draw. Once a flood of keys or resizes has used the
/// burst, each frame delays the next in proportion to its work.
const EFFORT: Rate = Rate { interval: Duration::from_millis(20), burst: 300 };
/// Work is counted in cells. Wrapping, drawing or sending a byte of text costs about two.
const CELLS_PER_EFFORT: usize = 80 * 24;
const CELLS_PER_BYTE: usize = 2;

/// Follows a session from its start, so that it can be switched on at any moment.
pub struct FullScreen {
    view: View,
    controls: Controls,
    keyboard: Keyboard,
    is_wanted: bool,
    is_on: bool,
    /// Set from the first frame until the terminal is given back.
    diff: Option<TerminalDiff>,
    /// The view has changed since the last frame.
    is_stale: bool,
    /// Where the last frame has the clock, and when that will be out of date.
    clock: Option<(Rect, Instant)>,
    next_frame: Instant,
    effort: Bucket,
}

impl FullScreen {
    pub fn new(program: Program, now: Instant) -> Self {
        let (view, mut controls) = (View::new(program, Surface::Terminal), Controls::default());
        controls.focus.open(Dialog::Now, &view);
        Self {
            view,
            controls,
            keyboard: Keyboard::default(),
            is_wanted: false,
            is_on: false,
            diff: None,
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
        let rings = self.rings_bell(event);
        self.follow(event, now);
        match *event {
            Event::Settings(settings) => {
                self.is_wanted = settings.screen.map_or(self.is_wanted, |own| own == Switch::On);
                self.switch(dialect.format(), dialect, out);
                let settings = Event::Settings(Settings {
                    screen: self.is_wanted.then_some(Switch::On),
                    ..settings
                });
                self.view.follow(&settings);
                dialect.write(&settings, out);
            }
            Event::Format(format) => {
                self.switch(format, dialect, out);
                dialect.write(event, out);
            }
            _ if self.is_on => {
                wording::show(event, &self.view, &mut self.controls.pane);
                // The mouse is released, so that a new login key can be selected and copied.
                self.controls.focus.is_selecting |= matches!(event, Event::Key { .. });
                self.is_stale = true;
                out.extend(rings.then_some('\x07'));
                if let Event::Closed(_) = event {
                    self.leave(out);
                }
            }
            _ => dialect.write(event, out),
        }
    }

    /// Whether `event` says that another person has made it this player's turn.
    fn rings_bell(&self, event: &Event) -> bool {
        self.view.settings().bell == Switch::On
            && self.view.is_in_room()
            && matches!(event, Event::Status(status @ Status::YourMove(_)) if status != self.view.status())
    }

    fn follow(&mut self, event: &Event, now: Instant) {
        let (scene, was_playing) = (self.view.scene(), self.view.is_playing());
        self.view.follow(event);
        if let Event::Situation(_) = event {
            self.view.set_clock(now);
        }
        if self.view.scene() != scene {
            self.controls.focus.open(Dialog::Now, &self.view);
            // An Enter that was meant for the game must pick nothing.
            self.controls.focus.focused.take_if(|_| was_playing);
        } else if let Event::Situation(_) = event {
            self.controls.focus.leave_a_choice_that_has_gone(&self.view);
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
        if self.diff.take().is_some() {
            out.push_str(diff::LEAVE);
        }
        if let Some((standings, own)) =
            self.view.standings().cloned().zip(self.view.own_name().cloned())
        {
            let event = Event::Standings { standings, own, is_aside: false };
            out.extend([&sentences(&event, self.view.settings()), "\n"]);
        }
        self.controls.pane.take_last_words(out);
    }

    /// Reads keystrokes up to any that makes a line, and returns how many bytes that took.
    pub fn read(&mut self, bytes: &[u8], now: Instant) -> usize {
        for (index, &byte) in bytes.iter().enumerate() {
            let events = self.keyboard.push(byte, self.controls.is_typing(), now);
            for event in events.iter().flatten() {
                self.handle(event, now);
            }
            // The next key may mean something else once the hub has answered.
            if self.controls.has_input() {
                return index + 1;
            }
        }
        bytes.len()
    }

    fn handle(&mut self, event: &terminput::Event, now: Instant) {
        self.is_stale |= self.controls.handle(event, &self.view, now);
        if self.controls.take_wish_to_repaint()
            && let Some(diff) = &mut self.diff
        {
            diff.forget_picture();
        }
    }

    /// The next line that the keys and clicks so far stand for.
    pub fn next_input(&mut self) -> Option<Input> {
        self.controls.next_input()
    }

    /// Appends a frame if one is due, and returns when to ask again if nothing else happens.
    /// `window` is the terminal's columns and rows, which may be any numbers at all. Any input
    /// that has arrived must have been read.
    pub fn draw(&mut self, window: (u32, u32), now: Instant, out: &mut String) -> Option<Instant> {
        if !self.is_on {
            return None;
        }
        if let Some(esc) = self.keyboard.take_lone_esc(now) {
            self.handle(&esc, now);
        }
        self.draw_if_due(window, now, out).into_iter().chain(self.keyboard.esc_due()).min()
    }

    fn draw_if_due(
        &mut self,
        window: (u32, u32),
        now: Instant,
        out: &mut String,
    ) -> Option<Instant> {
        let is_stale = self.is_stale || self.diff.as_ref().is_none_or(|diff| !diff.fits(window));
        let wanted = if is_stale { now } else { self.clock?.1 };
        let due = wanted.max(self.next_frame);
        if now < due {
            return Some(due);
        }

        let start = out.len();
        let diff = self.diff.get_or_insert_with(|| TerminalDiff::enter(out));
        let (clock, cells, bytes) = if is_stale {
            let Frame { picture, caret, clock, targets, bytes_of_text } =
                draw::frame(&self.view, &mut self.controls, window, now);
            let cells = picture.content.len();
            diff.set_mouse(!self.controls.focus.is_selecting, out);
            diff.paint(picture, window, caret, out);
            self.controls.set_targets(targets);
            (clock, cells, bytes_of_text)
        } else {
            // Only the clock has changed. A whole frame each second for every player is costly.
            let (area, _) = self.clock?;
            diff.patch(&draw::clock_alone(&self.view, area, now), out);
            (Some(area), 0, 0)
        };
        self.is_stale = false;
        self.clock = clock.zip(self.view.next_tick(now));

        let effort =
            (cells + CELLS_PER_BYTE * (bytes + out.len() - start)).div_ceil(CELLS_PER_EFFORT);
        self.effort.take_many(effort.try_into().unwrap_or(EFFORT.burst), EFFORT, now);
        self.next_frame =
            now + FRAME_INTERVAL.max(self.effort.delay(EFFORT, now).unwrap_or_default());
        self.clock.map(|(_, tick)| tick.max(self.next_frame))
    }
}
