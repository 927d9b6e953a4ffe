//! Draws a view: the top row, a game, standings or a menu, the pane, the input line and the keys.

mod board;
mod game;
mod menu;
mod standings;
mod text;

use std::time::Instant;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Margin, Position, Rect};
use ratatui_core::style::{Color, Style, Stylize};
use ratatui_core::text::{Line, Span};

use super::controls::{Action, Controls};
use super::focus::{Focus, Focused};
use super::hints::{KeyHint, hints};
use crate::game::Mark;
use crate::protocol::Switch;
use crate::protocol::text::wrap;
use crate::ui::view::{Choice, Dialog, Picture, View};

const SMALLEST: (u16, u16) = (30, 12);
/// The pane's rule, and two rows of messages.
const LEAST_PANE: u16 = 3;
/// For a client that gives its size as 0, as one with no real terminal does.
const USUAL: (u16, u16) = (80, 24);
/// The size comes from the client, so this is what bounds a picture's memory.
const LARGEST: (u16, u16) = (200, 60);

const FAINT: Style = Style::new().dim();
const STRONG: Style = Style::new().bold();
const ALERT: Style = Style::new().bold().red();

/// A picture, and what the driver needs to know about it.
pub struct Frame {
    pub picture: Buffer,
    pub caret: Position,
    pub clock: Option<Rect>,
    /// What a click does in each part, or `None` if the window is too small to show them.
    pub targets: Option<Vec<(Rect, Action)>>,
    /// How much text went into it, which the client is charged for as work.
    pub bytes_of_text: usize,
}

/// Of `controls`, this changes only how the pane is wrapped and scrolled.
pub fn frame(view: &View, controls: &mut Controls, window: (u32, u32), now: Instant) -> Frame {
    let capped = |size: u32, usual: u16, largest: u16| match size {
        0 => usual,
        size => u16::try_from(size).unwrap_or(largest).min(largest),
    };
    let (width, height) =
        (capped(window.0, USUAL.0, LARGEST.0), capped(window.1, USUAL.1, LARGEST.1));
    let mut frame = Frame::new(Rect::new(0, 0, width, height));
    if width < SMALLEST.0 || height < SMALLEST.1 {
        frame.draw_too_small(&controls.line);
    } else {
        frame.draw_all(view, controls, now);
    }
    frame.apply_color_setting(view);
    frame
}

/// Only the clock, where [`frame`] has put it.
pub fn clock_alone(view: &View, area: Rect, now: Instant) -> Buffer {
    let mut frame = Frame::new(area);
    frame.draw_clock(view, area, now);
    frame.apply_color_setting(view);
    frame.picture
}

/// As many of `count` rows of `area`, from row `first` on, as it has.
fn rows(area: Rect, first: u16, count: u16) -> Rect {
    let first = first.min(area.height);
    Rect { y: area.y + first, height: count.min(area.height - first), ..area }
}

/// As many of `count` columns of `area`, from column `first` on, as it has.
fn columns(area: Rect, first: u16, count: u16) -> Rect {
    let first = first.min(area.width);
    Rect { x: area.x + first, width: count.min(area.width - first), ..area }
}

/// The middle of `area`, no larger than this.
fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let area = columns(area, area.width.saturating_sub(width) / 2, width);
    rows(area, area.height.saturating_sub(height) / 2, height)
}

fn width_of(line: &Line) -> u16 {
    line.width().try_into().unwrap_or(u16::MAX)
}

/// The same hues as the text has, but never bold: many terminals then brighten them, and
/// bright cyan cannot be read on white.
fn style_of(mark: Mark) -> Style {
    Style::new().fg(if mark == Mark::X { Color::Red } else { Color::Cyan })
}

impl Frame {
    fn new(area: Rect) -> Self {
        Self {
            picture: Buffer::empty(area),
            caret: Position::ORIGIN,
            clock: None,
            targets: None,
            bytes_of_text: 0,
        }
    }

    fn draw_all(&mut self, view: &View, controls: &mut Controls, now: Instant) {
        let area = self.picture.area.inner(Margin::new(1, 0));
        let (top, body) = (rows(area, 0, 1), rows(area, 1, area.height - 3));
        let (focus, is_typing) = (&controls.focus, controls.is_typing());
        self.targets = Some(Vec::new());
        self.draw_top_row(view, focus.dialog, top);
        let picture = view.picture(focus.dialog);
        let pane = match picture {
            Picture::Game(game) => self.draw_game(view, focus, game, body, now),
            Picture::Standings(standings) => self.draw_standings(view, focus, standings, body),
            Picture::Menu => self.draw_menu(view, focus, body),
        };
        // Standings may be on a projector, where the resume code must not show.
        let code = view.code().filter(|_| !matches!(picture, Picture::Standings(_)));
        let below_messages = self.draw_pane(&mut controls.pane, pane, code, view.program());

        // In a large window the input goes right below the messages, not far off at the bottom.
        let input = if pane.bottom() < body.bottom() {
            below_messages
        } else {
            rows(area, area.height - 2, 1)
        };
        let question = view.offer(focus.dialog).question;
        let prompt =
            format!("{}> ", question.map(|question| question.kind.to_string()).unwrap_or_default());
        self.draw_input(&prompt, &controls.line, input);
        let hints = hints(view, focus, is_typing, self.picture.area.width >= USUAL.0);
        self.draw_hints(hints, rows(area, area.height - 1, 1));
    }

    fn add_target(&mut self, area: Rect, action: Action) {
        self.targets.get_or_insert_default().push((area, action));
    }

    /// Writes as much of `line` as fits at the start of `area`, and returns the part that it took.
    fn put<'a>(&mut self, line: impl Into<Line<'a>>, area: Rect) -> Rect {
        let line = line.into();
        if !area.is_empty() {
            self.picture.set_line(area.x, area.y, &line, area.width);
        }
        rows(columns(area, 0, width_of(&line)), 0, 1)
    }

    /// Does what [`Frame::put`] does, at the end of `area`.
    fn put_right<'a>(&mut self, line: impl Into<Line<'a>>, area: Rect) -> Rect {
        let line = line.into();
        let start = area.width.saturating_sub(width_of(&line));
        self.put(line, columns(area, start, area.width))
    }

    fn apply_color_setting(&mut self, view: &View) {
        if view.settings().color == Switch::Off {
            self.picture.set_style(self.picture.area, Color::Reset);
        }
    }

    fn draw_too_small(&mut self, line: &tui_input::Input) {
        let (area, (width, height)) = (self.picture.area, SMALLEST);
        let text =
            format!("This needs {width}x{height}. Make the window larger, or type screen off.");
        for (text, row) in wrap(&text, area.width.into()).into_iter().zip(area.rows()) {
            self.put(text, row);
        }
        if area.height > 1 {
            self.draw_input("> ", line, rows(area, area.height - 1, 1));
        }
    }

    fn draw_top_row(&mut self, view: &View, dialog: Dialog, area: Rect) {
        let own_name =
            view.own_name().filter(|_| !matches!(view.picture(dialog), Picture::Standings(_)));
        let score = view.tally(dialog).or(own_name.map(ToString::to_string)).unwrap_or_default();
        let score = self.put_right(score, area);
        let room_left = columns(area, 0, (score.x - area.x).saturating_sub(2));
        // A narrow window drops the program's name first, and then the place.
        let place = view.title(dialog).unwrap_or_default();
        let colon = if place.is_empty() { "" } else { ": " };
        let titles = [
            Line::from(vec!["Tic-tac-toe".bold(), colon.into(), place.as_str().into()]),
            place.as_str().into(),
        ];
        if let Some(title) = titles.into_iter().find(|title| width_of(title) <= room_left.width) {
            self.put(title, room_left);
        } else if score.is_empty() {
            self.put(place.as_str(), area);
        }
    }

    /// Returns what is left of the row.
    fn draw_buttons(&mut self, choices: Vec<Choice>, focus: &Focus, mut area: Rect) -> Rect {
        let roomy: usize = choices.iter().map(|choice| choice.label.len() + "[  ] ".len()).sum();
        let pad = if roomy <= usize::from(area.width) + 1 { " " } else { "" };
        for (index, choice) in choices.into_iter().enumerate() {
            let style = if focus.focused == Some(Focused::Choice(index)) {
                STRONG.reversed()
            } else {
                STRONG
            };
            let button =
                self.put(Span::styled(format!("[{pad}{}{pad}]", choice.label), style), area);
            self.add_target(button, Action::Pick(choice));
            area = columns(area, button.width + 1, area.width);
        }
        area
    }

    fn draw_hints(&mut self, hints: Vec<KeyHint>, mut area: Rect) {
        let gap = if area.width < USUAL.0 - 2 { 2 } else { 3 };
        for KeyHint { key, effect, action } in hints {
            let line = Line::from(vec![key.bold(), Span::styled(format!(": {effect}"), FAINT)]);
            if width_of(&line) <= area.width {
                let taken = self.put(line, area);
                if let Some(action) = action {
                    self.add_target(taken, action);
                }
                area = columns(area, taken.width + gap, area.width);
            }
        }
    }
}
