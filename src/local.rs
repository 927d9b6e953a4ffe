//! Drives the hub for one player on standard input and output.

use std::io::{self, BufRead, Write};
use std::iter;
use std::time::Instant;

use crate::config::Config;
use crate::hub::{Disconnect, Hub};
use crate::protocol::{Command, Dialect, Event, Format, Input, LineEditor, Request};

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
    let mut hub = Hub::new(config, Instant::now());
    let session = hub.handle_connect(None, Instant::now());
    let mut lines = lines(input);
    loop {
        let (mut text, mut is_closed) = (String::new(), false);
        while let Some((_, event)) = hub.poll_event() {
            dialect.write(&event, &mut text);
            is_closed = matches!(event, Event::Closed(_));
        }
        output.write_all(text.as_bytes())?;
        output.flush()?;
        if is_closed {
            return Ok(());
        }

        match lines.next().transpose()? {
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
fn lines<'a>(input: impl BufRead + 'a) -> impl Iterator<Item = io::Result<Input>> {
    let mut editor = LineEditor::default();
    let bytes = iter::once(input).flat_map(as_utf8);
    let bytes_then_end = bytes.map(Some).chain([None]);
    bytes_then_end.filter_map(move |byte| match byte {
        Some(byte) => byte.map(|byte| editor.push(byte)).transpose(),
        None => editor.finish().map(Ok),
    })
}

/// Converts UTF-16, which Windows editors announce with a byte order mark.
fn as_utf8<'a>(mut input: impl BufRead + 'a) -> Box<dyn Iterator<Item = io::Result<u8>> + 'a> {
    let unit = match input.fill_buf() {
        Ok([]) => return Box::new(iter::empty()),
        Ok([0xff, 0xfe, ..]) => u16::from_le_bytes,
        Ok([0xfe, 0xff, ..]) => u16::from_be_bytes,
        _ => return Box::new(input.bytes()),
    };
    let units = iter::from_fn(move || {
        let mut pair = [0; 2];
        input.read_exact(&mut pair).ok().map(|()| unit(pair))
    });
    let characters = char::decode_utf16(units).flatten();
    Box::new(characters.flat_map(|c| c.to_string().into_bytes()).map(Ok))
}
