//! The English for exams and standings.

use std::fmt::{self, Write};

use super::records::write_row;
use super::width::{columns, split_at_column};
use crate::game::Score;
use crate::protocol::{Attendance, ExamReport, Name, Ranked, Standings};

/// With a heading, a row of one's own, who is missing and a prompt, this fills 24 lines.
const LINES: usize = 20;
const WIDTH: u32 = 79;
const COLUMN_WIDTH: u32 = WIDTH / 2;

pub fn write_exam(out: &mut String, report: ExamReport) -> fmt::Result {
    let (games, Score { won, drawn, lost }) = (report.score.games(), report.score);
    writeln!(out, "Exam: {games} games, {won} won, {drawn} drawn, {lost} lost.")?;
    writeln!(out, "Mistakes in {} of {} positions.", report.mistakes, report.positions)?;
    if let Some((mark, game)) = report.shortest_loss {
        writeln!(out, "Shortest loss, as {mark}: {game}. Type review to go over it.")?;
    }
    writeln!(out, "Verdict: {}.", report.grade)?;
    let positions = match report.varied {
        0 => return Ok(()),
        1 => "1 position".to_owned(),
        many => format!("{many} positions"),
    };
    writeln!(out, "It answered {positions} in more than one way, so exams may differ.")
}

pub fn write_standings(out: &mut String, standings: &Standings, own: &Name) -> fmt::Result {
    writeln!(out, "{}", progress(standings))?;
    write_rows(out, &standings.rows.iter().map(|(row, _)| row).collect::<Vec<_>>(), own)?;
    missing(&standings.rows, WIDTH).map_or(Ok(()), |line| writeln!(out, "{line}"))
}

/// The heading of the standings.
pub fn progress(Standings { name, decided, games, is_over, .. }: &Standings) -> String {
    if *is_over {
        format!("{name} is over.")
    } else {
        format!("{name}: {decided} of {games} games decided.")
    }
}

fn write_rows(out: &mut String, rows: &[&Ranked], own: &Name) -> fmt::Result {
    if rows.len() <= LINES {
        return rows.iter().try_for_each(|row| write_row(out, row));
    }

    let (best, rest) = rows.split_at(rows.len().min(2 * LINES));
    let (left, right) = best.split_at(best.len().div_ceil(2));
    for (line, row) in left.iter().copied().map(short_row).enumerate() {
        let gap = " ".repeat((COLUMN_WIDTH + 1).saturating_sub(columns(&row)) as usize);
        match right.get(line) {
            Some(other) => writeln!(out, "{row}{gap}{}", short_row(other))?,
            None => writeln!(out, "{row}")?,
        }
    }
    rest.iter()
        .filter(|row| row.name == *own)
        .try_for_each(|row| writeln!(out, "{}", short_row(row)))
}

/// `Out: ada, alan. Cut off: grace.`, on one line however many they are.
pub fn missing(rows: &[(Ranked, Attendance)], width: u32) -> Option<String> {
    let lists = [("Out", Attendance::Out), ("Cut off", Attendance::Away)].map(|(label, wanted)| {
        let those = rows.iter().filter(|&&(_, attendance)| attendance == wanted);
        (label, those.map(|(row, _)| row.name.as_str()).collect::<Vec<_>>())
    });
    let line = |most: usize| {
        let halves = lists.iter().filter(|(_, names)| !names.is_empty()).map(|(label, names)| {
            let (shown, rest) = names.split_at(most.min(names.len()));
            match (shown.join(", "), rest.len()) {
                (shown, 0) => format!("{label}: {shown}."),
                (shown, more) if shown.is_empty() => format!("{label}: {more}."),
                (shown, more) => format!("{label}: {shown} and {more} more."),
            }
        });
        halves.collect::<Vec<_>>().join(" ")
    };
    // Even names of one letter take three columns each.
    let most = lists.iter().map(|(_, names)| names.len()).max()?.min(width as usize / 3);
    (0..=most).rev().map(line).find(|line| columns(line) <= width).filter(|line| !line.is_empty())
}

/// `1. ada 14 (7w 0l 0d)`, with as much of the name as fits in a column.
fn short_row(Ranked { rank, name, points, score }: &Ranked) -> String {
    let Score { won, lost, drawn } = score;
    let (before, after) = (format!("{rank}. "), format!(" {points} ({won}w {lost}l {drawn}d)"));
    let room = COLUMN_WIDTH.saturating_sub(columns(&before) + columns(&after));
    format!("{before}{}{after}", split_at_column(name.as_str(), room).0)
}

#[test]
fn standings_of_any_size_fit_one_screen_and_show_your_own_row() {
    let row = |rank| {
        let name = Name::parse(&format!("{}{rank:03}", "好".repeat(13))).unwrap();
        Ranked { rank, name, points: 510, score: Score { won: 170, drawn: 170, lost: 170 } }
    };
    for (size, lines) in [(2, 3), (20, 21), (21, 12), (40, 21), (41, 22), (256, 22)] {
        let rows = (1..=size).map(|rank| (row(rank), Attendance::In)).collect();
        let standings = Standings { name: row(1).name, decided: 0, games: 0, is_over: true, rows };
        let mut text = String::new();
        write_standings(&mut text, &standings, &row(size).name).unwrap();
        assert_eq!(text.lines().count(), lines, "{text}");
        assert!(text.lines().all(|line| columns(line) <= 79), "{text}");
        assert!(text.contains(&format!("{size}. 好")), "{text}");
    }
}

#[test]
fn those_who_are_missing_take_one_line() {
    let line = |out: usize, away: usize, name: &str| {
        let name = Name::parse(name).unwrap();
        let row = Ranked { rank: 1, name, points: 0, score: Score::default() };
        let states = [vec![Attendance::Away; away], vec![Attendance::Out; out]].concat();
        let rows: Vec<_> = states.into_iter().map(|state| (row.clone(), state)).collect();
        missing(&rows, WIDTH).map(|line| line + "\n").unwrap_or_default()
    };
    assert_eq!(line(0, 0, "ada"), "");
    assert_eq!(line(2, 1, "ada"), "Out: ada, ada. Cut off: ada.\n");
    let many = format!("Cut off: {} and 195 more.\n", ["hamilton"; 5].join(", "));
    assert_eq!(line(0, 200, "hamilton"), many);
    assert_eq!(line(100, 156, &"好".repeat(16)), "Out: 100. Cut off: 156.\n");
}
