//! Draws a view: the top row, a game or a menu, the pane, the input line and the keys.

mod board;
mod game;
mod menu;

use std::time::Instant;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Margin, Position, Rect};
use ratatui_core::style::{Color, Style, Stylize};
use ratatui_core::text::{Line, Span};

use super::choices::{Action, Hint, Menu, hints};
use super::pane::{Page, Pane, Row, Tone};
use super::view::View;
use crate::game::Mark;
use crate::protocol::text::wrap;
use crate::protocol::{Program, Switch};

const SMALLEST: (u16, u16) = (40, 16);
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
    /// What a click does in each part.
    pub targets: Vec<(Rect, Action)>,
}

pub fn frame(view: &mut View, line: &tui_input::Input, window: (u32, u32), now: Instant) -> Frame {
    let capped = |size: u32, usual: u16, largest: u16| match size {
        0 => usual,
        size => u16::try_from(size).unwrap_or(largest).min(largest),
    };
    let (width, height) =
        (capped(window.0, USUAL.0, LARGEST.0), capped(window.1, USUAL.1, LARGEST.1));
    let mut frame = Frame::new(Rect::new(0, 0, width, height));
    let area = frame.picture.area.inner(Margin::new(1, 0));

    view.is_too_small = width < SMALLEST.0 || height < SMALLEST.1;
    if view.is_too_small {
        frame.draw_too_small(line);
    } else {
        let body = rows(area, 1, height - 3);
        frame.draw_top_row(view, rows(area, 0, 1));
        let pane = match &view.game {
            Some(game) => frame.draw_game(view, game, body, now),
            None => frame.draw_menu(view, body),
        };
        frame.draw_pane(&mut view.pane, pane, view.program);
        let prompt = if view.menu == Menu::RoomName { "room> " } else { "> " };
        frame.draw_input(prompt, line, rows(area, height - 2, 1));
        let hints = hints(view, !line.value().is_empty(), width >= USUAL.0);
        frame.draw_hints(hints, rows(area, height - 1, 1));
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

/// Likewise for columns.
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
            targets: Vec::new(),
        }
    }

    /// Writes as much of `line` as fits at the start of `area`, and returns the part that it took.
    fn put<'a>(&mut self, line: impl Into<Line<'a>>, area: Rect) -> Rect {
        let line = line.into();
        if !area.is_empty() {
            self.picture.set_line(area.x, area.y, &line, area.width);
        }
        rows(columns(area, 0, width_of(&line)), 0, 1)
    }

    /// Likewise at the end of `area`.
    fn put_right<'a>(&mut self, line: impl Into<Line<'a>>, area: Rect) -> Rect {
        let line = line.into();
        let start = area.width.saturating_sub(width_of(&line));
        self.put(line, columns(area, start, area.width))
    }

    fn apply_color_setting(&mut self, view: &View) {
        if view.settings.color == Switch::Off {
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

    fn draw_top_row(&mut self, view: &View, area: Rect) {
        let room = view.room.as_deref().filter(|_| view.game.is_some());
        let exam_number = view.game.as_ref().and_then(|game| game.exam_number);
        let place = (room.and_then(|room| room.name.as_ref()).map(|name| format!("room {name}")))
            .or_else(|| Some(format!("tournament {}", room?.tournament.as_ref()?)))
            .or_else(|| Some(format!("exam game {}", exam_number?)));
        let score = match room {
            Some(room) if room.tournament.is_none() => room.tally.to_string(),
            _ => view.own_name.as_ref().map(ToString::to_string).unwrap_or_default(),
        };
        let score = self.put_right(score, area);
        let room_left = columns(area, 0, (score.x - area.x).saturating_sub(2));
        // In a narrow window the program's name goes first, and then the place.
        let place = place.unwrap_or_default();
        let colon = if place.is_empty() { "" } else { ": " };
        let titles = [
            Line::from(vec!["Tic-tac-toe".bold(), colon.into(), place.as_str().into()]),
            place.as_str().into(),
        ];
        if let Some(title) = titles.into_iter().find(|title| width_of(title) <= room_left.width) {
            self.put(title, room_left);
        }
    }

    /// A rule, which says what is out of sight and offers to copy, and the messages below it.
    fn draw_pane(&mut self, pane: &mut Pane, area: Rect, program: Program) {
        let (mut rule, area) = (rows(area, 0, 1), rows(area, 1, area.height));
        let Page { rows: shown, above, below } = pane.page(area.width, area.height);
        self.put(Span::styled("─".repeat(rule.width.into()), FAINT), rule);
        let tabs = [
            (program == Program::Server, " F2: copy ", FAINT, Action::SelectText),
            (above > 0, " ▲ PgUp ", FAINT, Action::Scroll(-1)),
            (below > 0, " ▼ PgDn: more ", STRONG, Action::Scroll(1)),
        ];
        for (_, label, style, action) in tabs.into_iter().filter(|tab| tab.0) {
            rule.width = rule.width.saturating_sub(1);
            // A style adds to what is there, so the rule's faintness is taken away first.
            let tab =
                self.put_right(Span::styled(label, Style::new().not_dim().patch(style)), rule);
            rule.width -= tab.width;
            // A click that gave the mouse away would leave someone with only a mouse stranded.
            self.targets.extend((action != Action::SelectText).then_some((tab, action)));
        }
        for (Row { label, text, tone }, row) in shown.into_iter().zip(area.rows()) {
            let style = match tone {
                Tone::Plain => Style::new(),
                Tone::Echo => FAINT,
                Tone::Strong => STRONG,
                Tone::Alert => ALERT,
            };
            self.put(vec![label.magenta(), Span::styled(text, style)], row);
        }
    }

    /// A line that is too long for its row slides, so that the caret stays in sight.
    fn draw_input(&mut self, prompt: &str, line: &tui_input::Input, area: Rect) {
        self.put(" ".repeat(area.width.into()), area);
        let prompt = self.put(prompt.bold(), area);
        let area = columns(area, prompt.width, area.width);
        let caret = line.value().char_indices().nth(line.cursor());
        let caret = caret.map_or(line.value().len(), |(index, _)| index);
        let width_from = |start: usize| width_of(&line.value()[start..caret].into());
        let starts = line.value()[..caret].char_indices().rev().map(|(index, _)| index);
        let start =
            starts.take_while(|&start| width_from(start) < area.width).last().unwrap_or(caret);
        self.put(&line.value()[start..], area);
        self.caret = Position::new(area.x + width_from(start), area.y);
    }

    fn draw_hints(&mut self, hints: Vec<Hint>, mut area: Rect) {
        let gap = if area.width < USUAL.0 - 2 { 2 } else { 3 };
        for Hint { key, effect, action } in hints {
            let line = Line::from(vec![key.bold(), Span::styled(format!(": {effect}"), FAINT)]);
            if width_of(&line) <= area.width {
                let taken = self.put(line, area);
                self.targets.extend(action.map(|action| (taken, action)));
                area = columns(area, taken.width + gap, area.width);
            }
        }
    }
}
