//! The `export` command. The doc comments of its flags are the text of `--help`.

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use jiff::Timestamp;

use super::values::choice;
use super::{Failure, deadline, tell};
use crate::store::export::{self, Error, Format, Selection, Table};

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
    /// For marks: as they stood at this time, in RFC 3339 or as "2026-03-14 17:00" in this machine's zone
    #[arg(long, value_name = "TIME", value_parser = deadline::parse)]
    before: Option<Timestamp>,
    /// For marks: describe each student's best exam, in place of the latest
    #[arg(long)]
    best: bool,
}

pub fn run(flags: &ExportFlags) -> Result<(), Failure> {
    if flags.table != Table::Marks && (flags.before.is_some() || flags.best) {
        return Err(Failure::OnlyForMarks);
    }
    if matches!(flags.format, Format::Xlsx) && io::stdout().is_terminal() {
        return Err(Failure::WorkbookOnTerminal);
    }
    if let Some(before) = flags.before {
        tell(format_args!("These are the marks as they stood at {before}, in UTC."));
        if before > Timestamp::now() {
            tell(format_args!("That time is still to come, so the marks may yet change."));
        }
    }
    let selection = Selection { before: flags.before, is_best: flags.best };
    let warn = |doubt: &str| tell(format_args!("Warning: {doubt}"));
    match export::write(&flags.data, flags.table, selection, flags.format, io::stdout(), warn) {
        // The reader has seen enough, as with `| head`.
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
