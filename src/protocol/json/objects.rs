//! The shape of each JSON object, but for the four in `moves`. Programs rely on every name here.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::game::{Board, ByMark, Ending, Game, Mark, Score, Square};
use crate::protocol::{Attendance, ExamReport, Name, PastGame, Ranked, Role, Standings};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Object<'a> {
    Error {
        code: &'static str,
        text: String,
    },
    Start {
        x: &'a str,
        o: &'a str,
        you: Option<char>,
        board: Cells,
    },
    End {
        winner: Option<char>,
        reason: &'static str,
        board: Cells,
    },
    Menu,
    Board {
        board: Cells,
    },
    Chat {
        from: &'a str,
        text: &'a str,
    },
    Rematch {
        from: &'a str,
    },
    ResumeCode {
        code: String,
    },
    Key {
        name: &'a str,
        key: String,
    },
    Top {
        rated: usize,
        rows: Vec<RatedRow<'a>>,
    },
    History {
        rows: Vec<PastRow<'a>>,
    },
    Games {
        online: usize,
        waiting: usize,
        rows: Vec<RunningRow<'a>>,
    },
    Standings {
        name: &'a str,
        over: bool,
        decided: usize,
        games: usize,
        rows: Vec<StandingRow<'a>>,
    },
    Exam {
        games: u64,
        won: u32,
        drawn: u32,
        lost: u32,
        positions: usize,
        mistakes: u32,
        shortest_loss: Option<Vec<u8>>,
        verdict: &'static str,
        varied: u32,
        worst_mistake: Option<Mistake>,
    },
    Bye {
        text: &'a str,
        /// Why a client was turned away before its greeting.
        #[serde(skip_serializing_if = "Option::is_none")]
        code: Option<&'static str>,
    },
}

/// Nine of `X`, `O` and `.`, square 1 first.
#[derive(Hash)]
pub struct Cells(Board);

#[derive(Serialize)]
pub struct Mistake {
    after: Vec<u8>,
    played: u8,
    better: Vec<u8>,
}

#[derive(Serialize)]
pub struct RatedRow<'a> {
    rank: u32,
    name: &'a str,
    rating: i32,
    won: u32,
    lost: u32,
    drawn: u32,
}

#[derive(Serialize)]
pub struct StandingRow<'a> {
    rank: u32,
    name: &'a str,
    points: i32,
    won: u32,
    lost: u32,
    drawn: u32,
    state: Attendance,
}

#[derive(Serialize)]
pub struct PastRow<'a> {
    x: &'a str,
    o: &'a str,
    winner: Option<char>,
    reason: &'static str,
    moves: String,
}

#[derive(Serialize)]
pub struct RunningRow<'a> {
    x: &'a str,
    o: &'a str,
}

impl<'a> Object<'a> {
    pub fn write(&self, out: &mut String) -> fmt::Result {
        out.push_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?);
        out.push('\n');
        Ok(())
    }

    pub fn start(role: Role, ByMark { x, o }: &'a ByMark<Name>, board: Board) -> Self {
        Self::Start {
            x: x.as_str(),
            o: o.as_str(),
            you: role.mark().map(Mark::letter),
            board: Cells(board),
        }
    }

    pub fn end(ending: Ending, board: Board) -> Self {
        Self::End {
            winner: ending.winner().map(Mark::letter),
            reason: ending.reason(),
            board: Cells(board),
        }
    }

    pub fn top(rated: usize, rows: &'a [Ranked]) -> Self {
        let row = |row: &'a Ranked| {
            let Ranked { rank, points: rating, score: Score { won, lost, drawn }, .. } = *row;
            RatedRow { rank, name: row.name.as_str(), rating, won, lost, drawn }
        };
        Self::Top { rated, rows: rows.iter().map(row).collect() }
    }

    pub fn standings(standings: &'a Standings) -> Self {
        let row = |&(ref row, state): &'a (Ranked, Attendance)| {
            let Ranked { rank, points, score: Score { won, lost, drawn }, .. } = *row;
            StandingRow { rank, name: row.name.as_str(), points, won, lost, drawn, state }
        };
        let Standings { decided, games, is_over: over, .. } = *standings;
        let (name, rows) = (standings.name.as_str(), standings.rows.iter().map(row).collect());
        Self::Standings { name, over, decided, games, rows }
    }

    pub fn history(games: &'a [PastGame]) -> Self {
        let row = |PastGame { names, game, ending }: &'a PastGame| PastRow {
            x: names.x.as_str(),
            o: names.o.as_str(),
            winner: ending.winner().map(Mark::letter),
            reason: ending.reason(),
            moves: game.to_string(),
        };
        Self::History { rows: games.iter().map(row).collect() }
    }

    pub fn games(online: usize, waiting: usize, running: &'a [ByMark<Name>]) -> Self {
        let row = |ByMark { x, o }: &'a ByMark<Name>| RunningRow { x: x.as_str(), o: o.as_str() };
        Self::Games { online, waiting, rows: running.iter().map(row).collect() }
    }

    pub fn exam(report: ExamReport) -> Self {
        let ExamReport { score, positions, mistakes, varied, grade, shortest_loss, .. } = report;
        let Score { won, drawn, lost } = score;
        let squares = |game: Game| game.moves().map(Square::number).collect();
        let shortest_loss = shortest_loss.map(|(_, game)| squares(game));
        let (games, verdict) = (score.games(), grade.into());
        let worst_mistake = report.worst_mistake.map(|worst| Mistake {
            after: squares(worst.after),
            played: worst.played.number(),
            better: worst.better.iter().map(Square::number).collect(),
        });
        Self::Exam {
            games,
            won,
            drawn,
            lost,
            positions,
            mistakes,
            shortest_loss,
            verdict,
            varied,
            worst_mistake,
        }
    }
}

impl From<Board> for Cells {
    fn from(board: Board) -> Self {
        Self(board)
    }
}

impl Cells {
    pub fn chars(&self) -> impl Iterator<Item = char> {
        Square::all().map(|square| self.0.mark_at(square).map_or('.', Mark::letter))
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cells = String::with_capacity(9);
        cells.extend(self.chars());
        serializer.serialize_str(&cells)
    }
}
