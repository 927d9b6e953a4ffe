//! Small helpers that know nothing of the game.

pub mod duration;
pub mod ip;
pub mod rate;
pub mod spreadsheet;
pub mod system;
