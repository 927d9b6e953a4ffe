//! The codec turns the bytes that a client sends into lines, and gives outgoing text its CRLF line
//! ends.
//!
//! On the TCP port each byte goes through three parts in turn. `opening.rs` recognises a client
//! that speaks another protocol, `telnet.rs` takes out telnet's commands, and the [`LineEditor`]
//! collects what is left into a line. SSH and the web need only the last of those.

mod opening;
mod telnet;
#[cfg(test)]
mod tests;

use crate::hub::Disconnect;
use crate::protocol::{Input, LineEditor, TransportKind};
pub use opening::Opening;
use telnet::{END_OF_DISCARD, Telnet, TelnetEvent};

/// No person types a line this long by mistake, so it ends the connection.
pub const ENDLESS_LINE: usize = 64 * 1024;
/// So many bytes count as a line against the line rate.
pub const CHUNK_SIZE: u8 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Input(Input),
    /// Telnet's Ctrl-C, with the reply that the client must get before it shows any more text.
    Interrupt([u8; 3]),
    /// Telnet bytes to send back.
    Reply([u8; 3]),
    /// Counts as a line, and does nothing else. One comes every 64 bytes, so that input that
    /// never ends a line is rate-limited too.
    Chunk,
}

/// Decodes as if a byte at a time, so packet boundaries make no difference.
#[derive(Debug)]
pub struct Codec {
    opening: Opening,
    telnet: Telnet,
    /// Only TCP's clients may speak telnet. Any other transport has unwrapped the keystrokes already.
    transport: TransportKind,
    editor: LineEditor,
    /// Bytes since the last [`Frame::Chunk`].
    in_chunk: u8,
}

impl Codec {
    pub fn new(transport: TransportKind) -> Self {
        let opening =
            if transport == TransportKind::Tcp { Opening::Nothing } else { Opening::Passed };
        Self {
            opening,
            transport,
            telnet: Telnet::default(),
            editor: LineEditor::default(),
            in_chunk: 0,
        }
    }

    /// The line that is being typed.
    pub fn unfinished_line(&self) -> String {
        self.editor.text()
    }

    /// The next frame in `bytes`, if there is one, and how many of them were used.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<(usize, Option<Frame>), Disconnect> {
        for (index, &byte) in bytes.iter().enumerate() {
            if self.in_chunk == CHUNK_SIZE {
                self.in_chunk = 0;
                return Ok((index, Some(Frame::Chunk)));
            }
            self.in_chunk += 1;
            if let Some(frame) = self.push(byte)? {
                return Ok((index + 1, Some(frame)));
            }
        }
        Ok((bytes.len(), None))
    }

    /// Counts bytes that went to the full screen instead, so that they make chunks too.
    pub fn count_others(&mut self, bytes: usize) -> Option<Frame> {
        let in_chunk = self.in_chunk.saturating_add(bytes.try_into().unwrap_or(u8::MAX));
        self.in_chunk = in_chunk % CHUNK_SIZE;
        (in_chunk >= CHUNK_SIZE).then_some(Frame::Chunk)
    }

    /// At the end of input: the last line, if it had no line end.
    pub fn finish(&mut self) -> Result<Option<Frame>, Disconnect> {
        self.edit(LineEditor::finish)
    }

    pub fn opening(&self) -> Opening {
        self.opening
    }

    fn push(&mut self, byte: u8) -> Result<Option<Frame>, Disconnect> {
        if self.transport != TransportKind::Tcp {
            return self.edit(|editor| editor.push(byte));
        }
        if self.opening.is_foreign_byte(byte) {
            return Err(Disconnect::WrongProtocol);
        }
        match self.telnet.push(byte, &self.editor) {
            Some(TelnetEvent::Text(byte)) => return self.edit(|editor| editor.push(byte)),
            Some(TelnetEvent::Reply(reply)) => return Ok(Some(Frame::Reply(reply))),
            Some(TelnetEvent::Interrupt) => return Ok(Some(Frame::Interrupt(END_OF_DISCARD))),
            Some(TelnetEvent::EndOfFile) => return Ok(Some(Frame::Input(Input::Interrupt))),
            Some(TelnetEvent::AreYouThere) => return Ok(Some(Frame::Input(Input::AreYouThere))),
            Some(TelnetEvent::EraseCharacter) => self.editor.erase_character(),
            Some(TelnetEvent::EraseLine) => self.editor.erase_line(),
            None => {}
        }
        Ok(None)
    }

    fn edit(
        &mut self,
        step: impl FnOnce(&mut LineEditor) -> Option<Input>,
    ) -> Result<Option<Frame>, Disconnect> {
        match step(&mut self.editor) {
            Some(input) if input.text().is_some_and(|line| self.opening.is_foreign_line(line)) => {
                Err(Disconnect::WrongProtocol)
            }
            _ if self.editor.line_length() > ENDLESS_LINE => Err(Disconnect::EndlessLine),
            input => Ok(input.map(Frame::Input)),
        }
    }
}

/// Appends `text` with CRLF line ends. Nothing needs escaping for telnet, because UTF-8 never
/// holds the byte 0xff that starts its commands.
pub fn encode(text: &str, bytes: &mut Vec<u8>) {
    bytes.reserve(text.len());
    let (text, mut start) = (text.as_bytes(), 0);
    for end in memchr::memchr_iter(b'\n', text) {
        bytes.extend_from_slice(&text[start..end]);
        bytes.extend_from_slice(b"\r\n");
        start = end + 1;
    }
    bytes.extend_from_slice(&text[start..]);
}
