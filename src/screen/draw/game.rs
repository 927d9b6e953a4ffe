//! A game: the board, and beside it the players, the clock, the headline and the buttons.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::{Style, Stylize};
use ratatui_core::text::Span;

use super::board::SIZES;
use super::{ALERT, FAINT, Frame, STRONG, centred, columns, rows, style_of};
use crate::game::{Ending, Mark};
use crate::protocol::{Role, Status};
use crate::screen::choices::{Choice, choices, waiting_for};
use crate::screen::view::{Game, View};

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
    pub(super) fn draw_game(&mut self, view: &View, game: &Game, body: Rect, now: Instant) -> Rect {
        let largest = |beside: u16, below: u16| {
            SIZES.iter().find(|size| {
                let (width, height) = size.outer();
                width + GAP + beside <= body.width && height + below <= body.height
            })
        };
        let side_by_side = largest(NARROWEST_SIDE, 1).filter(|size| size.outer().1 > 5);
        let size = side_by_side.or(largest(PLAYERS_WIDTH, ROWS_BELOW)).unwrap_or(&SIZES[3]);
        let (width, height) = size.outer();

        let (board, players, buttons, pane);
        if side_by_side.is_some() {
            let body = centred(rows(body, 1, body.height), width + GAP + WIDEST_SIDE, height + 4);
            let beside = columns(body, width + GAP, body.width);
            board = centred(columns(body, 0, width), width, height);
            (players, buttons) = (rows(beside, 0, 4), rows(beside, 4, 1));
            pane = rows(beside, 5, beside.height);
        } else {
            let band = rows(body, 1, height);
            board = columns(band, 0, width);
            players = centred(columns(band, width + GAP, band.width), band.width, 4);
            buttons = rows(body, 1 + height, 1);
            pane = rows(body, 2 + height, body.height);
        }
        self.draw_board(view, game, size, board);
        for (mark, row) in Mark::BOTH.into_iter().zip(columns(players, 0, WIDEST_PLAYERS).rows()) {
            self.draw_player(view, game, mark, row, now);
        }
        self.put(headline(game), rows(players, 3, 1));
        if let Status::AwaitingRematch(_) | Status::AwaitingTournament(_) = view.status {
            self.put(waiting_for(&view.status), rows(players, 2, 1));
        }
        self.draw_buttons(view, buttons);
        pane
    }

    fn draw_player(&mut self, view: &View, game: &Game, mark: Mark, row: Rect, now: Instant) {
        let is_mover = game.ending.is_none() && game.board.turn() == mark;
        let mut rest = row;
        if is_mover && view.seconds_left(now).is_some() {
            rest.width = row.width.saturating_sub(CLOCK_WIDTH + 1);
            self.draw_clock(view, columns(row, rest.width + 1, CLOCK_WIDTH), now);
        }
        let last_move = game.last_move.filter(|last| last.mark == mark && game.ending.is_none());
        let remark = match last_move {
            _ if view.is_away(mark) => Span::styled("cut off", ALERT),
            Some(last) => Span::styled(format!("played {}", last.square), FAINT),
            None => Span::raw(""),
        };
        let remark = self.put_right(remark, rest);
        let name = match game.role {
            Role::HotSeat => "",
            role if role.plays(mark) && view.own_name.is_none() => "you",
            _ => game.names[mark].as_str(),
        };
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

    fn draw_buttons(&mut self, view: &View, mut area: Rect) {
        for (index, Choice { label, action }) in choices(view).into_iter().enumerate() {
            let style = if view.focus == Some(index) { STRONG.reversed() } else { STRONG };
            let button = self.put(Span::styled(format!("[ {label} ]"), style), area);
            self.targets.push((button, action));
            area = columns(area, button.width + 1, area.width);
        }
    }
}

/// Whose move it is, or how the game ended.
fn headline(game: &Game) -> Span<'static> {
    let is_own = |mark| game.role.mark() == Some(mark);
    let subject = |mark: Mark| match game.role {
        Role::HotSeat => mark.to_string(),
        Role::AgainstComputer(_) => "The computer".to_owned(),
        _ => game.names[mark].to_string(),
    };
    let mover = game.board.turn();
    match (game.ending, game.ending.and_then(Ending::winner)) {
        (None, _) if is_own(mover) => "► Your move".bold(),
        (None, _) => format!("{} to move", subject(mover)).into(),
        (_, Some(winner)) if is_own(winner) => " You win ".bold().reversed(),
        (_, Some(winner)) => format!(" {} wins ", subject(winner)).bold().reversed(),
        (Some(Ending::Stopped), _) => " Game over ".bold().reversed(),
        (Some(_), None) => " Draw ".bold().reversed(),
    }
}
