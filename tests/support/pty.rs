//! A pseudo-terminal, for programs that behave differently at a terminal than on a pipe.

use std::fs::File;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::{io, thread};

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use super::Client;

/// The side that a person would see and type at, and the side that a program has. It is 80x24.
pub fn open() -> (File, OwnedFd) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = openpt(flags).unwrap();
    unlockpt(&screen).unwrap();
    tcsetwinsize(&screen, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    let terminal = ioctl_tiocgptpeer(&screen, flags).unwrap();
    (screen.into(), terminal)
}

/// As `open`, but the person is a `Client`, who gives up on a program that shows nothing.
pub fn with_client() -> (Client, OwnedFd) {
    let (mut screen, terminal) = open();
    let mut keyboard = screen.try_clone().unwrap();
    let (person, mut eyes) = UnixStream::pair().unwrap();
    let mut hands = eyes.try_clone().unwrap();
    thread::spawn(move || io::copy(&mut hands, &mut keyboard));
    thread::spawn(move || {
        // A terminal ends with an error, where a pipe would end quietly.
        let _ = io::copy(&mut screen, &mut eyes);
        eyes.shutdown(Shutdown::Write)
    });
    (Client::new(person), terminal)
}
