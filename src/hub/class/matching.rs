//! Finds the student, if any, whom a row of a table is about.

use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::plan::Step;
use super::spelling::Spelling;
use super::{Correction, Student};
use crate::protocol::class_list::Fault;
use crate::protocol::roster::{Roster, RosterRow, Row, heading_key, is_password, name_words};
use crate::protocol::{Name, NameKey};

/// How many students a fault names.
const MOST_NAMED: usize = 3;

/// A row's cells that are not empty, by their headings' keys. Equal rows have equal ones, whatever
/// the order of their columns.
pub type Cells = BTreeMap<String, String>;

/// A student, as she is compared.
pub struct Known<'a> {
    student: &'a Student,
    cells: Cells,
    spelling: Spelling,
}

pub struct Matcher<'a> {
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
    /// The lines of the rows whose name is not that of anyone with their cell, by its sorted words.
    unexplained_names: HashMap<String, usize>,
    /// Some row is just as it was, so this is a class that has been given before.
    is_given_again: bool,
    /// Some row's cell is that of several students, as when two classes both count from 1.
    has_shared_ids: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(roster: &'a Roster, class: &'a [Known<'a>], table: &[Cells]) -> Self {
        let headings: Vec<_> = roster.headings.iter().map(|it| heading_key(it)).collect();
        let in_use: HashSet<_> = class.iter().flat_map(|known| known.cells.keys()).collect();
        let is_other = |column: &usize| {
            !roster.name_columns.contains(column) && in_use.contains(&headings[*column])
        };
        let other_columns = (0..headings.len()).filter(is_other).collect();
        let mut this = Self {
            roster,
            headings,
            other_columns,
            by_row: HashMap::new(),
            by_id: HashMap::new(),
            by_name: BTreeMap::new(),
            by_words: HashMap::new(),
            by_other_cells: HashMap::new(),
            unexplained_names: HashMap::new(),
            is_given_again: false,
            has_shared_ids: false,
        };
        this.index_class(class, &table.iter().collect());
        this.index_table(table);
        this
    }

    fn index_class(&mut self, class: &'a [Known<'a>], table: &HashSet<&Cells>) {
        for known in class {
            let (Student { name, row }, id) = (known.student, self.id_in(&known.cells));
            let may_be_corrected = id.is_none() && !table.contains(&known.cells);
            self.by_row.insert(&known.cells, known);
            if let Some(id) = id {
                self.by_id.entry(id).or_default().push(known);
            }
            // Her name may be numbered, so she is listed under the plain one too.
            let plain = Name::made_from(&row.words, "").filter(|plain| plain.key() != name.key());
            for own in plain.iter().chain([name]) {
                self.by_name.entry(own.key()).or_default().extend(may_be_corrected.then_some(name));
            }
            if may_be_corrected {
                self.by_words.entry(known.spelling.sorted_words()).or_default().push(known);
                let others = self.other_cells(&known.cells);
                self.by_other_cells.entry(others).or_default().push(known);
            }
        }
    }

    fn index_table(&mut self, table: &[Cells]) {
        for (row, cells) in self.roster.rows.iter().zip(table) {
            let words = Spelling::of(&self.roster.words(row)).sorted_words();
            let holders =
                self.id_in(cells).and_then(|id| self.by_id.get(&id)).map_or(&[][..], Vec::as_slice);
            let is_as_it_was = self.by_row.contains_key(cells);
            self.is_given_again |= is_as_it_was;
            self.has_shared_ids |= holders.len() > 1;
            if !is_as_it_was && holders.iter().all(|known| known.spelling.sorted_words() != words) {
                self.unexplained_names.insert(words, row.line);
            }
        }
    }

    pub fn step_for(&self, row: &Row, cells: &'a Cells) -> Result<Step, Fault> {
        let words = self.roster.words(row);
        let same = self.by_row.get(cells).copied();
        let known = match (self.roster.update_by, same) {
            (None, Some(known)) => return Ok(Step::Skip(known.student.name.clone())),
            (None, None) => None,
            (Some(_), _) => {
                let id = self.id_in(cells).ok_or(Fault::NoId)?;
                same.map_or_else(|| self.holder_of(&id, &words, cells), |known| Ok(Some(known)))?
            }
        };
        let name = Name::made_from(&words, "").ok_or(Fault::NoLetters)?;
        let row_cells = self.roster.headings.iter().cloned().zip(row.cells.iter().cloned());
        let row = RosterRow { words, cells: row_cells.collect() };
        if let Some(known) = known {
            return Ok(self.update(known, name, row, cells));
        } else if !self.roster.adds_namesakes {
            self.require_stranger(&name, &row.words, cells)?;
        }
        Ok(Step::Add(name, row))
    }

    /// The one student who has this cell and a name like this, or `None` if the cell is nobody's.
    fn holder_of(
        &self,
        id: &str,
        words: &str,
        cells: &Cells,
    ) -> Result<Option<&'a Known<'a>>, Fault> {
        let Some(holders) = self.by_id.get(id) else { return Ok(None) };
        let (spelling, first_name) = (Spelling::of(words), self.first_name(cells, words));
        // A newcomer to the smaller of two classes gets a number that the larger has.
        let may_be_newcomer = self.has_shared_ids && holders.len() == 1;
        let fits = |known: &&Known| {
            // Two students may have like names too, so the rest of the row has a say.
            let rest_fits = self.other_cells_agree(known, cells).unwrap_or(!may_be_newcomer);
            [&known.student.row.words, &self.words_in(&known.cells)].into_iter().any(|own_words| {
                let own = Spelling::of(own_words);
                let name_is_enough = self.first_name(&known.cells, own_words).is_near(&first_name)
                    && (!may_be_newcomer || spelling.is_near(&own));
                spelling.is_like(&own) && (rest_fits || name_is_enough)
            })
        };
        let known =
            match holders.iter().copied().filter(fits).take(MOST_NAMED).collect::<Vec<_>>()[..] {
                [known] => known,
                [] => return Err(Fault::OtherName(names_of(holders.iter().copied()))),
                ref several => return Err(Fault::FitsSeveral(names_of(several.iter().copied()))),
            };
        // Twins whose numbers have changed places each have a name like the other's.
        let own_words = known.spelling.sorted_words();
        match self
            .unexplained_names
            .get(&own_words)
            .filter(|_| own_words != spelling.sorted_words())
        {
            Some(&line) => Err(Fault::NameElsewhere(known.student.name.clone(), line)),
            None => Ok(Some(known)),
        }
    }

    /// Whether a row's cells are hers, apart from its name and that of `--update-by`. It is `None`
    /// if there is none that both have.
    fn other_cells_agree(&self, known: &Known, cells: &Cells) -> Option<bool> {
        let columns = self.other_columns.iter().filter(|&&it| Some(it) != self.roster.update_by);
        let agrees = |&column| Some(self.cell(cells, column)? == self.cell(&known.cells, column)?);
        columns.filter_map(agrees).reduce(|all, this| all && this)
    }

    fn update(&self, known: &Known, name: Name, mut row: RosterRow, cells: &Cells) -> Step {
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
            let alike =
                self.by_other_cells.get(&self.other_cells(cells)).map_or(&[][..], Vec::as_slice);
            // In a second class the same number and a word in common are a coincidence.
            let is_singled_out =
                self.is_given_again && alike.len() == 1 && !self.other_columns.is_empty();
            let respelt = alike.iter().filter(|known| {
                spelling.is_near(&known.spelling)
                    || (is_singled_out && spelling.is_like(&known.spelling))
            });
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
    pub fn id_in(&self, cells: &Cells) -> Option<String> {
        let cell = self.cell(cells, self.roster.update_by?)?;
        Some(cell.trim_start_matches('0').to_lowercase())
    }

    /// A row's first name, from its own column if there is one, or else from the whole name.
    fn first_name(&self, cells: &Cells, words: &str) -> Spelling {
        let cell = self.roster.first_name_column.and_then(|column| self.cell(cells, column));
        Spelling::of_first_name(cell.map_or(words, String::as_str))
    }

    fn words_in(&self, cells: &Cells) -> String {
        let cell = |&column: &usize| self.cell(cells, column).map_or("", String::as_str);
        name_words(self.roster.name_columns.iter().map(cell))
    }

    fn other_cells<'c>(&self, cells: &'c Cells) -> Vec<Option<&'c String>> {
        self.other_columns.iter().map(|&column| self.cell(cells, column)).collect()
    }

    fn cell<'c>(&self, cells: &'c Cells, column: usize) -> Option<&'c String> {
        cells.get(self.headings.get(column)?)
    }
}

impl<'a> Known<'a> {
    pub fn new(student: &'a Student) -> Self {
        let cells = cells_of(student.row.cells.iter().map(|(heading, cell)| (heading, cell)));
        Self { student, cells, spelling: Spelling::of(&student.row.words) }
    }
}

/// An older version may have stored a password, which no table now has.
pub fn cells_of<'a>(row: impl Iterator<Item = (&'a String, &'a String)>) -> Cells {
    let kept = row.filter(|(heading, cell)| !cell.is_empty() && !is_password(heading));
    kept.map(|(heading, cell)| (heading_key(heading), cell.nfc().collect())).collect()
}

fn names_of<'a>(students: impl Iterator<Item = &'a Known<'a>>) -> Vec<Name> {
    students.take(MOST_NAMED).map(|known| known.student.name.clone()).collect()
}
