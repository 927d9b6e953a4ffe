//! The `export` command. The doc comments of its flags are the text of `--help`.

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;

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
    if matches!(flags.format, Format::Xlsx) && io::stdout().is_terminal() {
        return Err(Failure::WorkbookOnTerminal);
    }
    match export::write(&flags.data, flags.table, flags.format, io::stdout()) {
        // The reader has seen enough, as with `| head`.
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
