//! Who is held when their connection ends, for how long, and how they come back.
//!
//! A player with no session is *away*. To follow a drop and a resume:
//!
//! 1. The connection's task fails to read or write, and `net/connection/closing.rs` tells the hub.
//! 2. `Hub::disconnect` in `disconnect.rs` asks the table in `rule.rs` what is held. It closes the
//!    session but keeps the player. If the hold is a long one, `hold_limit.rs` must have room for it.
//! 3. Whenever something happens to her while she is away, `Hub::hold_or_forget` asks the table again.
//! 4. A new connection is a new guest, who types `resume CODE`. `Hub::take_over` in `resume.rs`
//!    moves the session from the guest to her, and the guest is forgotten.
//!
//! A restart is a drop of everyone at once. `restart.rs` says which rooms are saved for it.

mod disconnect;
mod hold_limit;
mod restart;
mod resume;
mod rule;

pub use hold_limit::LongHolds;
pub use rule::HoldKind;
