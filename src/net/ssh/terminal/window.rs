//! What a client says about its terminal.

use parking_lot::Mutex;
use tokio::sync::Notify;

/// For a client that gives its width as 0, as one with no real terminal does.
const USUAL_COLUMNS: u32 = 80;

/// The SSH task resizes it, and the connection's task draws in it.
pub struct Window {
    /// Whether the terminal understands no escape sequences.
    pub is_dumb: bool,
    size: Mutex<(u32, u32)>,
    resized: Notify,
}

impl Window {
    pub fn new(term: &str, columns: u32, rows: u32) -> Self {
        Self { is_dumb: term == "dumb", size: Mutex::new((columns, rows)), resized: Notify::new() }
    }

    pub fn resize(&self, columns: u32, rows: u32) {
        *self.size.lock() = (columns, rows);
        self.resized.notify_one();
    }

    pub async fn resized(&self) {
        self.resized.notified().await;
    }

    /// The columns and the rows, as the client gave them.
    pub fn size(&self) -> (u32, u32) {
        *self.size.lock()
    }

    pub fn columns(&self) -> u32 {
        match self.size() {
            (0, _) => USUAL_COLUMNS,
            (columns, _) => columns,
        }
    }
}
