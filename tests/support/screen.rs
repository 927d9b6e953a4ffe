//! A terminal emulator, to look at the full screen.

use std::num::NonZeroU16;

/// Each frame ends by showing the caret again.
pub const END_OF_FRAME: &str = "\x1b[?25h";

pub struct Emulator(vt100::Parser);

impl Emulator {
    pub fn new(columns: u16, rows: u16) -> Self {
        let [columns, rows] = [columns, rows].map(|size| NonZeroU16::new(size).unwrap());
        Self(vt100::Parser::new(rows, columns, 0))
    }

    pub fn receive(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.process(bytes.as_ref());
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.screen().contents().contains(text)
    }

    pub fn is_full_screen(&self) -> bool {
        self.0.screen().alternate_screen()
    }

    /// Takes frames from `client` until `text` shows.
    pub fn watch(&mut self, client: &mut super::Client, text: &str) {
        while !self.shows(text) {
            self.receive(client.until(END_OF_FRAME));
        }
    }

    /// The same for an SSH session. Returns how many bytes that took.
    #[cfg(feature = "ssh")]
    pub async fn watch_ssh(&mut self, session: &mut super::ssh::Session, text: &str) -> usize {
        let mut bytes = 0;
        while !self.shows(text) {
            let frame = session.until(END_OF_FRAME).await;
            self.receive(&frame);
            bytes += frame.len();
        }
        bytes
    }
}
