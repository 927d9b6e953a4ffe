//! The full screen at the program's own terminal, which it must give back however it ends.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::support::screen::Emulator;
use crate::support::{piped, pty};

const PROGRAM: &str = env!("CARGO_BIN_EXE_tictactoe");
/// Ends a program that hangs, and passes on the signals that it gets.
const BOUNDED: [&str; 4] = ["timeout", "--foreground", "--kill-after=1", "20"];
const MENU: &str = "Two at this keyboard";

/// A person at a terminal.
struct Terminal {
    screen: File,
    emulator: Emulator,
    first_modes: LocalModes,
    child: Child,
}

impl Terminal {
    /// Runs `command` in a session of its own, so that it cannot find the terminal that runs the
    /// tests. Only with `setsid`'s flag `--ctty` does a hangup or a job's signal reach it.
    fn run(setsid_flags: &[&str], command: &[&str]) -> Self {
        let (screen, terminal) = pty::open();
        let first_modes = tcgetattr(&screen).unwrap().local_modes;
        let child = piped("setsid")
            .args([setsid_flags, &BOUNDED, command].concat())
            .env("TERM", "xterm")
            .stdin(terminal.try_clone().unwrap())
            .stderr(terminal.try_clone().unwrap())
            .stdout(terminal)
            .spawn()
            .unwrap();
        Self { screen, emulator: Emulator::new(80, 24), first_modes, child }
    }

    fn press(&mut self, keys: &str, expected: &str) {
        self.screen.write_all(keys.as_bytes()).unwrap();
        while !self.emulator.shows(expected) {
            assert!(self.look(), "it ended before {expected:?}");
        }
    }

    /// Takes in some more output, unless the program has ended.
    fn look(&mut self) -> bool {
        let mut shown = [0; 4096];
        self.screen.read(&mut shown).map(|length| self.emulator.receive(&shown[..length])).is_ok()
    }

    fn is_as_found(&self) -> bool {
        !self.emulator.is_full_screen()
            && tcgetattr(&self.screen).unwrap().local_modes == self.first_modes
    }
}

#[test]
fn a_terminal_can_have_the_full_screen_and_gets_its_modes_back() {
    let mut terminal = Terminal::run(&[], &[PROGRAM]);
    for (keys, expected) in [
        ("", "Type screen on for a full-screen board."),
        ("screen on\n", MENU),
        ("\x1b[B\r14253", "X wins"),
        ("screen off\r", "Screen: off."),
        ("3\n", "X wins: 1"),
        ("screen on\n", "Play again"),
        ("\x03", "Bye."),
    ] {
        terminal.press(keys, expected);
    }
    assert!(terminal.child.wait().unwrap().success() && terminal.is_as_found());
}

#[test]
fn a_signal_ends_it_with_the_screen_on_or_off_again_and_the_terminal_is_given_back() {
    for signal in [Signal::TERM, Signal::INT] {
        for (keys, expected) in [("", MENU), ("screen off\r", "choice> ")] {
            let mut terminal = Terminal::run(&[], &[PROGRAM, "--screen", "on"]);
            terminal.press("", MENU);
            terminal.press(keys, expected);
            kill_process(Pid::from_child(&terminal.child), signal).unwrap();
            while terminal.look() {}
            assert_eq!(terminal.child.wait().unwrap().signal(), Some(signal.as_raw()));
            assert!(terminal.is_as_found());
        }
    }
}

#[test]
fn it_exits_when_its_terminal_goes_without_a_hangup() {
    let mut terminal = Terminal::run(&[], &[PROGRAM, "--screen", "on"]);
    terminal.press("", MENU);
    drop(terminal.screen);
    assert_eq!(terminal.child.wait().unwrap().code(), Some(1));
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let script = r#"set -m; "$0" --screen on; echo "$? paused"; read -r line; fg"#;
    let mut terminal = Terminal::run(&["--ctty"], &["bash", "-c", script, PROGRAM]);
    terminal.press("", MENU);
    terminal.press("\x1b[B\r5", "played 5");
    terminal.press("\x1a", "148 paused");
    assert!(terminal.is_as_found());
    terminal.press("\n", "played 5");
    terminal.press("1", "played 1");
    terminal.press("\x03", "Bye.");
    assert!(terminal.child.wait().unwrap().success() && terminal.is_as_found());
}
