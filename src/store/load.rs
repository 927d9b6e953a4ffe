//! Reads what the hub starts with. The hub trusts what it is given, so all is checked here.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, Row};

use super::Error;
use super::encoding::{
    parse_codes, parse_ending, parse_history, parse_mark, parse_moves, parse_name, parse_scores,
    parse_settings, parse_time,
};
use crate::game::{ByMark, Ending, Score};
use crate::hub::{Account, AccountId, CodeHash, KeyHash, Marks, Saved, SavedRoom, SavedSeat};
use crate::protocol::admin::{Ban, Target};
use crate::protocol::{Name, NameKey};
use crate::util::ip;

/// New guests are numbered on from the saved ones, so there must be numbers left.
const MAX_GUEST_NUMBER: u64 = u64::MAX / 2;

pub fn everything(db: &Connection, file: &Path) -> Result<Saved, Error> {
    let reader = Reader { db, file };
    let accounts = reader.accounts()?;
    let tallies = reader.tallies(&accounts.iter().map(|&(id, _)| id).collect())?;
    // These tables are not loaded, but a missing one should stop the start, not a later save.
    for (table, last) in [("games", "max(id)"), ("exams", "max(id)"), ("sittings", "max(player)")] {
        reader.rows(table, last, |_| Some(()))?;
    }
    let last = reader
        .rows("standings", "coalesce(max(id), 0)", |row| u64::try_from(row.value::<i64>()?).ok())?;
    let last_standing = last.first().copied().unwrap_or_default();
    Ok(Saved { accounts, tallies, rooms: reader.rooms()?, bans: reader.bans()?, last_standing })
}

struct Reader<'a> {
    db: &'a Connection,
    file: &'a Path,
}

impl Reader<'_> {
    fn accounts(&self) -> Result<Vec<(AccountId, Account)>, Error> {
        let (mut ssh_keys, mut marks) = (self.ssh_keys()?, self.marks()?);
        let (mut names, mut keys) = (BTreeSet::new(), HashSet::new());
        let columns = "id, name, key_hash, settings, rating, won, lost, drawn, history";
        self.rows("players", columns, |row| {
            let id = AccountId(row.value()?);
            let name = row.text(parse_name).filter(|name| name.guest_number().is_none());
            let name = name.filter(|name| names.insert(name.key()))?;
            let key = row.value().map(KeyHash).filter(|&key| keys.insert(key))?;
            let (settings, rating, score) = (row.text(parse_settings)?, row.value()?, row.score()?);
            let history = row.text(|text| parse_history(text, &name))?;
            let ssh_keys = ssh_keys.remove(&id).unwrap_or_default();
            let account = Account {
                name,
                key,
                ssh_keys,
                settings,
                rating,
                score,
                history,
                marks: marks.remove(&id),
            };
            Some((id, account))
        })
    }

    fn ssh_keys(&self) -> Result<HashMap<AccountId, Vec<KeyHash>>, Error> {
        let rows = self.rows("ssh_keys", "player, fingerprints", |row| {
            let (id, bytes) = (AccountId(row.value()?), row.value::<Vec<u8>>()?);
            let (keys, []) = bytes.as_chunks() else { return None };
            Some((id, keys.iter().copied().map(KeyHash).collect()))
        });
        Ok(rows?.into_iter().collect())
    }

    fn marks(&self) -> Result<HashMap<AccountId, Box<Marks>>, Error> {
        let columns = "player, exams, unfinished, sittings, roster";
        let rows = self.rows("marks", columns, |row| {
            let (id, finished, unfinished) = (AccountId(row.value()?), row.value()?, row.value()?);
            let (sittings, roster_row) = (row.value()?, row.value::<Option<_>>()?.map(Arc::new));
            Some((id, Box::new(Marks { finished, unfinished, sittings, roster_row })))
        });
        Ok(rows?.into_iter().collect())
    }

    /// The column `network` holds names too. No text is both a name and a network.
    fn bans(&self) -> Result<Vec<Ban>, Error> {
        let parse_target = |text: &str| {
            ip::parse(text).map(Target::Network).or_else(|| parse_name(text).map(Target::Name))
        };
        self.rows("bans", "id, network, until", |row| {
            let (_id, target) = (row.value::<i64>()?, row.text(parse_target)?);
            Some(Ban { target, until: parse_time(row.value()?) })
        })
    }

    fn tallies(&self, known: &HashSet<AccountId>) -> Result<Vec<([AccountId; 2], Score)>, Error> {
        self.rows("tallies", "first, second, won, lost, drawn", |row| {
            let mut player = || row.value().map(AccountId).filter(|id| known.contains(id));
            let first = player()?;
            let second = player().filter(|&second| first < second)?;
            Some(([first, second], row.score()?))
        })
    }

    fn rooms(&self) -> Result<Vec<SavedRoom>, Error> {
        let (mut names, mut seated) = (BTreeSet::new(), Seated::default());
        let columns = "id, name, ending, offer, moves, first, tally,
                       x, x_settings, x_codes, x_scores, x_hold,
                       o, o_settings, o_codes, o_scores, o_hold";
        self.rows("rooms", columns, |row| {
            let _id: i64 = row.value()?;
            let name =
                row.optional(|text| parse_name(text).filter(|name| names.insert(name.key())))?;
            // Only a named room goes on after a game, and only after one with a result.
            let ending = row.optional(|text| {
                let (winner, reason) = text.split_once(' ').filter(|_| name.is_some())?;
                parse_ending(winner, reason).filter(|ending| ending.outcome().is_some())
            })?;
            let offer = row.optional(|text| parse_mark(text).filter(|_| ending.is_some()))?;
            let game = row.text(parse_moves).filter(|game| match game.board().outcome() {
                Some(outcome) => ending == Some(Ending::PlayedOut(outcome)),
                None => !matches!(ending, Some(Ending::PlayedOut(_))),
            })?;
            let (first, [tally]) = (row.text(parse_mark)?, row.text(parse_scores)?);
            let seats = ByMark { x: seated.read(row)?, o: seated.read(row)? };
            Some(SavedRoom { name, game, ending, offer, first, tally, seats })
        })
    }

    /// Reads all of `table`. When `read` gives `None`, the column that it took last is to blame.
    fn rows<T>(
        &self,
        table: &str,
        columns: &str,
        mut read: impl FnMut(&mut Columns) -> Option<T>,
    ) -> Result<Vec<T>, Error> {
        let damaged = |what| Error::Damaged(self.file.to_owned(), what);
        let failed = |error: rusqlite::Error| match error.sqlite_error_code() {
            // The query is right for this format, so it is the file that lacks something.
            None | Some(ErrorCode::Unknown) => damaged(format!("{table} is missing or altered")),
            Some(_) => Error::from_sqlite(self.file, error),
        };
        let query = format!("SELECT {columns} FROM {table}");
        let mut statement = self.db.prepare(&query).map_err(failed)?;
        let mut rows = statement.query([]).map_err(failed)?;
        let mut values = Vec::new();
        while let Some(row) = rows.next().map_err(failed)? {
            let mut columns = Columns { row, taken: 0 };
            values.push(read(&mut columns).ok_or_else(|| damaged(columns.blame(table)))?);
        }
        Ok(values)
    }
}

/// What no two seats may share.
#[derive(Default)]
struct Seated {
    names: BTreeSet<NameKey>,
    codes: BTreeSet<CodeHash>,
}

impl Seated {
    fn read(&mut self, row: &mut Columns) -> Option<SavedSeat> {
        let name = row.text(parse_name).filter(|name| self.take_name(name))?;
        let settings = row.text(parse_settings)?;
        let codes = row.text(parse_codes);
        let codes = codes.filter(|codes| codes.iter().all(|&code| self.codes.insert(code)))?;
        let [score_by_mark, own_score] = row.text(parse_scores)?;
        let hold_kind = row.text(|text| text.parse().ok())?;
        Some(SavedSeat { name, settings, codes, score_by_mark, own_score, hold_kind })
    }

    fn take_name(&mut self, name: &Name) -> bool {
        match name.guest_number() {
            Some(number) if number > MAX_GUEST_NUMBER || *name != Name::guest(number) => false,
            _ => self.names.insert(name.key()),
        }
    }
}

/// Takes a row's columns from left to right. One of the wrong type or range is `None`.
struct Columns<'a> {
    row: &'a Row<'a>,
    taken: usize,
}

impl Columns<'_> {
    fn value<T: FromSql>(&mut self) -> Option<T> {
        self.taken += 1;
        self.row.get(self.taken - 1).ok()
    }

    fn text<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.taken += 1;
        parse(self.row.get_ref(self.taken - 1).ok()?.as_str().ok()?)
    }

    /// The outer `None` is for a value that is there, but is wrong.
    #[expect(clippy::option_option, reason = "the outer one is this reader's error")]
    fn optional<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<Option<T>> {
        self.value::<Option<String>>()?.map_or(Some(None), |text| parse(&text).map(Some))
    }

    fn score(&mut self) -> Option<Score> {
        Some(Score { won: self.value()?, lost: self.value()?, drawn: self.value()? })
    }

    /// Says where the damage is, but not the value, which may be a secret.
    fn blame(&self, table: &str) -> String {
        let name = |index| self.row.as_ref().column_name(index).unwrap_or_default();
        let (column, key) = (name(self.taken.saturating_sub(1)), name(0));
        let id: i64 = self.row.get(0).unwrap_or_default();
        format!("{table}.{column} is invalid or repeated where {key} = {id}")
    }
}
