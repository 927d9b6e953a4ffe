//! The text in the store's columns, in the words that players know.
//!
//! Each `parse_*` undoes its neighbour, and gives `None` for what that could not have made.

use std::time::{Duration, SystemTime};

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};

use crate::game::{ByMark, Ending, Game, Mark, Outcome, Score, Square};
use crate::hub::CodeHash;
use crate::protocol::roster::RosterRow;
use crate::protocol::text::listed;
use crate::protocol::{Name, PastGame, Settings};

/// More than the longest name takes in any script.
const MAX_NAME_BYTES: usize = 512;
/// The last second of 9999.
const LAST_DATE: i64 = 253_402_300_799;
const NO_WINNER: &str = "-";
/// Enough for a line of history with names of ordinary length.
const HISTORY_LINE_BYTES: usize = 48;

pub fn time(time: SystemTime) -> i64 {
    milliseconds(time) / 1_000
}

pub fn milliseconds(time: SystemTime) -> i64 {
    let since_1970 = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    since_1970.as_millis().try_into().unwrap_or(i64::MAX)
}

impl ToSql for RosterRow {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let json = serde_json::to_string(self);
        Ok(json.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.into())
    }
}

impl FromSql for RosterRow {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map_err(|_| FromSqlError::InvalidType)
    }
}

/// A time that no calendar has becomes the nearest that can be printed.
pub fn parse_time(seconds: i64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.clamp(0, LAST_DATE).unsigned_abs())
}

/// Looser than [`Name::parse`], whose rules may tighten, but still one word that is safe to print.
pub fn parse_name(text: &str) -> Option<Name> {
    let is_allowed = |c: char| match c {
        '-' | '_' => true,
        _ if c.is_ascii() => c.is_ascii_alphanumeric(),
        _ => !c.is_control() && !c.is_whitespace(),
    };
    let is_sound = (1..=MAX_NAME_BYTES).contains(&text.len()) && text.chars().all(is_allowed);
    is_sound.then(|| Name::from_store(text))
}

pub fn mark(mark: Mark) -> &'static str {
    ByMark { x: "X", o: "O" }[mark]
}

pub fn parse_mark(text: &str) -> Option<Mark> {
    Mark::BOTH.into_iter().find(|&each| mark(each) == text)
}

pub fn parse_moves(text: &str) -> Option<Game> {
    replay(text.split_ascii_whitespace())
}

fn replay<'a>(squares: impl Iterator<Item = &'a str>) -> Option<Game> {
    let mut game = Game::default();
    for square in squares {
        game.play(Square::parse(square)?).ok()?;
    }
    Some(game)
}

/// `3 1 0` for won, lost and drawn, and so on for each further score.
pub fn scores<const N: usize>(scores: [Score; N]) -> String {
    scores.map(|Score { won, lost, drawn }| format!("{won} {lost} {drawn}")).join(" ")
}

pub fn parse_scores<const N: usize>(text: &str) -> Option<[Score; N]> {
    let mut words = text.split_ascii_whitespace();
    let mut count = || words.next()?.parse().ok();
    let mut scores = [Score::default(); N];
    for score in &mut scores {
        *score = Score { won: count()?, lost: count()?, drawn: count()? };
    }
    words.next().is_none().then_some(scores)
}

pub fn settings(Settings { level, first, style, color, chat, bell, screen }: Settings) -> String {
    let screen = screen.map(|screen| format!(" screen={screen}")).unwrap_or_default();
    format!(
        "level={level} first={first} style={style} color={color} chat={chat} bell={bell}{screen}"
    )
}

/// A missing setting takes its default and an unknown one is skipped, so that a release
/// can add one without a new format.
pub fn parse_settings(text: &str) -> Option<Settings> {
    let mut settings = Settings::default();
    for word in text.split_ascii_whitespace() {
        match word.split_once('=')? {
            ("level", value) => settings.level = value.parse().ok()?,
            ("first", value) => settings.first = value.parse().ok()?,
            ("style", value) => settings.style = value.parse().ok()?,
            ("color", value) => settings.color = value.parse().ok()?,
            ("chat", value) => settings.chat = value.parse().ok()?,
            ("bell", value) => settings.bell = value.parse().ok()?,
            ("screen", value) => settings.screen = Some(value.parse().ok()?),
            _ => {}
        }
    }
    Some(settings)
}

/// In hexadecimal, with spaces between.
pub fn codes(hashes: &[CodeHash]) -> String {
    listed(hashes.iter().map(|CodeHash(bits)| format!("{bits:016x}")), " ")
}

pub fn parse_codes(text: &str) -> Option<Vec<CodeHash>> {
    text.split_ascii_whitespace()
        .map(|word| u64::from_str_radix(word, 16).ok().map(CodeHash))
        .collect()
}

/// A line for each game, with X, O, the winner, the reason and the moves:
/// `ada grace X line 1 4 2 5 3`.
pub fn history(games: &[PastGame]) -> String {
    let mut text = String::with_capacity(games.len() * HISTORY_LINE_BYTES);
    for PastGame { names, game, ending } in games {
        let winner = ending.winner().map_or(NO_WINNER, mark);
        text.extend([names.x.as_str(), " ", names.o.as_str(), " ", winner, " ", ending.reason()]);
        for square in game.moves() {
            text.extend([' ', square.digit()]);
        }
        text.push('\n');
    }
    text
}

/// The `owner` is in every game, and all of them share the memory of that name.
pub fn parse_history(text: &str, owner: &Name) -> Option<Vec<PastGame>> {
    let shared = [owner.clone(), Name::erased()];
    let name = |word| {
        shared.iter().find(|name| name.as_str() == word).cloned().or_else(|| parse_name(word))
    };
    let mut games = Vec::with_capacity(text.lines().count());
    for line in text.lines() {
        let mut words = line.split_ascii_whitespace();
        let names = ByMark { x: name(words.next()?)?, o: name(words.next()?)? };
        let ending = parse_ending(words.next()?, words.next()?)?;
        games.push(PastGame { names, game: replay(words)?, ending });
    }
    Some(games)
}

/// The winner and the reason, as in a history.
pub fn ending(ending: Ending) -> String {
    format!("{} {}", ending.winner().map_or(NO_WINNER, mark), ending.reason())
}

pub fn parse_ending(winner: &str, reason: &str) -> Option<Ending> {
    let loser = || parse_mark(winner).map(Mark::other);
    Some(match reason {
        "draw" if winner == NO_WINNER => Ending::PlayedOut(Outcome::Draw),
        "line" => Ending::PlayedOut(Outcome::Won(parse_mark(winner)?)),
        "resigned" => Ending::Resigned(loser()?),
        "left" => Ending::Left(loser()?),
        "timeout" => Ending::OutOfTime(loser()?),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Switch;

    #[test]
    fn every_ending_is_read_as_it_was_written() {
        let text = "ada grace X line 1 4 2 5 3\n\
                    zoë ada - draw 1 2 3 5 4 6 8 7 9\n\
                    ada (erased) O resigned\n\
                    ada grace X left 5 1\n\
                    grace ada O timeout 5 1\n";
        assert_eq!(history(&parse_history(text, &Name::from_store("ada")).unwrap()), text);
    }

    #[test]
    fn every_setting_is_read_as_it_was_written() {
        let text = "level=perfect first=computer style=line color=on chat=off bell=on screen=off";
        assert_eq!(settings(parse_settings(text).unwrap()), text);
    }

    #[test]
    fn settings_may_be_missing_or_unknown() {
        let expected = Settings { bell: Switch::On, ..Settings::default() };
        assert_eq!(parse_settings("bell=on sound=loud"), Some(expected));
    }

    #[test]
    fn scores_are_won_lost_and_drawn() {
        let score = Score { won: 3, lost: 2, drawn: 1 };
        assert_eq!(scores([score, score.reversed()]), "3 2 1 2 3 1");
        assert_eq!(parse_scores("3 2 1"), Some([score]));
        assert_eq!(parse_scores::<1>("3 2 1 0"), None);
    }
}
