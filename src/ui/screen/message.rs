//! One message in the pane, and how it is wrapped to the pane's width.

use std::fmt;

use crate::protocol::text::help::Piece;
use crate::protocol::text::width::columns;
use crate::protocol::text::{Quote, wrap};

/// A narrower pane has no room for help's two columns.
const HELP_WIDTH: u32 = 78;
const INDENT: &str = "  ";

pub enum Message {
    Line(String, Tone),
    Quote(Quote),
    Help(Piece),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// What the player typed.
    Echo,
    Strong,
    Alert,
}

pub struct Row {
    /// Who said it, or nothing for the server.
    pub label: String,
    pub text: String,
    pub tone: Tone,
}

impl Message {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Line(text, _) | Self::Help(Piece::Prose(text)) => text.len(),
            Self::Help(Piece::Row(usage, summary)) => usage.len() + summary.len(),
            Self::Quote(quote) => quote.bytes(),
        }
    }

    pub fn wrapped(&self, width: u32) -> Vec<Row> {
        let (label, rows) = match self {
            Self::Line(text, _) => (String::new(), wrap_line(text, width)),
            Self::Quote(quote) => quote.wrapped(width),
            Self::Help(piece) => (String::new(), wrap_help(piece, width)),
        };
        let tone = if let Self::Line(_, tone) = *self { tone } else { Tone::Plain };
        rows.into_iter().map(|text| Row { label: label.clone(), text, tone }).collect()
    }
}

/// The message as it would be printed with the full screen off.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(text, _) => text.fmt(f),
            Self::Quote(quote) => quote.fmt(f),
            Self::Help(piece) => piece.fmt(f),
        }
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

fn wrap_help(piece: &Piece, width: u32) -> Vec<String> {
    match piece {
        Piece::Prose(text) => wrap(&text.split_whitespace().collect::<Vec<_>>().join(" "), width),
        Piece::Row(..) if width >= HELP_WIDTH => wrap(&piece.to_string(), width),
        Piece::Row(usage, summary) => {
            let mut rows =
                wrap(&format!("{usage}: {summary}"), width.saturating_sub(columns(INDENT)));
            rows.iter_mut().skip(1).for_each(|row| row.insert_str(0, INDENT));
            rows
        }
    }
}
