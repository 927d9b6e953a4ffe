//! Who may open what.

mod codes;

pub use codes::Codes;
