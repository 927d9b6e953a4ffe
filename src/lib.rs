//! A two-player tic-tac-toe server that people reach with `nc` or telnet.
//!
//! [`serve`] runs it on a listener of yours, and a [`Rehearsal`] plays its dialogue
//! without one. Both are set up with a [`Config`].

// Each layer uses only the ones above it in this list.
mod game;
mod rate;

mod computer;

mod protocol;

mod config;

mod hub;

mod local;
mod net;

mod cli;
mod rehearsal;

pub use cli::{FlagError, main};
pub use config::Config;
pub use net::serve;
pub use rehearsal::{Client, Rehearsal};
