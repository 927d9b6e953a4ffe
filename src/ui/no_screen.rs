//! Stands in for `screen` in a build without that feature.
//!
//! The hub of such a build counts no session as a terminal, so the screen is never on.
#![allow(clippy::unused_self, clippy::unnecessary_wraps, reason = "the signatures are `screen`'s")]

use std::time::Instant;

use crate::protocol::{Dialect, Event, Program};

pub struct FullScreen;

impl FullScreen {
    pub fn new(_: Program, _: Instant) -> Self {
        Self
    }

    pub fn is_on(&self) -> bool {
        false
    }

    pub fn write(&mut self, event: &Event, dialect: &mut Dialect, _: Instant, out: &mut String) {
        dialect.write(event, out);
    }
}

#[cfg(feature = "ssh")]
impl FullScreen {
    pub fn read(&mut self, bytes: &[u8], _: Instant) -> usize {
        bytes.len()
    }

    pub fn next_input(&mut self) -> Option<crate::protocol::Input> {
        None
    }

    pub fn draw(&mut self, _: (u32, u32), _: Instant, _: &mut String) -> Option<Instant> {
        None
    }
}

pub mod local {
    use std::io::{self, ErrorKind, Write};

    use crate::protocol::Input;

    pub struct RawTerminal;

    impl RawTerminal {
        pub fn take() -> io::Result<Self> {
            Ok(Self)
        }

        pub fn read(&self, _: &mut super::FullScreen, _: &mut impl Write) -> io::Result<Input> {
            Err(ErrorKind::Unsupported.into())
        }
    }
}
