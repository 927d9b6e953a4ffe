//! A tournament's standings, in as many columns as they need and the window has room for.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::text::Span;

use super::{FAINT, Frame, LEAST_PANE, STRONG, centred, columns, rows};
use crate::game::Score;
use crate::protocol::text::missing;
use crate::protocol::{Attendance, Ranked, Standings};
use crate::ui::screen::controls::Action;
use crate::ui::screen::focus::Focus;
use crate::ui::view::View;

/// Room for a rank, a name and the points; and for the games won, lost and drawn as well.
const NARROWEST_COLUMN: u16 = 26;
const WIDEST_COLUMN: u16 = 39;
/// The line of those who are missing, and the buttons.
const ROWS_BELOW: u16 = 2;

impl Frame {
    /// Returns what is left for the pane.
    pub(super) fn draw_standings(
        &mut self,
        view: &View,
        focus: &Focus,
        standings: &Standings,
        body: Rect,
    ) -> Rect {
        let count = u16::try_from(standings.rows.len()).unwrap_or(u16::MAX);
        let tallest = body.height - ROWS_BELOW - LEAST_PANE;
        let across = count.div_ceil(tallest).clamp(1, body.width / NARROWEST_COLUMN);
        let (width, height) =
            (WIDEST_COLUMN.min(body.width / across), count.div_ceil(across).min(tallest));
        let table = centred(rows(body, 0, height), across * width, height);
        let cells = (0..across).flat_map(|index| columns(table, index * width, width - 1).rows());

        // If not all fit, the player's own row takes the last place.
        let room = usize::from(across * height);
        let passed = focus.rows_passed.min(standings.rows.len().saturating_sub(room));
        let mut shown: Vec<_> = standings.rows.iter().skip(passed).take(room).collect();
        let is_own = |(row, _): &&(Ranked, Attendance)| Some(&row.name) == view.own_name();
        let own_further_down = standings.rows.iter().skip(passed + room).find(is_own);
        if let Some((last, own)) = shown.last_mut().zip(own_further_down) {
            *last = own;
        }
        for (entry, cell) in shown.into_iter().zip(cells) {
            let style = match entry {
                _ if is_own(&entry) => STRONG.reversed(),
                (_, Attendance::In) => Style::new(),
                (_, Attendance::Away | Attendance::Out) => FAINT,
            };
            self.draw_entrant(&entry.0, style, cell);
        }

        self.put(
            missing(&standings.rows, body.width.into()).unwrap_or_default(),
            rows(body, height, 1),
        );
        let offer = view.offer(focus.dialog);
        let mut rest = self.draw_buttons(offer.choices, focus, rows(body, height + 1, 1));
        let (below, step) =
            (standings.rows.len().saturating_sub(passed + room), room.cast_signed() - 1);
        for (hidden, arrow, step) in [(below, '▼', step), (passed, '▲', -step)] {
            if hidden > 0 {
                let tab = self.put_right(Span::styled(format!(" {arrow} {hidden}"), STRONG), rest);
                self.add_target(tab, Action::ScrollStandings(step));
                rest.width -= tab.width;
            }
        }
        self.put(offer.heading, rest);
        rows(body, height + ROWS_BELOW, body.height)
    }

    fn draw_entrant(
        &mut self,
        Ranked { rank, name, points, score }: &Ranked,
        style: Style,
        cell: Rect,
    ) {
        let Score { won, lost, drawn } = score;
        let has_room = cell.width + 1 >= WIDEST_COLUMN;
        let games =
            if has_room { format!(" {won:>2}w {lost:>2}l {drawn:>2}d") } else { String::new() };
        let figures = self.put_right(format!(" {points:>3}{games}"), cell);
        self.put(format!("{rank:>3} {name}"), columns(cell, 0, cell.width - figures.width));
        self.picture.set_style(cell, style);
        self.bytes_of_text += name.as_str().len();
    }
}
