//! A two-player tic-tac-toe server that people reach with `nc`, telnet, ssh or a browser.
//!
//! [`serve`] runs it on a listener of yours, and a [`Rehearsal`] plays its dialogue
//! without one. Both are set up with a [`Config`].
//!
//! # A tour of the source
//!
//! All behaviour is in the *hub*, a state machine with no sockets, no clock and no wording.
//! Typed requests go in and typed events come out. A move takes this way through the modules:
//!
//! ```text
//! net -> protocol -> hub -> game
//! net <- protocol <- hub -> store
//! ```
//!
//! To see the whole design, follow the move `5` from one player's socket to the other's:
//!
//! 1. **`cli/serve.rs`** opens the ports, and `net/listener.rs` accepts clients on them.
//! 2. Each client gets a task, which runs the loop in **`net/connection/mod.rs`**. It reads the
//!    bytes `5\n`, and `net/codec` turns them into a line.
//! 3. **`net/shared.rs`** locks the hub. The session's `Dialect`, in `protocol/dialect.rs`, parses
//!    the line into `Request::Answer(Answer::Digit(5))`. That goes to `Hub::handle_request` in
//!    **`hub/mod.rs`**.
//! 4. **`hub/handlers/mod.rs`** sees that the player is seated in a room, and `handlers/room.rs`
//!    calls `Room::play` in **`hub/room/game.rs`**. That makes the move, and queues `Event::Moved`
//!    for both players and any watchers.
//! 5. When the handler is done, **`hub/status.rs`** queues a new `Status` for each of them.
//! 6. Back in `net/shared.rs`, each event is put into words by `protocol/text`, and left in its
//!    client's **`net/outbox.rs`**.
//! 7. The outbox wakes the other player's task, whose loop from step 2 writes the text.
//!
//! The full screen and the web page are in `ui`. For them, the events of step 6 update a *view*,
//! and the task draws that in step 7.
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
