//! Recognises the escape sequences that terminals send for special keys.

const BEL: u8 = 0x07;
const ESC: u8 = 0x1b;

/// Where the input stands in an escape sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Escape {
    #[default]
    Outside,
    /// After `ESC`.
    Opened,
    /// After `ESC [`, where the Linux console puts a second `[`.
    Bracket,
    /// Before the final letter of `ESC [ 1 ; 5 D` or `ESC O D`.
    Parameters,
    /// Before the last byte of `ESC ( B`.
    LastByte,
    /// In a terminal's report, such as `ESC ] ... BEL` or `ESC P ... ESC \`.
    Report,
}

impl Escape {
    /// Whether `byte` belongs to a sequence. A control character ends any sequence and
    /// keeps its meaning, so a stray Esc never swallows the Enter key.
    pub fn swallows(&mut self, byte: u8) -> bool {
        let (next, swallowed) = match (*self, byte) {
            (_, ESC) => (Self::Opened, true),
            (Self::Report, BEL) => (Self::Outside, true),
            (Self::Opened, b']' | b'P' | b'X' | b'^' | b'_')
            | (Self::Report, b' '..=b'~' | 0x80..) => (Self::Report, true),
            // Esc and then a digit is a slip of the hand before a move, not a key.
            (Self::Outside, _) | (Self::Opened, b'0'..=b'9') | (_, ..b' ' | 0x7f..) => {
                (Self::Outside, false)
            }
            (Self::Opened, b'[') => (Self::Bracket, true),
            (Self::Opened, b'O') => (Self::Parameters, true),
            (Self::Opened, b'#'..=b'+') | (Self::Bracket, b'[') => (Self::LastByte, true),
            // rxvt ends its shifted keys with `$`.
            (Self::Bracket | Self::Parameters, b' '..=b'?') if byte != b'$' => {
                (Self::Parameters, true)
            }
            _ => (Self::Outside, true),
        };
        *self = next;
        swallowed
    }
}
