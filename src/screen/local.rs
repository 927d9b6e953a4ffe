//! The full screen at this process's own terminal.

use std::io::{self, Write};
use std::panic;
use std::sync::Once;
use std::time::{Duration, Instant};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::{execute, terminal};
use terminput_crossterm::to_terminput;

use super::{FullScreen, painter};
use crate::protocol::Input;

/// While this lives, the terminal passes on every key and click, and echoes nothing.
pub struct RawTerminal(());

impl RawTerminal {
    pub fn take() -> io::Result<Self> {
        // The binary aborts on a panic, so nothing is dropped then.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if terminal::is_raw_mode_enabled().unwrap_or(false) {
                    give_back(painter::LEAVE);
                }
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        let taken = Self(());
        // A Windows console is asked for clicks by a call, and not by the painter's sequence.
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(taken)
    }

    /// Keeps `screen` drawn until the player has made a line.
    #[expect(clippy::unused_self, reason = "it is the proof that the terminal is raw")]
    pub fn read(&self, screen: &mut FullScreen, output: &mut impl Write) -> io::Result<Input> {
        Self::draw_until_input(screen, output).inspect_err(|_| give_back(painter::LEAVE))
    }

    fn draw_until_input(screen: &mut FullScreen, output: &mut impl Write) -> io::Result<Input> {
        loop {
            if let Some(input) = screen.next_input() {
                return Ok(input);
            }
            let ((columns, rows), now) = (terminal::size()?, Instant::now());
            let mut frame = String::new();
            let due = screen.draw((columns.into(), rows.into()), now, &mut frame);
            output.write_all(frame.as_bytes())?;
            output.flush()?;
            let patience = due.map_or(Duration::MAX, |due| due - now);
            if event::poll(patience)?
                && let Ok(event) = to_terminput(event::read()?)
            {
                screen.handle(&event, Instant::now());
            }
        }
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        give_back("");
    }
}

/// If this fails, the terminal has gone.
fn give_back(last: &str) {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = terminal::disable_raw_mode();
    let _ = io::stdout().write_all(last.as_bytes()).and_then(|()| io::stdout().flush());
}
