//! The `export` command. The doc comments of its flags are the text of `--help`.

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::{env, panic, process};

use clap::Args;

use super::Failure;
use super::values::choice;
use crate::store::export::{self, Error, Format, Table};

#[derive(Debug, Args)]
pub struct ExportFlags {
    /// The records to write
    #[arg(ignore_case = true, value_parser = choice::<Table>())]
    table: Table,
    /// Where the server keeps its records
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The form of the output; excel is CSV with a byte order mark, and xlsx a workbook
    #[arg(long, ignore_case = true, value_parser = choice::<Format>(), default_value_t = Format::Csv)]
    format: Format,
}

pub fn run(flags: &ExportFlags) -> Result<(), Failure> {
    if matches!(flags.format, Format::Xlsx) {
        if io::stdout().is_terminal() {
            return Err(Failure::WorkbookOnTerminal);
        }
        explain_a_full_temporary_file();
    }
    match export::write(&flags.data, flags.table, flags.format, io::stdout()) {
        // The reader has seen enough, as with `| head`.
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

/// `rust_xlsxwriter` unwraps each write to its temporary file, and takes no writer of ours in
/// that file's place. So its panic is the only news of a full disk, and is made a plain failure.
fn explain_a_full_temporary_file() {
    let report_a_bug = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match unwrapped_os_error(&panic.to_string()) {
        Some(error) => {
            Failure::TemporaryFile(env::temp_dir(), error).print();
            process::exit(1);
        }
        None => report_a_bug(panic),
    }));
}

fn unwrapped_os_error(panic: &str) -> Option<io::Error> {
    let (code, _) = panic.split_once("Os { code: ")?.1.split_once(',')?;
    code.parse().ok().map(io::Error::from_raw_os_error)
}
