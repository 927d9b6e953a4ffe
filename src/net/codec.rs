//! The wire format: telnet and line editing on the way in, CRLF on the way out.

#[cfg(test)]
mod tests;

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::opening::Opening;
use super::telnet::{Event, Telnet};
use crate::hub::Disconnect;
use crate::protocol::{Input, LineEditor};

/// A line longer than this is not a slip of the hand.
const ENDLESS_LINE: usize = 64 * 1024;
const BYTES_PER_TOLL: u8 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Input(Input),
    /// Telnet's Ctrl-C, which is owed a reply ahead of any text.
    TelnetInterrupt,
    /// Telnet bytes to send back.
    Reply([u8; 3]),
    /// Comes every 64 bytes, so that input that never ends a line is paced too.
    Toll,
}

/// Decodes a byte at a time, so packet boundaries make no difference.
#[derive(Debug, Default)]
pub struct Codec {
    opening: Opening,
    telnet: Telnet,
    editor: LineEditor,
    untolled: u8,
}

impl Codec {
    fn push(&mut self, byte: u8) -> Result<Option<Frame>, Disconnect> {
        if self.opening.is_foreign_byte(byte) {
            return Err(Disconnect::WrongProtocol);
        }
        match self.telnet.push(byte) {
            Some(Event::Text(byte)) => return self.edit(|editor| editor.push(byte)),
            Some(Event::Reply(reply)) => return Ok(Some(Frame::Reply(reply))),
            Some(Event::Interrupt) => return Ok(Some(Frame::TelnetInterrupt)),
            Some(Event::EndOfFile) => return Ok(Some(Frame::Input(Input::Interrupt))),
            Some(Event::EraseCharacter) => self.editor.erase_character(),
            Some(Event::EraseLine) => self.editor.erase_line(),
            None => {}
        }
        Ok(None)
    }

    fn edit(
        &mut self,
        step: impl FnOnce(&mut LineEditor) -> Option<Input>,
    ) -> Result<Option<Frame>, Disconnect> {
        match step(&mut self.editor) {
            Some(Input::Line(line) | Input::TooLong(line))
                if self.opening.is_foreign_line(&line) =>
            {
                Err(Disconnect::WrongProtocol)
            }
            _ if self.editor.line_length() > ENDLESS_LINE => Err(Disconnect::EndlessLine),
            input => Ok(input.map(Frame::Input)),
        }
    }
}

impl Decoder for Codec {
    type Item = Frame;
    type Error = Disconnect;

    fn decode(&mut self, bytes: &mut BytesMut) -> Result<Option<Frame>, Disconnect> {
        while self.untolled < BYTES_PER_TOLL {
            let Ok(byte) = bytes.try_get_u8() else {
                return Ok(None);
            };
            self.untolled += 1;
            if let Some(frame) = self.push(byte)? {
                return Ok(Some(frame));
            }
        }
        self.untolled = 0;
        Ok(Some(Frame::Toll))
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> Result<Option<Frame>, Disconnect> {
        match self.decode(bytes)? {
            None => self.edit(LineEditor::finish),
            frame => Ok(frame),
        }
    }
}

impl From<io::Error> for Disconnect {
    fn from(_: io::Error) -> Self {
        Self::Lost
    }
}

/// Appends `text` with CRLF line ends. UTF-8 never holds telnet's 0xff, so that is all.
pub fn encode(text: &str, bytes: &mut Vec<u8>) {
    bytes.reserve(2 * text.len());
    for piece in text.as_bytes().split_inclusive(|&byte| byte == b'\n') {
        bytes.extend_from_slice(piece);
        if let Some(end @ b'\n') = bytes.last_mut() {
            *end = b'\r';
            bytes.push(b'\n');
        }
    }
}
