//! Recognises the escape sequences that terminals send for special keys (ECMA-48).

const BEL: u8 = 0x07;
const ESC: u8 = 0x1b;
/// In application mode, a keypad key is `ESC O` and its own character plus this.
const KEYPAD_OFFSET: u8 = 0x40;

/// Where the input stands in an escape sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Escape {
    #[default]
    Outside,
    /// After `ESC`.
    Opened,
    /// After `ESC O`.
    Keypad,
    /// After `ESC [`, where the Linux console puts a second `[`.
    Bracket,
    /// After `ESC [ 3`, where rxvt ends a shifted key with `$`.
    KeyNumber,
    /// Before the final letter of `ESC [ 1 ; 5 D` or `ESC [ ? 1 ; 2 $ y`.
    Parameters,
    /// Before the last byte of `ESC ( B` or `ESC $ ( B`.
    Intermediates,
    /// In a terminal's report, such as `ESC ] ... BEL` or `ESC P ... ESC \`.
    Report,
}

impl Escape {
    /// The key that `byte` stands for, or `None` if a sequence swallows it. A control
    /// character ends any sequence and keeps its meaning, so a stray Esc never swallows
    /// the Enter key.
    pub fn key(&mut self, byte: u8, at_line_start: bool) -> Option<u8> {
        let (next, key) = match (*self, byte) {
            (_, ESC) => (Self::Opened, None),
            (Self::Report, BEL) | (Self::KeyNumber, b'$') => (Self::Outside, None),
            (Self::Opened, b']' | b'P' | b'X' | b'^' | b'_')
            | (Self::Report, b' '..=b'~' | 0x80..) => (Self::Report, None),
            // Esc and then a digit is a slip of the hand before a move, not a key.
            (Self::Outside, _) | (Self::Opened, b'0'..=b'9') | (_, ..b' ' | 0x7f..) => {
                (Self::Outside, Some(byte))
            }
            (Self::Opened, b'[') => (Self::Bracket, None),
            (Self::Opened, b'O') => (Self::Keypad, None),
            // So is Esc before a command. Later in a line, this is a letter with Alt.
            (Self::Opened, b'a'..=b'z' | b'A'..=b'Z' | b'?' | b'/') if at_line_start => {
                (Self::Outside, Some(byte))
            }
            (Self::Keypad, b'j'..=b'y' | b'M') => (Self::Outside, Some(byte - KEYPAD_OFFSET)),
            (Self::Opened | Self::Intermediates, b' '..=b'/') | (Self::Bracket, b'[') => {
                (Self::Intermediates, None)
            }
            (Self::Bracket | Self::KeyNumber, b'0'..=b'9') => (Self::KeyNumber, None),
            (Self::Keypad | Self::Bracket | Self::KeyNumber | Self::Parameters, b' '..=b'?') => {
                (Self::Parameters, None)
            }
            _ => (Self::Outside, None),
        };
        *self = next;
        key
    }
}
