//! The four objects that every move brings.
//!
//! They are written piece by piece, because serde looks through every key for something to escape.
//! With serde, a move in JSON takes a fifth more instructions.

use std::fmt::{self, Write};

use super::objects::Cells;
use crate::game::Move;
use crate::protocol::Turn;

pub const OK: &str = concat!(r#"{"type":"ok"}"#, "\n");

pub fn write_move(out: &mut String, Move { mark, square, board }: Move) {
    out.push_str(r#"{"type":"move","mark":""#);
    out.push(mark.letter());
    out.push_str(r#"","square":"#);
    out.push(square.digit());
    out.push_str(r#","board":""#);
    out.extend(Cells::from(board).chars());
    out.push_str("\"}\n");
}

pub fn write_turn(out: &mut String, Turn { id, mark, board, time_left }: Turn) -> fmt::Result {
    write!(out, r#"{{"type":"turn","id":{id},"you":""#)?;
    out.push(mark.letter());
    out.push_str(r#"","board":""#);
    out.extend(Cells::from(board).chars());
    match time_left.and_then(|time| u64::try_from(time.as_millis()).ok()) {
        Some(millis) => writeln!(out, r#"","ms_left":{millis}}}"#),
        None => writeln!(out, r#"","ms_left":null}}"#),
    }
}

pub fn write_info(out: &mut String, text: &str) -> fmt::Result {
    let text = serde_json::to_string(text).map_err(|_| fmt::Error)?;
    out.extend([r#"{"type":"info","text":"#, &text, "}\n"]);
    Ok(())
}
