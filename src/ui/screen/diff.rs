//! Sends a terminal what has changed between two pictures.
//!
//! ratatui's own backends ask the terminal of this process what it can do, which says nothing
//! about that of an SSH client.

use std::fmt::Write;

use ratatui_core::buffer::{Buffer, Cell, CellWidth};
use ratatui_core::layout::Position;
use ratatui_core::style::{Color, Modifier};

use crate::protocol::text::width::columns;

/// The alternate screen, no wrapping at the edge, and pastes marked as such.
const ENTER: &str = "\x1b[?1049h\x1b[?7l\x1b[?2004h";
/// Undoes [`ENTER`] and all that a frame may have set.
pub const LEAVE: &str = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l";
/// Clicks and the wheel, but no motion.
const TAKE_MOUSE: &str = "\x1b[?1000h\x1b[?1006h";
const RELEASE_MOUSE: &str = "\x1b[?1000l";
const CLEAR: &str = "\x1b[H\x1b[2J";
const HIDE_CARET: &str = "\x1b[?25l";
const SHOW_CARET: &str = "\x1b[?25h";

/// What the terminal shows now.
///
/// Writing to a `String` cannot fail, so no result of `write!` is looked at here.
#[derive(Default)]
pub struct TerminalDiff {
    shown: Buffer,
    /// The size of the terminal that shows it, or `None` if it shows something unknown.
    window: Option<(u32, u32)>,
    caret: Position,
    has_mouse: bool,
}

impl TerminalDiff {
    pub fn enter(out: &mut String) -> Self {
        out.push_str(ENTER);
        Self::default()
    }

    pub fn fits(&self, window: (u32, u32)) -> bool {
        self.window == Some(window)
    }

    pub fn forget_picture(&mut self) {
        self.window = None;
    }

    pub fn set_mouse(&mut self, is_taken: bool, out: &mut String) {
        if self.has_mouse != is_taken {
            out.push_str(if is_taken { TAKE_MOUSE } else { RELEASE_MOUSE });
            self.has_mouse = is_taken;
        }
    }

    pub fn paint(
        &mut self,
        picture: Buffer,
        window: (u32, u32),
        caret: Position,
        out: &mut String,
    ) {
        // A terminal that is resized may keep, move or drop what it showed.
        if self.window.replace(window) != Some(window) {
            out.push_str(CLEAR);
            self.shown = Buffer::empty(picture.area);
        }
        let mut changes = self.shown.diff_iter(&picture).peekable();
        if changes.peek().is_some() || caret != self.caret {
            write_cells(changes, caret, out);
        }
        (self.shown, self.caret) = (picture, caret);
    }

    /// Paints a small part of the last picture anew.
    pub fn patch(&mut self, part: &Buffer, out: &mut String) {
        let cells = || part.area.positions().zip(&part.content);
        write_cells(cells().map(|(at, cell)| (at.x, at.y, cell)), self.caret, out);
        for (position, cell) in cells() {
            self.shown[position] = cell.clone();
        }
    }
}

fn write_cells<'a>(
    cells: impl Iterator<Item = (u16, u16, &'a Cell)>,
    caret: Position,
    out: &mut String,
) {
    const PLAIN: (Color, Modifier) = (Color::Reset, Modifier::empty());
    let (mut next, mut style) = (None, PLAIN);
    out.push_str(HIDE_CARET);
    for (x, y, cell) in cells {
        if next != Some(Position { x, y }) {
            move_to(Position { x, y }, out);
        }
        if style != (cell.fg, cell.modifier) {
            style = (cell.fg, cell.modifier);
            write_style(style, out);
        }
        out.push_str(cell.symbol());
        // Terminals disagree on the width of some characters, which must not shift the next.
        let width = cell.cell_width();
        let is_sure =
            cell.symbol().chars().count() == 1 && columns(cell.symbol()) == u32::from(width);
        next = is_sure.then_some(Position { x: x + width, y });
    }
    if style != PLAIN {
        write_style(PLAIN, out);
    }
    move_to(caret, out);
    out.push_str(SHOW_CARET);
}

fn move_to(Position { x, y }: Position, out: &mut String) {
    let _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
}

/// The screen uses no other styles than these, and no background, so any theme suits it.
fn write_style((color, modifier): (Color, Modifier), out: &mut String) {
    let codes = [
        (modifier.contains(Modifier::BOLD), ";1"),
        (modifier.contains(Modifier::DIM), ";2"),
        (modifier.contains(Modifier::REVERSED), ";7"),
        (color == Color::Red, ";31"),
        (color == Color::Magenta, ";35"),
        (color == Color::Cyan, ";36"),
    ];
    out.push_str("\x1b[0");
    out.extend(codes.into_iter().filter_map(|(is_set, code)| is_set.then_some(code)));
    out.push('m');
}
