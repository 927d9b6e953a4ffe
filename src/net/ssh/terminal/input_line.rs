//! Draws the last line of the screen: a prompt, and what has been typed after it.

use std::sync::Arc;

use super::Window;
use crate::protocol::text::width::char_columns;

const RUB_OUT: &[u8] = b"\x08 \x08";
const NEW_LINE: &[u8] = b"\r\n";
const CLEAR_DOWNWARDS: &[u8] = b"\r\x1b[J";

/// What the line shows now. The cursor is always at its end, and it may take several rows.
pub struct InputLine {
    window: Arc<Window>,
    /// The output since the last line end.
    prompt: String,
    typed: String,
}

/// Counted from the start of the prompt. A full row keeps the cursor until more is written,
/// so `column` can equal the window's width.
#[derive(Default)]
struct Cursor {
    row: u32,
    column: u32,
}

impl InputLine {
    pub fn new(window: Arc<Window>) -> Self {
        Self { window, prompt: String::new(), typed: String::new() }
    }

    /// Notes text that was written while nothing typed was showing.
    pub fn follow(&mut self, output: &[u8]) {
        let last_line = memchr::memrchr(b'\n', output).map_or(0, |end| end + 1);
        if last_line > 0 {
            self.prompt.clear();
        }
        self.prompt.push_str(&String::from_utf8_lossy(&output[last_line..]));
    }

    /// Makes the screen show `typed` after the prompt.
    pub fn show(&mut self, typed: &str, out: &mut Vec<u8>) {
        // A tab's width would depend on the terminal's own tab stops.
        let typed = typed.replace('\t', " ");
        if let Some(added) = typed.strip_prefix(&self.typed) {
            out.extend(added.as_bytes());
        } else if let Some(erased) = self.typed.strip_prefix(&typed)
            && self.can_rub_out(erased)
        {
            out.extend(RUB_OUT.repeat(erased.len()));
        } else {
            self.clear(out);
            out.extend([&self.prompt, &typed].into_iter().flat_map(|text| text.bytes()));
        }
        self.typed = typed;
    }

    /// Leaves the line as it is, and starts an empty one.
    pub fn end(&mut self, out: &mut Vec<u8>) {
        out.extend(NEW_LINE);
        self.prompt.clear();
        self.typed.clear();
    }

    /// Terminals differ on backspacing at either edge, and on the width of all but ASCII.
    fn can_rub_out(&self, erased: &str) -> bool {
        let Cursor { row, column } = self.cursor();
        let stays_in_row = row == 0 || column as usize > erased.len();
        erased.is_ascii() && stays_in_row && column < self.window.columns()
    }

    /// Leaves the cursor at the start of an empty row.
    fn clear(&self, out: &mut Vec<u8>) {
        if self.window.is_dumb {
            return out.extend(NEW_LINE);
        }
        if let rows @ 1.. = self.cursor().row {
            out.extend(format!("\x1b[{rows}A").bytes());
        }
        out.extend(CLEAR_DOWNWARDS);
    }

    /// Worked out afresh, because a terminal wraps the line again when it is resized.
    fn cursor(&self) -> Cursor {
        let (columns, mut cursor) = (self.window.columns(), Cursor::default());
        for width in self.prompt.chars().chain(self.typed.chars()).map(char_columns) {
            // A wide character that does not fit goes to the next row whole.
            if cursor.column + width > columns {
                cursor = Cursor { row: cursor.row + 1, column: 0 };
            }
            cursor.column += width;
        }
        cursor
    }
}
