//! The `export` command. The doc comments of its flags are the text of `--help`.

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::{env, panic, process};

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
    if matches!(flags.format, Format::Xlsx) {
        if io::stdout().is_terminal() {
            return Err(Failure::WorkbookOnTerminal);
        }
        explain_a_full_temporary_file();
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

/// `rust_xlsxwriter` panics if it cannot write its temporary file, as on a full disk, and offers
/// no other way to find out. This hook turns that panic into a plain error message.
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
