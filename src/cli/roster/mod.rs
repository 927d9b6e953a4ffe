//! `admin roster`. The doc comments of its flags are the text of `--help`.

mod columns;
mod error;
mod lines;
mod table;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Parser;

use super::keys::KeyOutput;
use super::{Failure, tell};
use crate::net::admin;
use crate::protocol::Name;
use crate::protocol::admin::AdminCommand;
use crate::protocol::roster::{Effect, Roster, RowOutcome, kept_heading};
use crate::protocol::text::counted;
use crate::util::spreadsheet;
pub use error::TableError;
use table::RosterTable;

#[derive(Debug, Default, Parser)]
#[command(bin_name = "tictactoe admin --data <DIR> roster", about = None)]
pub struct RosterFlags {
    /// A table with a heading and a row for each student, saved as CSV
    file: PathBuf,
    /// Write the keys to this new file, in place of standard output
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// The columns that names are made from [default: the student's login, or else her name]
    #[arg(long, value_name = "HEADING,...")]
    name_from: Option<String>,
    /// Correct the students' rows and names, and tell them apart by this column
    #[arg(long, value_name = "HEADING")]
    update_by: Option<String>,
    /// Give every student in the table a new key, and keep their marks
    #[arg(long)]
    new_keys: bool,
    /// Register a new row even if it may be a known student's
    #[arg(long)]
    add: bool,
}

pub fn run(data: &Path, flags: &RosterFlags) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    File::open(&flags.file)
        .and_then(|file| file.take(table::MAX_BYTES as u64).read_to_end(&mut bytes))
        .map_err(|error| Failure::Unreadable(flags.file.clone(), error))?;
    let (roster, notes) = read(&bytes, flags)?;
    let command =
        Roster::PREFIX.to_owned() + &serde_json::to_string(&roster).map_err(io::Error::from)?;
    if command.len() >= AdminCommand::MAX_BYTES {
        return Err(TableError::TooLarge.into());
    }
    let output = KeyOutput::open(flags.keys.as_deref())?;
    for note in notes {
        tell(format_args!("{note}"));
    }

    let outcomes: Vec<RowOutcome> =
        serde_json::from_str(&admin::ask(data, &command)?).map_err(|_| admin::Error::NoAnswer)?;
    let keys = outcomes.iter().filter(|outcome| outcome.key.is_some()).count();
    if keys > 0 || !output.is_file() {
        let written = table_of_keys(&roster, &outcomes).and_then(|table| output.write(&table));
        written
            .map_err(|error| Failure::KeysLost(error, "give the table again with --new-keys"))?;
    }
    tell_outcomes(&roster, &outcomes);
    match &flags.keys {
        Some(file) if keys == 0 => {
            tell(format_args!("There are no new keys, so there is no {}.", file.display()));
        }
        Some(file) => tell(format_args!("Wrote {} to {}.", counted(keys, "key"), file.display())),
        None => {}
    }
    Ok(())
}

/// Reads the file as a roster, with notes for the teacher on how it was read.
fn read(bytes: &[u8], flags: &RosterFlags) -> Result<(Roster, Vec<String>), TableError> {
    let table = RosterTable::parse(bytes)?;
    let name_columns = match &flags.name_from {
        Some(list) => table.listed_columns(list)?,
        None => table.name_columns()?,
    };
    let update_by = flags.update_by.as_deref().map(|heading| table.column(heading)).transpose()?;
    let first_name_column = table.first_name_column();
    let RosterTable { headings, rows, mut notes } = table;
    let used: Vec<_> = name_columns.iter().map(|&column| &headings[column]).collect();
    notes.push(format!("Names are made from {}.", table::quoted(&used)));
    let roster = Roster {
        headings: headings.iter().map(|heading| kept_heading(heading)).collect(),
        rows,
        name_columns,
        has_name_from: flags.name_from.is_some(),
        first_name_column,
        update_by,
        adds_namesakes: flags.add,
        renews_keys: flags.new_keys,
    };
    Ok((roster, notes))
}

fn table_of_keys(roster: &Roster, outcomes: &[RowOutcome]) -> io::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut write = |own: [&str; 2], cells: &[String]| {
        let all = own.into_iter().chain(cells.iter().map(String::as_str));
        table.write_record(all.map(|cell| spreadsheet::as_text(cell).into_owned()))
    };
    write(["name", "key"], &roster.headings)?;
    for (RowOutcome { name, key, .. }, row) in outcomes.iter().zip(&roster.rows) {
        key.as_ref().map(|key| write([name, key], &row.cells)).transpose()?;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn tell_outcomes(roster: &Roster, outcomes: &[RowOutcome]) {
    let (mut added, mut changed, mut unchanged) = (0, 0, 0);
    for (RowOutcome { effect, name, .. }, row) in outcomes.iter().zip(&roster.rows) {
        let line = row.line;
        match effect {
            Effect::Added => {
                added += 1;
                let wanted = Name::made_from(&roster.words(row), "");
                if let Some(wanted) = wanted.filter(|wanted| wanted.as_str() != name) {
                    tell(format_args!(
                        "Line {line}: {wanted} is taken, so this student is {name}."
                    ));
                }
            }
            Effect::Changed { old_name } => {
                changed += 1;
                if old_name != name {
                    tell(format_args!("Line {line}: {old_name} is now {name}."));
                }
            }
            Effect::Unchanged => unchanged += 1,
        }
    }
    if roster.update_by.is_some() || roster.renews_keys {
        let added = counted(added, "student");
        tell(format_args!("Added {added}, changed {changed} and left {unchanged} as they were."));
    } else if unchanged > 0 {
        let rows = counted(unchanged, "row");
        tell(format_args!("Skipped {rows} that the class has already. Keys are not shown again."));
    }
}
