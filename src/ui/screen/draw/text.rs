//! The pane of messages, and the line that is being typed.

use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Style, Stylize};
use ratatui_core::text::Span;

use super::{ALERT, FAINT, Frame, STRONG, columns, rows, width_of};
use crate::protocol::{Program, ResumeCode};
use crate::ui::screen::controls::Action;
use crate::ui::screen::message::{Row, Tone};
use crate::ui::screen::pane::{Excerpt, Pane};

impl Frame {
    /// Returns the row below the last message, which may be just outside `area`.
    pub(super) fn draw_pane(
        &mut self,
        pane: &mut Pane,
        area: Rect,
        code: Option<ResumeCode>,
        program: Program,
    ) -> Rect {
        let (rule, area) = (rows(area, 0, 1), rows(area, 1, area.height));
        let excerpt = pane.excerpt(area.width, area.height);
        self.bytes_of_text += excerpt.work;
        self.draw_rule(&excerpt, rule, code, program);
        let mut below = Rect { height: 1, ..area };
        for Row { label, text, tone } in excerpt.rows {
            let style = match tone {
                Tone::Plain => Style::new(),
                Tone::Echo => FAINT,
                Tone::Strong => STRONG,
                Tone::Alert => ALERT,
            };
            self.put(vec![label.as_str().magenta(), Span::styled(text, style)], below);
            below.y += 1;
        }
        below
    }

    /// The line above the pane says what is out of sight, and offers to copy. It shows the resume
    /// code too, because a player who is cut off has only the last frame to read it from.
    fn draw_rule(
        &mut self,
        excerpt: &Excerpt,
        mut rule: Rect,
        code: Option<ResumeCode>,
        program: Program,
    ) {
        self.put(Span::styled("─".repeat(rule.width.into()), FAINT), rule);
        if let Some(code) = code {
            let taken = self.put(format!("resume {code} "), rule);
            rule = columns(rule, taken.width + 1, rule.width);
        }
        // F2 cannot be clicked: it releases the mouse, and only a key takes that back.
        let tabs = [
            (excerpt.has_more_below, [" ▼ PgDn: more ", "▼"], STRONG, Some(Action::ScrollPages(1))),
            (excerpt.has_more_above, [" ▲ PgUp ", "▲"], FAINT, Some(Action::ScrollPages(-1))),
            (program == Program::Server, [" F2: copy ", " F2 "], FAINT, None),
        ];
        for (_, labels, style, action) in tabs.into_iter().filter(|tab| tab.0) {
            rule.width = rule.width.saturating_sub(1);
            let fits = |&label: &&str| width_of(&label.into()) <= rule.width;
            let Some(label) = labels.into_iter().find(fits) else { break };
            // A style adds to what is there, so the rule's faintness is taken away first.
            let tab =
                self.put_right(Span::styled(label, Style::new().not_dim().patch(style)), rule);
            rule.width -= tab.width;
            if let Some(action) = action {
                self.add_target(tab, action);
            }
        }
    }

    /// A line that is too long for its row slides, so that the caret stays in sight.
    pub(super) fn draw_input(&mut self, prompt: &str, line: &tui_input::Input, area: Rect) {
        self.put(" ".repeat(area.width.into()), area);
        let prompt = self.put(prompt.bold(), area);
        let (area, text) = (columns(area, prompt.width, area.width), line.value());
        let caret = text.char_indices().nth(line.cursor()).map_or(text.len(), |(index, _)| index);
        let width_from = |start: usize| width_of(&text[start..caret].into());
        let starts: Vec<_> = text[..caret].char_indices().map(|(index, _)| index).collect();
        let hidden = starts.partition_point(|&start| width_from(start) >= area.width);
        let start = starts.get(hidden).copied().unwrap_or(caret);
        self.put(&text[start..], area);
        self.caret = Position::new(area.x + width_from(start), area.y);
        self.bytes_of_text += text.len();
    }
}
