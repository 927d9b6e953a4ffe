//! The parts of the `view` object. It is for the page, and no part of the protocol.
//!
//! `page/types.d.ts` has the same shapes.

use std::time::Instant;

use serde::Serialize;

use super::invitation::Invitation;
use crate::game::computer::ReviewedMove;
use crate::game::{Mark, Square, Squares};
use crate::protocol::json::Cells;
use crate::protocol::text::reviewed;
use crate::protocol::{Ability, Attendance, Name, Ranked, Standings};
use crate::ui::view::{
    Banner, Choice, Dialog, GameView, Headline, Permalink, Picture, Remark, View,
};

/// All that a move between two people can change. It is built after every one, so it is kept small.
#[derive(Hash, Serialize)]
pub struct Position {
    board: Cells,
    /// The id to send with a move, if one is due.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mover: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_left: Option<u64>,
    headline: String,
}

/// Everything else but the offers and the standings.
#[derive(Hash, Serialize)]
pub struct Frame<'a> {
    scene: u64,
    name: Option<&'a str>,
    account: AccountKind,
    code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    permalink: Option<Permalink>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejoin_line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caveat: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    invitation: Option<&'a Invitation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<GameJson<'a>>,
    banners: Vec<Banner>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name_choice: Option<Choice>,
    /// There is someone to chat with for as long as there is someone to block.
    #[serde(skip_serializing_if = "Option::is_none")]
    block_choice: Option<Choice>,
    /// Every dialog that can be opened from here.
    pub dialogs: Vec<Dialog>,
}

#[derive(Serialize)]
pub struct StandingsJson<'a> {
    name: &'a str,
    state: String,
    decided: usize,
    games: usize,
    rows: Vec<Row<'a>>,
}

#[derive(Hash, Serialize)]
#[serde(rename_all = "snake_case")]
enum AccountKind {
    Guest,
    Named,
    Registered,
}

#[derive(Hash, Serialize)]
struct GameJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    winning_lines: Vec<Vec<u8>>,
    /// The name of X and then of O, each with a few words about them.
    sides: [(&'a str, &'static str); 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    tally: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    review: Vec<Step>,
}

#[derive(Hash, Serialize)]
struct Step {
    square: u8,
    text: String,
    better: Vec<u8>,
}

#[derive(Serialize)]
struct Row<'a> {
    rank: u32,
    name: &'a str,
    record: String,
    points: Option<i32>,
    look: &'static str,
}

impl Position {
    pub fn of(view: &View, now: Instant) -> Option<Self> {
        let Picture::Game(game) = view.picture(Dialog::Now) else { return None };
        let (Headline::OwnMove(headline)
        | Headline::OthersMove(headline)
        | Headline::Result(headline)) = game.headline();
        Some(Self {
            board: game.board.into(),
            turn: view.turn_id(),
            mover: game.ending.is_none().then(|| game.board.turn().letter()),
            last: game.last_move.map(|last| last.square.number()),
            seconds_left: view.seconds_left(now),
            headline,
        })
    }
}

impl<'a> Frame<'a> {
    pub fn of(view: &'a View, invitation: Option<&'a Invitation>) -> Self {
        let account = match view.own_name().and_then(Name::guest_number) {
            _ if view.is_registered() => AccountKind::Registered,
            Some(_) => AccountKind::Guest,
            None => AccountKind::Named,
        };
        let (name_choice, block_choice) = (view.name_choice(), view.block_choice());
        let dialogs = name_choice.iter().chain(&block_choice).filter_map(|choice| choice.opens);
        let game = match view.picture(Dialog::Now) {
            Picture::Game(game) => Some(GameJson::of(view, game)),
            Picture::Standings(_) | Picture::Menu => None,
        };
        Self {
            scene: view.scene(),
            name: view.own_name().map(Name::as_str),
            account,
            code: view.code().map(|code| code.to_string()),
            permalink: view.permalink(),
            rejoin_line: view.rejoin_line(),
            loss: view.loss(),
            caveat: view.caveat().filter(|_| view.is_registered()),
            invitation,
            banners: view.banners(),
            dialogs: dialogs.chain([Dialog::Now]).collect(),
            game,
            name_choice,
            block_choice,
        }
    }
}

impl<'a> GameJson<'a> {
    fn of(view: &'a View, game: &'a GameView) -> Self {
        let side = |mark: Mark| {
            let words = match view.remark(game, mark) {
                Some(Remark::CutOff) => "cut off",
                _ if game.role.mark() == Some(mark) => "you",
                _ => game.level_name().unwrap_or_default(),
            };
            (view.side(game, mark), words)
        };
        let winning = game.board.winning_squares();
        let is_won = |line: &&Squares| line.iter().all(|square| winning.contains(square));
        let numbers = |squares: &Squares| squares.iter().map(Square::number).collect();
        let step = |(number, played): (_, &ReviewedMove)| Step {
            square: played.square.number(),
            text: reviewed(number, *played),
            better: played.mistake.map(|mistake| numbers(&mistake.better)).unwrap_or_default(),
        };
        Self {
            hint: game.hint.map(Square::number),
            winning_lines: Squares::LINES.iter().filter(is_won).map(numbers).collect(),
            sides: Mark::BOTH.map(side),
            tally: game.tally.as_ref().map(ToString::to_string),
            review: (1..).zip(view.review()).map(step).collect(),
        }
    }
}

impl<'a> StandingsJson<'a> {
    pub fn of(view: &'a View) -> Option<Self> {
        let &Standings { ref name, decided, games, is_over, ref rows } = &**view.standings()?;
        let state = match (is_over, decided) {
            (true, _) if decided == games => "Final standings".into(),
            (true, _) => format!("Stopped after {decided} of {games} games"),
            (false, 0) if view.can(Ability::Invite) => format!("{} entered", rows.len()),
            (false, _) => format!("{decided} of {games} games decided"),
        };
        // Early on half the table may share first place, which makes none of them a leader.
        let is_lead_shared = rows.get(1).is_some_and(|(second, _)| second.rank == 1);
        let has_leaders = decided > 0 && (decided == games || !is_lead_shared);
        let row = |(place, (Ranked { rank, name, points, score }, attendance)): (_, &'a (_, _))| {
            let (record, look) = match attendance {
                Attendance::Away => ("cut off".into(), "absent"),
                Attendance::Out => ("out".into(), "absent"),
                Attendance::In if decided == 0 => (String::new(), ""),
                Attendance::In => (format!("{}W {}D {}L", score.won, score.drawn, score.lost), ""),
            };
            Row {
                rank: if decided == 0 { place } else { *rank },
                name: name.as_str(),
                record,
                points: (decided > 0).then_some(*points),
                look: if has_leaders && *rank == 1 { "leader" } else { look },
            }
        };
        Some(Self {
            name: name.as_str(),
            state,
            decided,
            games,
            rows: (1..).zip(rows).map(row).collect(),
        })
    }
}
