//! What a client says about its terminal.

use std::sync::atomic::{AtomicU32, Ordering};

/// For a client that gives its width as 0, as one with no real terminal does.
const USUAL_COLUMNS: u32 = 80;

/// The SSH task resizes it, and the connection's task draws in it.
pub struct Window {
    /// It understands no escape sequence.
    pub is_dumb: bool,
    columns: AtomicU32,
}

impl Window {
    pub fn new(term: &str, columns: u32) -> Self {
        Self { is_dumb: term == "dumb", columns: columns.into() }
    }

    pub fn resize(&self, columns: u32) {
        self.columns.store(columns, Ordering::Relaxed);
    }

    pub fn columns(&self) -> u32 {
        match self.columns.load(Ordering::Relaxed) {
            0 => USUAL_COLUMNS,
            columns => columns,
        }
    }
}
