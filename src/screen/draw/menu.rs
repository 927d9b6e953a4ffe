//! A list of choices, for when there is no board: the menu, or waiting for something.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::text::Span;

use super::{Frame, STRONG, centred, columns, rows, style_of};
use crate::game::Mark;
use crate::screen::choices::{Choice, choices, heading};
use crate::screen::view::View;

#[rustfmt::skip]
const LOGO: [[&str; 3]; 3] = [
    ["▀█▀ ▀█▀ █▀▀",
     " █   █  █  ",
     " ▀  ▀▀▀ ▀▀▀"],
    ["▀█▀ █▀█ █▀▀",
     " █  █▀█ █  ",
     " ▀  ▀ ▀ ▀▀▀"],
    ["▀█▀ █▀█ █▀▀",
     " █  █ █ █▀▀",
     " ▀  ▀▀▀ ▀▀▀"],
];
/// Each word stands further right than the last, like a winning diagonal.
const LOGO_STEP: u16 = 8;
const LOGO_WIDTH: u16 = 34;
const LOGO_HEIGHT: u16 = 9;
const LIST_WIDTH: u16 = 44;
const LARGEST: (u16, u16) = (100, 44);
/// The pane's rule, and three rows of messages.
const LEAST_PANE: u16 = 4;

impl Frame {
    /// Returns what is left for the pane.
    pub(super) fn draw_menu(&mut self, view: &View, body: Rect) -> Rect {
        let body = centred(body, LARGEST.0, LARGEST.1);
        let choices = choices(view);
        let has_logo = body.width >= LOGO_WIDTH + LIST_WIDTH && body.height >= 2 * LOGO_HEIGHT;
        let margin = u16::from(body.height >= 2 * LOGO_HEIGHT);
        let list_height = u16::try_from(choices.len()).unwrap_or(0) + 1 + margin;
        let height = list_height.max(if has_logo { LOGO_HEIGHT } else { 0 });
        let top = rows(body, margin, height.min(body.height - margin - LEAST_PANE));

        let mut list = top;
        if has_logo {
            let top = centred(top, LOGO_WIDTH + LIST_WIDTH, top.height);
            self.draw_logo(columns(top, 2, LOGO_WIDTH));
            list = columns(top, LOGO_WIDTH, LIST_WIDTH);
        }
        self.put(Span::styled(heading(view), STRONG), list);
        self.draw_list(choices, view.focus, rows(list, 1 + margin, list.height));
        rows(body, margin + top.height, body.height)
    }

    fn draw_logo(&mut self, area: Rect) {
        let styles = [style_of(Mark::X), style_of(Mark::O), style_of(Mark::X)];
        for ((index, word), style) in (0..).zip(LOGO).zip(styles) {
            let place = columns(rows(area, 3 * index, 3), LOGO_STEP * index, area.width);
            for (text, row) in word.into_iter().zip(place.rows()) {
                self.put(Span::styled(text, style), row);
            }
        }
    }

    /// A list that is too long slides, so that the focus stays in sight.
    fn draw_list(&mut self, choices: Vec<Choice>, focus: Option<usize>, area: Rect) {
        let hidden = (focus.unwrap_or(0) + 1).saturating_sub(area.height.into());
        let shown = choices.into_iter().enumerate().skip(hidden);
        for ((index, Choice { label, action }), row) in shown.zip(area.rows()) {
            let (pointer, style) =
                if focus == Some(index) { ('>', STRONG.reversed()) } else { (' ', Style::new()) };
            let item = self.put(Span::styled(format!(" {pointer} {label:24} "), style), row);
            self.targets.push((item, action));
        }
    }
}
