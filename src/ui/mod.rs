//! The two interfaces that show a picture instead of scrolling text.
//!
//! `view` works out what a player should see and can do. `screen` paints that on a terminal, and
//! `web` sends it to the page in a browser.

#[cfg_attr(not(feature = "screen"), path = "no_screen.rs")]
pub mod screen;
pub mod view;
#[cfg(feature = "web")]
pub mod web;
