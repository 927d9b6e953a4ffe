//! Separates telnet commands (RFC 854) from text, a byte at a time.
//!
//! The server offers no option and refuses every one, so `nc` never sees telnet bytes.
//! Telnet's IAC is also a letter in older encodings, such as `я` in CP1251, so the line
//! typed so far helps to decide which is meant.

use crate::protocol::LineEditor;

const EOF: u8 = 0xec;
const ABORT: u8 = 0xee;
const SE: u8 = 0xf0;
const BREAK: u8 = 0xf3;
const INTERRUPT: u8 = 0xf4;
const ARE_YOU_THERE: u8 = 0xf6;
const ERASE_CHARACTER: u8 = 0xf7;
const ERASE_LINE: u8 = 0xf8;
const SB: u8 = 0xfa;
const WILL: u8 = 0xfb;
const WONT: u8 = 0xfc;
const DO: u8 = 0xfd;
const DONT: u8 = 0xfe;
const IAC: u8 = 0xff;
const TIMING_MARK: u8 = 6;

/// After an interrupt, a client hides all output until it gets this.
pub const END_OF_DISCARD: [u8; 3] = [IAC, WONT, TIMING_MARK];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TelnetEvent {
    Text(u8),
    /// The refusal that the client is owed.
    Reply([u8; 3]),
    EraseCharacter,
    EraseLine,
    Interrupt,
    EndOfFile,
    AreYouThere,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Telnet {
    #[default]
    Text,
    /// After IAC.
    Command,
    /// After an IAC that was taken for a letter.
    Letter,
    /// After IAC and this verb.
    Option(u8),
    Subnegotiation,
    /// After IAC in a subnegotiation.
    SubnegotiationCommand,
}

impl Telnet {
    pub fn push(&mut self, byte: u8, line: &LineEditor) -> Option<TelnetEvent> {
        let (next, event) = match (*self, byte) {
            (Self::Text | Self::Letter, IAC) if line.is_garbled() => {
                (Self::Letter, Some(TelnetEvent::Text(IAC)))
            }
            (Self::Text | Self::Letter, IAC) => (Self::Command, None),
            // Ctrl-C must work whatever has been typed.
            (Self::Letter, INTERRUPT) => (Self::Text, Some(TelnetEvent::Interrupt)),
            (Self::Text | Self::Letter, _) => (Self::Text, Some(TelnetEvent::Text(byte))),
            // In the middle of a line these bytes are likelier to be letters of an older
            // encoding than commands.
            (Self::Command, EOF | IAC) if line.line_length() > 0 => {
                (Self::Text, Some(TelnetEvent::Text(IAC)))
            }
            (Self::Command, WILL | WONT | DO | DONT) => (Self::Option(byte), None),
            (Self::Command, SB) => (Self::Subnegotiation, None),
            (Self::Command, _) => (Self::Text, command(byte)),
            (Self::Option(WILL), _) => (Self::Text, Some(TelnetEvent::Reply([IAC, DONT, byte]))),
            (Self::Option(DO), _) => (Self::Text, Some(TelnetEvent::Reply([IAC, WONT, byte]))),
            // Answering a refusal could go back and forth for ever.
            (Self::Option(_), _) | (Self::SubnegotiationCommand, SE) => (Self::Text, None),
            (Self::Subnegotiation, IAC) => (Self::SubnegotiationCommand, None),
            (Self::Subnegotiation | Self::SubnegotiationCommand, _) => (Self::Subnegotiation, None),
        };
        *self = next;
        event
    }
}

fn command(byte: u8) -> Option<TelnetEvent> {
    match byte {
        INTERRUPT | BREAK | ABORT => Some(TelnetEvent::Interrupt),
        EOF => Some(TelnetEvent::EndOfFile),
        ARE_YOU_THERE => Some(TelnetEvent::AreYouThere),
        ERASE_CHARACTER => Some(TelnetEvent::EraseCharacter),
        ERASE_LINE => Some(TelnetEvent::EraseLine),
        _ => None,
    }
}
