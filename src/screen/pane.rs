//! The latest messages, wrapped to the pane's width, and how far they are scrolled.

use std::collections::VecDeque;
use std::fmt::Write;

use crate::protocol::text::width::columns;
use crate::protocol::text::{Quote, wrap};

/// The oldest message goes when either is passed.
const MAX_MESSAGES: usize = 200;
const MAX_BYTES: usize = 16 * 1024;

pub enum Message {
    Line(String, Tone),
    Quote(Quote),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// What the player typed.
    Echo,
    Strong,
    Alert,
}

/// One row of a message.
pub struct Row<'a> {
    /// Who said it, or nothing for the server.
    pub label: &'a str,
    pub text: &'a str,
    pub tone: Tone,
}

/// The rows that fit, and how many more there are on either side.
pub struct Page<'a> {
    pub rows: Vec<Row<'a>>,
    pub above: usize,
    pub below: usize,
}

#[derive(Default)]
pub struct Pane {
    entries: VecDeque<Entry>,
    /// How many of the last entries are the latest answer, which is shown from its start.
    answer: usize,
    is_answer_over: bool,
    /// How many of the last entries came since the game began. Earlier ones take scrolling.
    in_game: usize,
    /// A login key is never shown again, so no flood of chat may push it out.
    key: String,
    /// The first row to show, once the player has scrolled.
    scrolled_to: Option<usize>,
    /// The first row that was shown last time, and how many fit.
    shown: (usize, usize),
}

struct Entry {
    message: Message,
    /// The width that `label` and `rows` are for, or 0 before the first drawing.
    width: u16,
    label: String,
    rows: Vec<String>,
}

impl Pane {
    pub fn add_lines(&mut self, text: &str, tone: Tone) {
        for line in text.lines() {
            self.add(Message::Line(line.to_owned(), tone));
        }
    }

    pub fn add(&mut self, message: Message) {
        self.answer = if self.is_answer_over { 1 } else { self.answer + 1 };
        self.is_answer_over = false;
        self.in_game += 1;
        self.entries.push_back(Entry { message, width: 0, label: String::new(), rows: Vec::new() });
        let mut bytes: usize = self.entries.iter().map(Entry::bytes).sum();
        while self.entries.len() > MAX_MESSAGES || bytes > MAX_BYTES {
            bytes -= self.entries.pop_front().map_or(bytes, |oldest| oldest.bytes());
        }
    }

    /// Keeps these lines for [`Pane::take_last_words`].
    pub fn keep_key(&mut self, lines: &str) {
        lines.clone_into(&mut self.key);
    }

    pub fn end_answer(&mut self) {
        self.is_answer_over = true;
    }

    /// Puts the answer that is being given at the top, so that a new game has a clean pane.
    pub fn turn_page(&mut self) {
        self.answer = if self.is_answer_over { 0 } else { self.answer };
        (self.in_game, self.scrolled_to) = (self.answer, None);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Empties the pane, and appends as text any key and the answer that is being given.
    pub fn take_last_words(&mut self, out: &mut String) {
        out.push_str(&self.key);
        let unseen = if self.is_answer_over { 0 } else { self.answer };
        for entry in self.entries.iter().skip(self.entries.len().saturating_sub(unseen)) {
            // Writing to a `String` cannot fail.
            let _ = match &entry.message {
                Message::Line(_, Tone::Echo) => Ok(()),
                Message::Line(text, _) => writeln!(out, "{text}"),
                Message::Quote(quote) => writeln!(out, "{quote}"),
            };
        }
        self.clear();
    }

    /// Until this, what others say does not move a pane that the player has scrolled.
    pub fn stop_scrolling(&mut self) {
        self.scrolled_to = None;
    }

    pub fn scroll_rows(&mut self, rows: isize) {
        let top = self.scrolled_to.unwrap_or(self.shown.0);
        self.scrolled_to = Some(top.saturating_add_signed(rows));
    }

    /// A page keeps one row of the last, to read on from.
    pub fn scroll_pages(&mut self, pages: isize) {
        self.scroll_rows(pages * self.shown.1.saturating_sub(1).max(1).cast_signed());
    }

    pub fn page(&mut self, width: u16, height: u16) -> Page<'_> {
        for entry in self.entries.iter_mut().filter(|entry| entry.width != width) {
            entry.wrap(width);
        }
        let rows_in_last =
            |count| self.entries.iter().rev().take(count).map(|e| e.rows.len()).sum();
        let (all, height): (usize, usize) = (rows_in_last(usize::MAX), height.into());
        let lowest = all - rows_in_last(self.in_game).min(height);
        let top = self.scrolled_to.unwrap_or(all - rows_in_last(self.answer)).min(lowest);
        if self.scrolled_to.is_some() {
            // At the bottom the pane follows new messages again.
            self.scrolled_to = (top < lowest).then_some(top);
            self.answer = if top < lowest { self.answer } else { 0 };
        }
        self.shown = (top, height);

        let rows = self.entries.iter().flat_map(Entry::rows).skip(top).take(height).collect();
        Page { rows, above: top, below: all.saturating_sub(top + height) }
    }
}

impl Entry {
    fn bytes(&self) -> usize {
        match &self.message {
            Message::Line(text, _) => text.len(),
            Message::Quote(quote) => quote.bytes(),
        }
    }

    fn wrap(&mut self, width: u16) {
        self.width = width;
        (self.label, self.rows) = match &self.message {
            Message::Line(text, _) => (String::new(), wrap_line(text, width.into())),
            Message::Quote(quote) => quote.wrapped(width.into()),
        };
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let tone = if let Message::Line(_, tone) = self.message { tone } else { Tone::Plain };
        self.rows.iter().map(move |text| Row { label: &self.label, text, tone })
    }
}

/// What follows a colon is often a line to copy, so it stays on one row if it can.
fn wrap_line(text: &str, width: u32) -> Vec<String> {
    match text.rsplit_once(": ") {
        Some((start, end)) if columns(text) > width && columns(end) <= width => {
            [wrap(&format!("{start}:"), width), vec![end.to_owned()]].concat()
        }
        _ => wrap(text, width),
    }
}
