//! The latest messages, wrapped to the pane's width, and how far they are scrolled.

use std::collections::VecDeque;
use std::fmt::Write;
use std::mem;

use super::message::{Message, Row, Tone};

/// Past either limit, the oldest message is dropped.
const MAX_MESSAGES: usize = 200;
const MAX_BYTES: usize = 16 * 1024;

/// The rows that fit, and whether there are more on either side.
pub struct Excerpt<'a> {
    pub rows: Vec<&'a Row>,
    pub has_more_above: bool,
    pub has_more_below: bool,
    /// How many bytes of text had to be wrapped for it, or are in it.
    pub work: usize,
}

/// A row of a message. Messages are numbered as they come, so a place outlasts older ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct RowIndex {
    message: usize,
    row: usize,
}

#[derive(Default)]
pub struct Pane {
    entries: VecDeque<Entry>,
    /// The start of the oldest message that is kept.
    start: RowIndex,
    /// The start of the latest answer, from which it is shown.
    answer: RowIndex,
    is_answer_over: bool,
    /// Where the present game's messages start. Earlier ones are seen only by scrolling up.
    game: RowIndex,
    /// A login key is never shown again, so no flood of chat may push it out.
    key: String,
    /// The first row that was shown last time, and the size of the pane then.
    top: RowIndex,
    width: u16,
    height: u16,
    /// How far the player has scrolled from `top`, or `None` while the pane follows the news.
    scrolled: Option<isize>,
    bytes_wrapped: usize,
}

struct Entry {
    message: Message,
    /// The width that `rows` are for. A message is wrapped only when it comes into sight.
    width: Option<u16>,
    rows: Vec<Row>,
}

impl Pane {
    pub fn add_lines(&mut self, text: &str, tone: Tone) {
        for line in text.lines() {
            self.add(Message::Line(line.to_owned(), tone));
        }
    }

    pub fn add(&mut self, message: Message) {
        self.begin_answer();
        self.entries.push_back(Entry { message, width: None, rows: Vec::new() });
        let mut bytes: usize = self.entries.iter().map(|entry| entry.message.bytes()).sum();
        while self.entries.len() > MAX_MESSAGES || bytes > MAX_BYTES {
            bytes -= self.entries.pop_front().map_or(bytes, |oldest| oldest.message.bytes());
            self.start.message += 1;
        }
    }

    /// Keeps these lines for [`Pane::take_last_words`].
    pub fn keep_key(&mut self, lines: &str) {
        lines.clone_into(&mut self.key);
    }

    fn begin_answer(&mut self) {
        if mem::take(&mut self.is_answer_over) {
            self.answer = self.end();
        }
    }

    pub fn end_answer(&mut self) {
        self.is_answer_over = true;
    }

    /// Puts the answer that is being given at the top, so that a new game has a clean pane.
    pub fn turn_page(&mut self) {
        self.begin_answer();
        (self.game, self.scrolled) = (self.answer, None);
    }

    /// Empties the pane, and appends as text any key and the answer that is being given.
    pub fn take_last_words(&mut self, out: &mut String) {
        self.begin_answer();
        let Self { key, entries, start, answer, .. } = mem::take(self);
        out.push_str(&key);
        for Entry { message, .. } in entries.range(answer.message.saturating_sub(start.message)..) {
            if !matches!(message, Message::Line(_, Tone::Echo)) {
                // Writing to a `String` cannot fail.
                let _ = writeln!(out, "{message}");
            }
        }
    }

    /// Makes the pane follow new messages again. While it is scrolled, they do not move it.
    pub fn stop_scrolling(&mut self) {
        self.scrolled = None;
    }

    pub fn scroll_rows(&mut self, rows: isize) {
        self.scrolled = Some(self.scrolled.unwrap_or(0).saturating_add(rows));
    }

    /// A page keeps one row of the last, to read on from.
    pub fn scroll_pages(&mut self, pages: isize) {
        self.scroll_rows(pages * usize::from(self.height.max(2) - 1).cast_signed());
    }

    /// Lays the messages out in this size, and notes where that left the scrolling.
    pub fn excerpt(&mut self, width: u16, height: u16) -> Excerpt<'_> {
        (self.width, self.height) = (width, height);
        let lowest = self.up(self.end(), height.into()).max(self.game);
        let top = match self.scrolled {
            None => self.answer.max(self.start),
            Some(rows @ ..0) => self.up(self.top.max(self.start), rows.unsigned_abs()),
            Some(rows) => self.down(self.top.max(self.start), rows.unsigned_abs()),
        };
        self.top = top.min(lowest);
        if self.scrolled.is_some() {
            // At the bottom the pane follows new messages again.
            self.scrolled = (top < lowest).then_some(0);
            self.answer = if top < lowest { self.answer } else { self.end() };
        }

        let has_more_below = self.down(self.top, height.into()) < self.end();
        let entries = self.entries.range(self.top.message - self.start.message..);
        let rows = entries.flat_map(|entry| &entry.rows).skip(self.top.row).take(height.into());
        let rows: Vec<_> = rows.collect();
        let bytes_shown: usize = rows.iter().map(|row| row.label.len() + row.text.len()).sum();
        let work = mem::take(&mut self.bytes_wrapped) + bytes_shown;
        Excerpt { rows, has_more_above: self.top > self.start, has_more_below, work }
    }

    fn end(&self) -> RowIndex {
        RowIndex { message: self.start.message + self.entries.len(), row: 0 }
    }

    /// The place so many rows above `place`, or else the start.
    fn up(&mut self, mut place: RowIndex, mut rows: usize) -> RowIndex {
        while rows > place.row && place.message > self.start.message {
            rows -= place.row;
            place = RowIndex { message: place.message - 1, row: self.rows_in(place.message - 1) };
        }
        RowIndex { row: place.row.saturating_sub(rows), ..place }
    }

    /// The place so many rows below `place`, or else the end.
    fn down(&mut self, RowIndex { mut message, row }: RowIndex, rows: usize) -> RowIndex {
        let mut row = row + rows;
        while message < self.end().message {
            let Some(rest) = row.checked_sub(self.rows_in(message)) else {
                return RowIndex { message, row };
            };
            (message, row) = (message + 1, rest);
        }
        self.end()
    }

    fn rows_in(&mut self, message: usize) -> usize {
        let entry = &mut self.entries[message - self.start.message];
        if entry.width.replace(self.width) != Some(self.width) {
            entry.rows = entry.message.wrapped(self.width.into());
            self.bytes_wrapped += entry.message.bytes();
        }
        entry.rows.len()
    }
}
