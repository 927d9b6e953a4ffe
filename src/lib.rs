//! A two-player tic-tac-toe server that people reach with `nc`, telnet, ssh or a browser.
//!
//! [`serve`] runs it on a listener of yours, and a [`Rehearsal`] plays its dialogue
//! without one. Both are set up with a [`Config`].
//!
//! # A tour of the source
//!
//! All behaviour is in the *hub*, a state machine with no sockets, no clock and no wording.
//! Typed requests go in and typed events come out. To see the whole design, follow the
//! move `5` from one player's socket to the other's:
//!
//! 1. `main.rs` calls `cli/mod.rs`, and for `serve` that calls **`cli/serve.rs`**. It opens the
//!    ports, and `net/listener.rs` accepts clients on them.
//! 2. Each client gets a task: the `select!` loop in **`net/connection/mod.rs`**. It reads `5\n`,
//!    which `net/codec` turns into a line.
//! 3. **`net/shared.rs`** locks the hub. The session's `Dialect` (`protocol/dialect.rs`)
//!    parses the line into `Request::Answer(Answer::Digit(5))`, since a digit answers a prompt, for
//!    `Hub::handle_request` in **`hub/mod.rs`**.
//! 4. **`hub/handlers/mod.rs`** routes the request by the player's `Place`, here through
//!    `playing.rs` to their room. `Room::play` in **`hub/room/game.rs`** makes the move, and
//!    queues `Event::Moved` for both players and any watchers, in `hub/sessions`.
//! 5. `Hub::step` ends the step by having **`hub/status.rs`** queue a `Status` for each of them.
//! 6. Back in `net/shared.rs`, `SharedHub::update` takes the events with `Hub::poll_event`.
//!    Each session's dialect words its own into that session's
//!    **`net/outbox.rs`**. The words are in `protocol/text/sentences.rs`, and
//!    `protocol/text/mod.rs` decides whether the status needs drawing again.
//! 7. The outbox wakes the other player's task, whose loop from step 2 writes the text.
//!
//! For someone with the full screen, step 6 only updates their **`view`**, and in step 7 their
//! task has `screen` draw it.
//!
//! `docs/architecture.md` lists the modules and the rules that they keep, and
//! `hub/presence/mod.rs` follows a dropped player back to her seat.

// A few things are there only for the full screen, for SSH or for the web.
#![cfg_attr(
    not(all(feature = "screen", feature = "ssh", feature = "web")),
    allow(dead_code, unused_imports)
)]

// Each group uses only the ones above it.
mod game;
mod util;

mod protocol;

mod config;

mod ui;

mod hub;

mod store;

mod net;
mod rehearsal;

mod cli;

pub use cli::{FlagError, main};
pub use config::Config;
pub use net::serve;
pub use rehearsal::{Client, Rehearsal};
