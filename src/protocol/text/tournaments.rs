//! The English for exams and standings.

use std::fmt::{self, Write};
use std::time::Duration;

use super::phrases::{Spelled, counted, listed};
use super::records::write_row;
use super::width::{columns, split_at_column};
use crate::game::Score;
use crate::protocol::{Attendance, ExamReport, Marked, Name, Ranked, Standings, WorstMistake};

/// How many of those whom a tournament waits for are named.
const MAX_AWAITED: usize = 8;
/// With a heading, a row of one's own, who is missing and a prompt, this fills 24 lines.
const LINES: usize = 20;
const WIDTH: u32 = 79;
const COLUMN_WIDTH: u32 = WIDTH / 2;

/// `advice` follows the shortest loss, and says how to go over it.
pub fn write_exam(out: &mut String, report: ExamReport, advice: &str) -> fmt::Result {
    let (games, Score { won, drawn, lost }) = (report.score.games(), report.score);
    writeln!(out, "Exam: {games} games, {won} won, {drawn} drawn, {lost} lost.")?;
    writeln!(out, "Mistakes in {} of {} positions.", report.mistakes, report.positions)?;
    if let Some((mark, game)) = report.shortest_loss {
        writeln!(out, "Shortest loss, as {mark}: {game}.{advice}")?;
    }
    writeln!(out, "Verdict: {}.", report.grade)?;
    if report.varied > 0 {
        let positions = counted(report.varied, "position");
        writeln!(out, "It answered {positions} in more than one way, so exams may differ.")?;
    }
    report.worst_mistake.map_or(Ok(()), |WorstMistake { after, played, better }| {
        let better = listed(better.iter(), ", ");
        writeln!(out, "Worst mistake: after {after} it played {played}; better: {better}.")
    })
}

pub fn write_marked(out: &mut String, marked: &Marked) -> fmt::Result {
    const NOBODY: &str = "This exam is in nobody's marks.";
    match marked {
        Marked::Student(name) => writeln!(out, "This exam is in {name}'s marks."),
        Marked::NotInClass(name) => writeln!(out, "{NOBODY} {name} is not in the class."),
        Marked::NotLoggedIn => writeln!(out, "{NOBODY} Log in first."),
    }
}

pub fn waits_for(name: &Name, absent: &[Name], at_most: Duration) -> String {
    let (named, others) = absent.split_at(absent.len().min(MAX_AWAITED));
    let others =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    let time = Spelled(crate::util::duration::rounded_up(at_most));
    format!("{name} waits up to {time} for {}{others}.", listed(named, ", "))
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
