//! The full screen at this process's own terminal, which is restored even after a panic,
//! SIGINT or SIGTERM.

use std::ffi::c_int;
use std::io::{self, IsTerminal, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::{execute, terminal};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use terminput::{Event, KeyCode, KeyModifiers};
use terminput_crossterm::to_terminput;

use super::{FullScreen, diff};
use crate::protocol::Input;
use crate::util::system;

/// The longest wait for a key. A signal or a closed terminal is noticed only between waits, and
/// macOS refuses a very long one.
const PATIENCE: Duration = Duration::from_millis(100);

/// While this lives, the terminal passes on every key and click, and echoes nothing.
pub struct RawTerminal(&'static Exits);

/// Keeps a signal or a panic from ending the program while the terminal is raw.
struct Exits {
    /// While this is set, a signal ends the program at once, as usual.
    is_terminal_as_found: Arc<AtomicBool>,
    /// The signal that is waiting for the terminal to be given back, or 0.
    caught: Arc<AtomicUsize>,
}

impl RawTerminal {
    pub fn take() -> io::Result<Self> {
        static EXITS: LazyLock<io::Result<Exits>> = LazyLock::new(Exits::guard);
        let taken = Self(EXITS.as_ref().map_err(io::Error::kind)?);
        taken.make_raw()?;
        Ok(taken)
    }

    /// Keeps `screen` drawn until the player has made a line.
    pub fn read(&self, screen: &mut FullScreen, output: &mut impl Write) -> io::Result<Input> {
        self.draw_until_input(screen, output).inspect_err(|_| give_back(diff::LEAVE))
    }

    fn draw_until_input(
        &self,
        screen: &mut FullScreen,
        output: &mut impl Write,
    ) -> io::Result<Input> {
        loop {
            if let Some(input) = screen.next_input() {
                return Ok(input);
            } else if !io::stdin().is_terminal() {
                return Err(io::Error::other("the terminal has gone"));
            } else if let Ok(signal @ 1..) = c_int::try_from(self.0.caught.load(SeqCst)) {
                give_back(diff::LEAVE);
                low_level::emulate_default_handler(signal)?;
            }

            let ((columns, rows), now) = (terminal::size()?, Instant::now());
            let mut frame = String::new();
            let due = screen.draw((columns.into(), rows.into()), now, &mut frame);
            output.write_all(frame.as_bytes())?;
            output.flush()?;
            if event::poll(due.map_or(PATIENCE, |due| PATIENCE.min(due - now)))? {
                match to_terminput(event::read()?) {
                    Ok(event) if is_ctrl_z(&event) => self.pause(screen)?,
                    Ok(event) => screen.handle(&event, Instant::now()),
                    Err(_) => {}
                }
            }
        }
    }

    /// Does what Ctrl-Z would at a terminal that is not raw, and returns after `fg`.
    fn pause(&self, screen: &mut FullScreen) -> io::Result<()> {
        give_back(diff::LEAVE);
        screen.diff = None;
        self.0.is_terminal_as_found.store(true, SeqCst);
        system::pause_job()?;
        self.make_raw()
    }

    fn make_raw(&self) -> io::Result<()> {
        self.0.is_terminal_as_found.store(false, SeqCst);
        terminal::enable_raw_mode()?;
        // A Windows console is asked for clicks by a call, and not by an escape sequence.
        execute!(io::stdout(), EnableMouseCapture)
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        give_back("");
        self.0.is_terminal_as_found.store(true, SeqCst);
    }
}

impl Exits {
    /// A handler cannot be taken away again, so this is done once.
    fn guard() -> io::Result<Self> {
        // The binary aborts on a panic, so nothing is dropped then.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if terminal::is_raw_mode_enabled().unwrap_or(false) {
                give_back(diff::LEAVE);
            }
            report(panic);
        }));
        let exits = Self { is_terminal_as_found: Arc::new(true.into()), caught: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&exits.is_terminal_as_found))?;
            flag::register_usize(
                signal,
                Arc::clone(&exits.caught),
                signal.unsigned_abs() as usize,
            )?;
        }
        Ok(exits)
    }
}

fn is_ctrl_z(event: &Event) -> bool {
    let key = event.as_key();
    key.is_some_and(|key| key.code == KeyCode::Char('z') && key.modifiers == KeyModifiers::CTRL)
}

/// Restores the terminal and writes `last`. Errors are ignored: they mean that it has gone.
fn give_back(last: &str) {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = terminal::disable_raw_mode();
    let _ = io::stdout().write_all(last.as_bytes()).and_then(|()| io::stdout().flush());
}
