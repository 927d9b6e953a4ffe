//! A game: the board, and beside it the players, the clock, the headline and the buttons.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::{Style, Stylize};
use ratatui_core::text::Span;

use super::board::SIZES;
use super::{ALERT, FAINT, Frame, LEAST_PANE, STRONG, centred, columns, rows, style_of};
use crate::game::Mark;
use crate::protocol::Status;
use crate::ui::screen::focus::Focus;
use crate::ui::view::{Dialog, GameView, Headline, Remark, View};

const GAP: u16 = 3;
/// The pane goes beside the board if it can be this wide there, and otherwise below.
const NARROWEST_SIDE: u16 = 36;
const WIDEST_SIDE: u16 = 79;
/// What the players need beside the board, and the buttons and the pane below it.
const PLAYERS_WIDTH: u16 = 18;
const ROWS_BELOW: u16 = 7;
const WIDEST_PLAYERS: u16 = 40;
/// Room for `60:00`. A longer time shows as hours.
const CLOCK_WIDTH: u16 = 5;
const HURRY_SECONDS: u64 = 10;

impl Frame {
    /// Returns what is left for the pane.
    pub(super) fn draw_game(
        &mut self,
        view: &View,
        focus: &Focus,
        game: &GameView,
        body: Rect,
        now: Instant,
    ) -> Rect {
        let largest = |beside: u16, below: u16| {
            SIZES.iter().find(|size| {
                let (width, height) = size.outer();
                width + GAP + beside <= body.width && height + below <= body.height
            })
        };
        let side_by_side = largest(NARROWEST_SIDE, 1).filter(|size| size.outer().1 > 5);
        let size = side_by_side
            .or(largest(PLAYERS_WIDTH, ROWS_BELOW))
            .or(largest(PLAYERS_WIDTH, LEAST_PANE + 1));
        let size = size.unwrap_or(&SIZES[SIZES.len() - 1]);
        let (width, height) = size.outer();

        let (board, players, buttons, pane);
        if side_by_side.is_some() {
            let body = centred(rows(body, 1, body.height), width + GAP + WIDEST_SIDE, height + 4);
            let beside = columns(body, width + GAP, body.width);
            board = centred(columns(body, 0, width), width, height);
            (players, buttons) = (rows(beside, 0, 4), rows(beside, 4, 1));
            pane = rows(beside, 5, beside.height);
        } else {
            let body = rows(body, u16::from(body.height >= height + ROWS_BELOW), body.height);
            let band = rows(body, 0, height);
            board = columns(band, 0, width);
            players = centred(columns(band, width + GAP, band.width), band.width, 4);
            buttons = rows(body, height, 1);
            pane = rows(body, 1 + height, body.height);
        }
        self.draw_board(focus, game, size, board);
        for (mark, row) in Mark::BOTH.into_iter().zip(columns(players, 0, WIDEST_PLAYERS).rows()) {
            self.draw_player(view, game, mark, row, now);
        }
        self.draw_headline(game, rows(players, 3, 1));
        // The headline says whose move it is, so that is not worth a second line.
        let offer = view.offer(focus.dialog);
        if focus.dialog != Dialog::Now
            || !matches!(view.status(), Status::AwaitingMove(..) | Status::Watching)
        {
            self.put(offer.heading, rows(players, 2, 1));
        }
        self.draw_buttons(offer.choices, focus, buttons);
        pane
    }

    /// If it is too long for `area`, it takes the top row.
    fn draw_headline(&mut self, game: &GameView, mut area: Rect) {
        let headline = match game.headline() {
            Headline::OwnMove(words) => format!("► {words}").bold(),
            Headline::OthersMove(words) => words.into(),
            Headline::Result(words) => format!(" {words} ").bold().reversed(),
        };
        if headline.width() > area.width.into() {
            area = rows(columns(self.picture.area, 1, u16::MAX), 0, 1);
            self.put(" ".repeat(area.width.into()), area);
        }
        self.put(headline, area);
    }

    fn draw_player(&mut self, view: &View, game: &GameView, mark: Mark, row: Rect, now: Instant) {
        let is_mover = game.ending.is_none() && game.board.turn() == mark;
        let mut rest = row;
        if is_mover && view.seconds_left(now).is_some() {
            rest.width = row.width.saturating_sub(CLOCK_WIDTH + 1);
            self.draw_clock(view, columns(row, rest.width + 1, CLOCK_WIDTH), now);
        }
        // A narrow row leaves out the last move, which the board shows too, to fit the name.
        let remark = match view.remark(game, mark) {
            Some(remark @ Remark::CutOff) => Span::styled(remark.to_string(), ALERT),
            Some(remark) if rest.width >= PLAYERS_WIDTH => Span::styled(remark.to_string(), FAINT),
            _ => Span::raw(""),
        };
        let remark = self.put_right(remark, rest);
        let name = view.side(game, mark);
        let name = Span::styled(name, if is_mover { STRONG } else { Style::new() });
        let label = vec![Span::styled(format!("{mark} "), style_of(mark)), name];
        self.put(label, columns(rest, 0, (remark.x - rest.x).saturating_sub(1)));
    }

    pub(super) fn draw_clock(&mut self, view: &View, area: Rect, now: Instant) {
        let Some(seconds) = view.seconds_left(now) else { return };
        let text = match seconds / 60 {
            minutes @ ..100 => format!("{minutes}:{:02}", seconds % 60),
            minutes => format!("{}h", minutes / 60),
        };
        let style = if seconds <= HURRY_SECONDS { ALERT.reversed() } else { STRONG };
        self.put_right(Span::styled(text, style), area);
        self.clock = Some(area);
    }
}
