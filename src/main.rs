//! This is the `tictactoe` program. All of its work is done by the library, starting in
//! `cli/mod.rs`.

use std::{panic, process};

fn main() -> process::ExitCode {
    // A panic could leave the hub half changed. A restart mends that; carrying on does not.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::abort();
    }));
    tictactoe::main()
}
