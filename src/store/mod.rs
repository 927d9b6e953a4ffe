//! Keeps the records in one SQLite file.

#![allow(dead_code, reason = "nothing opens a store yet")]

mod directory;
mod error;
mod format;

pub use error::Error;
