//! A list of choices, for when there is no board: the menu, or waiting for something.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::text::Span;

use super::{Frame, LEAST_PANE, STRONG, centred, columns, rows, style_of};
use crate::game::Mark;
use crate::protocol::text::wrap;
use crate::ui::screen::controls::Action;
use crate::ui::screen::focus::{Focus, Focused};
use crate::ui::view::{Choice, View};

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

impl Frame {
    /// Returns what is left for the pane.
    pub(super) fn draw_menu(&mut self, view: &View, focus: &Focus, body: Rect) -> Rect {
        let body = centred(body, LARGEST.0, LARGEST.1);
        let offer = view.offer(focus.dialog);
        let is_tall = body.height >= 2 * LOGO_HEIGHT;
        let has_logo = is_tall && body.width >= LOGO_WIDTH + LIST_WIDTH;
        let margin = u16::from(is_tall);
        let heading = wrap(&offer.heading, if has_logo { LIST_WIDTH } else { body.width }.into());
        let above_list = u16::try_from(heading.len()).unwrap_or(1) + margin;
        let list_height = u16::try_from(offer.choices.len()).unwrap_or(0) + above_list;
        let height = list_height.max(if has_logo { LOGO_HEIGHT } else { 0 });
        let top = rows(body, margin, height.min(body.height - margin - LEAST_PANE));

        let mut list = top;
        if has_logo {
            let top = centred(top, LOGO_WIDTH + LIST_WIDTH, top.height);
            self.draw_logo(columns(top, 2, LOGO_WIDTH));
            list = columns(top, LOGO_WIDTH, LIST_WIDTH);
        }
        for (text, row) in heading.into_iter().zip(list.rows()) {
            self.put(Span::styled(text, STRONG), row);
        }
        let picked =
            if let Some(Focused::Choice(index)) = focus.focused { Some(index) } else { None };
        self.draw_list(offer.choices, picked, rows(list, above_list, list.height));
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
        let has_more = choices.len() > hidden + usize::from(area.height);
        let shown = choices.into_iter().enumerate().skip(hidden);
        for ((index, choice), row) in shown.zip(area.rows()) {
            let (pointer, style) =
                if focus == Some(index) { ('>', STRONG.reversed()) } else { (' ', Style::new()) };
            let item =
                self.put(Span::styled(format!(" {pointer} {:24} ", choice.label), style), row);
            self.bytes_of_text += choice.label.len();
            self.add_target(item, Action::Pick(choice));
        }
        if has_more {
            self.put_right("▼", rows(area, area.height.saturating_sub(1), 1));
        }
    }
}
