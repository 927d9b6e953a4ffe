//! Compares a table with the class, and says what is to be done about each row.

use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::likeness::Spelling;
use super::{Correction, Student};
use crate::protocol::class_list::Fault;
use crate::protocol::roster::{Particulars, Roster, Row, heading_key, is_password};
use crate::protocol::{LoginKey, Name, NameKey, ResumeCode};

/// How many students a fault names.
const MOST_NAMED: usize = 3;

pub struct Plan {
    /// One for each row, after its line.
    pub(super) steps: Vec<(usize, Step)>,
    /// The cells and words that have the length of a key or a code. Only the hub knows if they work.
    pub(super) possible_secrets: Vec<(usize, String)>,
    pub(super) renews_keys: bool,
}

pub(super) enum Step {
    /// With the name that is wanted, which may be taken.
    Add(Name, Particulars),
    Change(Correction),
    Skip(Name),
    Refuse(Fault),
}

/// A row's cells that are not empty, by their headings' keys. Equal rows have equal ones, whatever
/// the order of their columns.
type Cells = BTreeMap<String, String>;

/// A student, as she is compared.
struct Known<'a> {
    student: &'a Student,
    cells: Cells,
    spelling: Spelling,
}

struct Comparison<'a> {
    roster: &'a Roster,
    /// The key of each of its headings.
    headings: Vec<String>,
    /// The columns that names are not made from, and that some student has.
    other_columns: Vec<usize>,
    by_row: HashMap<&'a Cells, &'a Known<'a>>,
    /// By their cell in the column of `--update-by`.
    by_id: HashMap<String, Vec<&'a Known<'a>>>,
    /// Every name in the class, with those of its students whom a new row may correct.
    by_name: BTreeMap<NameKey, Vec<&'a Name>>,
    /// Those students again, by the words of their names in any order.
    by_words: HashMap<String, Vec<&'a Known<'a>>>,
    /// And by their cells in `other_columns`.
    by_other_cells: HashMap<Vec<Option<&'a String>>, Vec<&'a Known<'a>>>,
}

impl Plan {
    pub fn new(roster: &Roster, class: &[Student]) -> Self {
        let mut class: Vec<_> = class.iter().map(Known::new).collect();
        class.sort_by_key(|known| known.student.name.as_str());
        let table: Vec<_> = roster
            .rows
            .iter()
            .map(|row| cells_of(roster.headings.iter().zip(&row.cells)))
            .collect();
        let comparison = Comparison::new(roster, &class, &table);

        let (mut lines_by_row, mut lines_by_id) = (HashMap::new(), HashMap::new());
        let steps = roster.rows.iter().zip(&table).map(|(row, cells)| {
            let id = comparison.id_in(cells);
            let step = if let Some(first) = lines_by_row.insert(cells, row.line) {
                Err(Fault::SameRow(first))
            } else if let Some(first) = id.and_then(|id| lines_by_id.insert(id, row.line)) {
                Err(Fault::SameId(first))
            } else {
                comparison.step_for(row, cells)
            };
            (row.line, step.unwrap_or_else(Step::Refuse))
        });
        let possible_secrets = roster.rows.iter().flat_map(possible_secrets).collect();
        Self { steps: steps.collect(), possible_secrets, renews_keys: roster.renews_keys }
    }
}

impl<'a> Comparison<'a> {
    fn new(roster: &'a Roster, class: &'a [Known<'a>], table: &[Cells]) -> Self {
        let headings: Vec<_> = roster.headings.iter().map(|it| heading_key(it)).collect();
        let in_use: HashSet<_> = class.iter().flat_map(|known| known.cells.keys()).collect();
        let is_other = |column: &usize| {
            !roster.name_columns.contains(column) && in_use.contains(&headings[*column])
        };
        let other_columns = (0..headings.len()).filter(is_other).collect();
        let (by_row, by_id, by_name, by_words, by_other_cells) = Default::default();
        let mut this = Self {
            roster,
            headings,
            other_columns,
            by_row,
            by_id,
            by_name,
            by_words,
            by_other_cells,
        };

        let table: HashSet<_> = table.iter().collect();
        for known in class {
            let (Student { name, row }, id) = (known.student, this.id_in(&known.cells));
            let may_be_corrected = id.is_none() && !table.contains(&known.cells);
            this.by_row.insert(&known.cells, known);
            if let Some(id) = id {
                this.by_id.entry(id).or_default().push(known);
            }
            // Her name may be numbered, so she is listed under the plain one too.
            let plain = Name::made_from(&row.words, "").filter(|plain| plain.key() != name.key());
            for own in plain.iter().chain([name]) {
                this.by_name.entry(own.key()).or_default().extend(may_be_corrected.then_some(name));
            }
            if may_be_corrected {
                this.by_words.entry(known.spelling.sorted_words()).or_default().push(known);
                let others = this.other_cells(&known.cells);
                this.by_other_cells.entry(others).or_default().push(known);
            }
        }
        this
    }

    fn step_for(&self, row: &Row, cells: &'a Cells) -> Result<Step, Fault> {
        let words = self.roster.words(row);
        let same = self.by_row.get(cells).copied();
        let known = match (self.roster.update_by, same) {
            (None, Some(known)) => return Ok(Step::Skip(known.student.name.clone())),
            (None, None) => None,
            (Some(_), _) => {
                let id = self.id_in(cells).ok_or(Fault::NoId)?;
                same.map_or_else(|| self.holder_of(&id, &words), |known| Ok(Some(known)))?
            }
        };
        let name = Name::made_from(&words, "").ok_or(Fault::NoLetters)?;
        let row_cells = self.roster.headings.iter().cloned().zip(row.cells.iter().cloned());
        let row = Particulars { words, cells: row_cells.collect() };
        if let Some(known) = known {
            return Ok(self.update(known, name, row, cells));
        } else if !self.roster.adds_namesakes {
            self.require_stranger(&name, &row.words, cells)?;
        }
        Ok(Step::Add(name, row))
    }

    /// The one student who has this cell and a name like this, or `None` if the cell is nobody's.
    fn holder_of(&self, id: &str, words: &str) -> Result<Option<&'a Known<'a>>, Fault> {
        let Some(holders) = self.by_id.get(id) else { return Ok(None) };
        let spelling = Spelling::of(words);
        let is_like = |known: &&Known| {
            spelling.is_like(&known.spelling)
                || spelling.is_like(&Spelling::of(&self.words_in(&known.cells)))
        };
        match holders.iter().copied().filter(is_like).take(MOST_NAMED).collect::<Vec<_>>()[..] {
            [known] => Ok(Some(known)),
            [] => Err(Fault::OtherName(names_of(holders.iter().copied()))),
            ref several => Err(Fault::FitsSeveral(names_of(several.iter().copied()))),
        }
    }

    fn update(&self, known: &Known, name: Name, mut row: Particulars, cells: &Cells) -> Step {
        let Student { name: old_name, row: old } = known.student;
        if self.was_named_by_other_columns(known, cells) {
            row.words.clone_from(&old.words);
        }
        let is_renamed =
            row.words != old.words && Name::made_from(&old.words, "").as_ref() != Some(&name);
        let has_password = old.cells.iter().any(|(heading, _)| is_password(heading));
        if known.cells == *cells && !is_renamed && !has_password {
            return Step::Skip(old_name.clone());
        }
        let new_name = is_renamed.then_some(name);
        Step::Change(Correction { student: old_name.clone(), new_name, row: row.into() })
    }

    /// Forgetting `--name-from` must not make public what the teacher had left out of the names.
    fn was_named_by_other_columns(&self, known: &Known, cells: &Cells) -> bool {
        let old: String = known.student.row.words.nfc().collect();
        let is_in_row =
            |word| cells.values().any(|cell| cell.split_whitespace().any(|it| it == word));
        !self.roster.has_name_from
            && old != self.words_in(&known.cells)
            && old.split_whitespace().all(is_in_row)
    }

    /// Refuses a new row that may be a known student's.
    fn require_stranger(&self, name: &Name, words: &str, cells: &'a Cells) -> Result<(), Fault> {
        let namesakes = self.by_name.get(&name.key());
        let mut students: Vec<_> =
            namesakes.into_iter().flatten().take(MOST_NAMED).map(|&name| name.clone()).collect();
        if students.is_empty() {
            let spelling = Spelling::of(words);
            let reordered = self.by_words.get(&spelling.sorted_words()).into_iter().flatten();
            let alike = self.by_other_cells.get(&self.other_cells(cells)).into_iter().flatten();
            let respelt = alike.filter(|known| spelling.is_near(&known.spelling));
            students = names_of(reordered.chain(respelt).copied());
            students.sort_by_key(Name::key);
            students.dedup();
        }
        match (self.roster.update_by, students.is_empty()) {
            (None, false) => Err(Fault::MayBeCorrected(students)),
            (Some(_), false) => Err(Fault::KnownWithoutId(students)),
            (None, true) if namesakes.is_some() => Err(Fault::Namesake(name.clone())),
            (_, true) => Ok(()),
        }
    }

    /// The cell in the column of `--update-by`. A spreadsheet may have dropped its leading zeros.
    fn id_in(&self, cells: &Cells) -> Option<String> {
        let cell = self.cell(cells, self.roster.update_by?)?;
        Some(cell.trim_start_matches('0').to_lowercase())
    }

    fn words_in(&self, cells: &Cells) -> String {
        let cell = |&column: &usize| self.cell(cells, column).map_or("", String::as_str);
        self.roster.name_columns.iter().map(cell).collect::<Vec<_>>().join(" ")
    }

    fn other_cells<'c>(&self, cells: &'c Cells) -> Vec<Option<&'c String>> {
        self.other_columns.iter().map(|&column| self.cell(cells, column)).collect()
    }

    fn cell<'c>(&self, cells: &'c Cells, column: usize) -> Option<&'c String> {
        cells.get(self.headings.get(column)?)
    }
}

impl<'a> Known<'a> {
    fn new(student: &'a Student) -> Self {
        let cells = cells_of(student.row.cells.iter().map(|(heading, cell)| (heading, cell)));
        Self { student, cells, spelling: Spelling::of(&student.row.words) }
    }
}

/// An older version may have stored a password, which no table now has.
fn cells_of<'a>(row: impl Iterator<Item = (&'a String, &'a String)>) -> Cells {
    let kept = row.filter(|(heading, cell)| !cell.is_empty() && !is_password(heading));
    kept.map(|(heading, cell)| (heading_key(heading), cell.nfc().collect())).collect()
}

fn names_of<'a>(students: impl Iterator<Item = &'a Known<'a>>) -> Vec<Name> {
    students.take(MOST_NAMED).map(|known| known.student.name.clone()).collect()
}

/// The file of keys that an earlier run wrote looks much like a roster.
fn possible_secrets(row: &Row) -> impl Iterator<Item = (usize, String)> {
    let texts = row.cells.iter().flat_map(|cell| cell.split_whitespace().chain([cell.as_str()]));
    let fits = |text: &&str| LoginKey::parse(text).is_some() || ResumeCode::parse(text).is_some();
    texts.filter(fits).map(|text| (row.line, text.into()))
}
