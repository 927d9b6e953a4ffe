//! `admin roster`. The doc comments of its flags are the text of `--help`.

mod table;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Parser;

use super::{Failure, tell};
use crate::net::admin;
use crate::protocol::Name;
use crate::protocol::admin::Order;
use crate::protocol::roster::{MARKS_COLUMNS, Roster, Row, heading_key};
use crate::protocol::text::counted;
use crate::{spreadsheet, system};
pub use table::Fault;
use table::Table;

#[derive(Debug, Parser)]
#[command(bin_name = "tictactoe admin --data <DIR> roster", about = None)]
pub struct RosterFlags {
    /// A table with a heading and a row for each student, saved as CSV
    file: PathBuf,
    /// The columns that names are made from [default: username or login, or else all with "name"]
    #[arg(long, value_name = "HEADING,...")]
    name_from: Option<String>,
    /// Register a new row even if an earlier roster's student has its name
    #[arg(long)]
    add: bool,
}

pub fn run(data: &Path, flags: &RosterFlags) -> Result<(), Failure> {
    if system::is_stdout_closed() {
        return Err(Failure::NowhereForKeys);
    }
    let mut bytes = Vec::new();
    File::open(&flags.file)
        .and_then(|file| file.take(table::MAX_BYTES as u64).read_to_end(&mut bytes))
        .map_err(|error| Failure::Unreadable(flags.file.clone(), error))?;
    let table = Table::parse(&bytes)?;
    let columns = name_columns(&table.headings, flags.name_from.as_deref())?;
    let used: Vec<_> = columns.iter().map(|&column| &table.headings[column]).collect();
    tell(format_args!("Names are made from {}.", table::quoted(&used)));

    let roster = roster_of(table, &columns, flags.add)?;
    let order =
        Order::ROSTER.to_owned() + &serde_json::to_string(&roster).map_err(io::Error::from)?;
    let keys = admin::ask(data, &order)?;
    if keys.lines().count() != roster.rows.len() {
        return Err(admin::Error::NoAnswer.into());
    }
    write_keys(&roster, &keys).map_err(|error| Failure::KeysLost(error.into()))?;
    for (line, row) in keys.lines().zip(&roster.rows) {
        if let (Some((name, _)), Some(wanted)) =
            (line.split_once(' '), Name::made_from(&row.words, ""))
            && name != wanted.as_str()
        {
            tell(format_args!("Line {}: {wanted} is taken, so this student is {name}.", row.line));
        }
    }
    let skipped = keys.lines().filter(|line| line.is_empty()).count();
    if skipped > 0 {
        let rows = counted(skipped, "row");
        tell(format_args!("Skipped {rows} that the class has already. Keys are not shown again."));
    }
    Ok(())
}

fn name_columns(headings: &[String], listed: Option<&str>) -> Result<Vec<usize>, Fault> {
    let keys: Vec<_> = headings.iter().map(|heading| heading_key(heading)).collect();
    let find = |wanted: &str| keys.iter().position(|key| *key == heading_key(wanted));
    let all = || table::quoted(headings);
    // The whole list is tried as one heading first, because a heading may hold a comma.
    if let Some(column) = listed.map_or_else(|| find("username").or_else(|| find("login")), find) {
        return Ok(vec![column]);
    }
    if let Some(listed) = listed {
        let column = |wanted| find(wanted).ok_or_else(|| Fault::NoSuchColumn(wanted.into(), all()));
        return listed.split(',').map(str::trim).map(column).collect();
    }
    let columns: Vec<_> = (0..keys.len()).filter(|&column| keys[column].contains("name")).collect();
    if columns.is_empty() { Err(Fault::NoNameColumn(all())) } else { Ok(columns) }
}

fn roster_of(table: Table, name_columns: &[usize], may_share_names: bool) -> Result<Roster, Fault> {
    let mut headings: Vec<String> = Vec::new();
    for heading in table.headings {
        let key = heading_key(&heading);
        let is_ours = key == "key" || MARKS_COLUMNS.contains(&key.as_str());
        let heading = if is_ours { format!("roster_{key}") } else { heading };
        if headings.iter().any(|earlier| heading_key(earlier) == heading_key(&heading)) {
            return Err(Fault::RepeatedHeading(table.heading_line, heading));
        }
        headings.push(heading);
    }
    let row = |(line, cells): (usize, Vec<String>)| {
        let words: Vec<_> = name_columns.iter().map(|&column| cells[column].as_str()).collect();
        Row { line, words: words.join(" "), cells }
    };
    Ok(Roster { headings, rows: table.rows.into_iter().map(row).collect(), may_share_names })
}

/// `keys` has a line for each row: a name and a key, or nothing if it was skipped.
fn write_keys(roster: &Roster, keys: &str) -> csv::Result<()> {
    let mut lines = csv::Writer::from_writer(Vec::new());
    let mut write = |own: (&str, &str), cells: &[String]| {
        let all = [own.0, own.1].into_iter().chain(cells.iter().map(String::as_str));
        lines.write_record(all.map(|cell| spreadsheet::as_text(cell).into_owned()))
    };
    write(("name", "key"), &roster.headings)?;
    for (line, row) in keys.lines().zip(&roster.rows) {
        line.split_once(' ').map(|own| write(own, &row.cells)).transpose()?;
    }
    lines.flush()?;
    let mut stdout = io::stdout();
    stdout.write_all(lines.get_ref())?;
    Ok(stdout.flush()?)
}
