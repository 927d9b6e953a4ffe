//! A teacher's list of names, one a line, and what can be wrong with it.

use std::fmt;

use super::text::{counted, listed};
use super::{Name, Refusal};

pub const MAX_NAMES: usize = 1_000;
/// Enough of a line to know it by.
const SHOWN_CHARACTERS: usize = 40;
const SHOWN_FAULTS: usize = 20;

/// A name, and the number of its line from 1.
pub type Entry = (usize, Name);

/// Displays as a line for each of the first faults, the last with no full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faults(pub Vec<(usize, Fault)>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("this is not UTF-8; save the list as UTF-8")]
    NotText,
    #[error("{0:?} is not a name. {rule}", rule = Refusal::BadName.to_string().trim_end_matches('.'))]
    Invalid(String),
    #[error("{0} repeats line {1}, or looks like it")]
    Repeated(Name, usize),
    #[error("{0} is registered already, or looks like a name that is")]
    Registered(Name),
    #[error("{0} is banned, or looks like a name that is")]
    Banned(Name),
    #[error("{0} is one that the server gives out")]
    Reserved(Name),
    #[error("{0} is in use by someone who is on; have them quit, or kick them")]
    InUse(Name),
    #[error("this has a login key or a resume code in it, which must not be stored; take it out")]
    Secret,
    #[error("a list has at most {MAX_NAMES} names")]
    TooMany,
    #[error(
        "this looks like a table, or full names. To make names from those, give the file a heading and use: admin roster FILE"
    )]
    Table,
    #[error("this row is the same as line {0}; delete one, or add a column that tells them apart")]
    SameRow(usize),
    #[error(
        "the columns that names are made from have no letter or digit; fill them in, or delete the row"
    )]
    NoLetters,
    #[error("the class has a {0} already; if this is another student, give --add")]
    Namesake(Name),
    #[error(
        "this may be a corrected row of {}. If so, give --update-by and the heading of a column that tells students apart, which keeps their keys and marks. If this is another student, give --add",
        listed(.0, " or ")
    )]
    MayBeCorrected(Vec<Name>),
    #[error("the column of --update-by is empty here; fill it in")]
    NoId,
    #[error(
        "the column of --update-by has the same in line {0}; mend one, or choose another column"
    )]
    SameId(usize),
    #[error("this row fits {}; give --update-by a column that tells them apart, such as the first name", listed(.0, " and "))]
    FitsSeveral(Vec<Name>),
    #[error(
        "the cell of --update-by is that of {}, whose name is different. If this is a new student or a new class, register it by itself, without that flag. If it is the same student, change her name and her other cells in separate runs",
        listed(.0, " and ")
    )]
    OtherName(Vec<Name>),
    #[error(
        "this row would rename {0}, whose name is in line {1}. If the cells of --update-by have moved, choose another column"
    )]
    NameElsewhere(Name, usize),
    #[error(
        "this may be {}, whose row has nothing in the column of --update-by. If so, choose a column that it has. If this is another student, give --add",
        listed(.0, " or ")
    )]
    KnownWithoutId(Vec<Name>),
}

/// The names, and the faults that the text alone shows. Blank lines and outer spaces are skipped.
pub fn parse(text: &str) -> (Vec<Entry>, Faults) {
    let (mut names, mut faults) = (Vec::new(), Vec::new());
    let text = text.replace("\r\n", "\n");
    // Two files that were joined have a byte order mark in the middle.
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        if names.len() + faults.len() == MAX_NAMES {
            faults.push((number, Fault::TooMany));
            break;
        }
        match Name::parse(line) {
            Ok(name) => names.push((number, name)),
            Err(_) if line.contains(char::REPLACEMENT_CHARACTER) => {
                faults.push((number, Fault::NotText));
            }
            Err(_) => {
                faults
                    .push((number, Fault::Invalid(line.chars().take(SHOWN_CHARACTERS).collect())));
            }
        }
    }
    // If most lines have several words it is no list of names, and one fault says so.
    let is_row = |(_, fault): &(usize, Fault)| matches!(fault, Fault::Invalid(line) if line.contains([',', ';', '\t', ' ']));
    if 2 * faults.iter().filter(|fault| is_row(fault)).count() > names.len() + faults.len() {
        let first =
            faults.iter().find(|fault| is_row(fault)).map(|&(line, _)| (line, Fault::Table));
        return (Vec::new(), Faults(Vec::from_iter(first)));
    }
    (names, Faults(faults))
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, rest) = self.0.split_at(self.0.len().min(SHOWN_FAULTS));
        let mut lines: Vec<_> =
            shown.iter().map(|(line, fault)| format!("line {line}: {fault}")).collect();
        lines.extend(
            (!rest.is_empty())
                .then(|| format!("That is not all: {}", counted(rest.len(), "more fault"))),
        );
        f.write_str(&lines.join(".\n"))
    }
}
