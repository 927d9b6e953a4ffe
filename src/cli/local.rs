//! Drives the hub for one player on standard input and output.

use std::io::{self, BufRead, Write};
use std::time::Instant;

use crate::config::Config;
use crate::hub::{Disconnect, Hub};
use crate::protocol::{Command, Dialect, Event, Format, Input, LineEditor, Request};
use crate::ui::screen::FullScreen;
use crate::ui::screen::local::RawTerminal;

/// The decoder never grows its output, so this must hold all that one more byte can complete.
const MAX_DECODED: usize = 16;

/// Who shows the lines that are typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Echo {
    Terminal,
    /// Input comes from a file or a pipe, and the output should read as if typed.
    Program,
}

/// Plays until the player quits or the input ends.
pub fn play(
    config: Config,
    echo: Echo,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut dialect = Dialect::new(config.program);
    let mut screen = FullScreen::new(config.program, Instant::now());
    let mut raw_terminal = None;
    let mut hub = Hub::new(config, Instant::now());
    let session = hub.handle_connect(None, Instant::now());
    let mut lines = lines(input);
    loop {
        let (mut text, mut is_closed) = (String::new(), false);
        while let Some((_, event)) = hub.poll_event() {
            screen.write(&event, &mut dialect, Instant::now(), &mut text);
            is_closed = matches!(event, Event::Closed(_));
        }
        if screen.is_on() != raw_terminal.is_some() {
            raw_terminal = screen.is_on().then(RawTerminal::take).transpose()?;
        }
        output.write_all(text.as_bytes())?;
        output.flush()?;
        if is_closed {
            return Ok(());
        }

        let typed = match &raw_terminal {
            Some(terminal) => Some(terminal.read(&mut screen, &mut output)?),
            None => lines.next().transpose()?,
        };
        match typed {
            Some(typed) => {
                let request = dialect.read(&typed);
                if let (Echo::Program, Format::Text, Some(text)) =
                    (echo, dialect.format(), typed.text())
                {
                    // The answer to `format json` starts by ending the line.
                    let is_switch =
                        request == Request::Command(Command::Format(Some(Format::Json)));
                    write!(output, "{text}{}", if is_switch { "" } else { "\n" })?;
                }
                hub.handle_request(session, request, Instant::now());
            }
            None => hub.handle_disconnect(session, Disconnect::EndOfInput, Instant::now()),
        }
    }
}

/// Reads nothing until asked, so that the first prompt comes before the first read.
fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<Input>> {
    let mut editor = LineEditor::default();
    let bytes_then_end = as_utf8(input).map(Some).chain([None]);
    bytes_then_end.filter_map(move |byte| match byte {
        Some(byte) => byte.map(|byte| editor.push(byte)).transpose(),
        None => editor.finish().map(Ok),
    })
}

/// Converts UTF-16 too, which Windows announces with a byte order mark. Bytes that are not text
/// are dropped. It takes one at a time, so a program can type a line and await the answer.
fn as_utf8(input: impl BufRead) -> impl Iterator<Item = io::Result<u8>> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    input.bytes().flat_map(move |byte| {
        let mut text = String::with_capacity(MAX_DECODED);
        let error = byte.map(|byte| decoder.decode_to_string(&[byte], &mut text, false)).err();
        text.retain(|c| c != char::REPLACEMENT_CHARACTER);
        text.into_bytes().into_iter().map(Ok).chain(error.map(Err))
    })
}
