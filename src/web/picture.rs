//! The `view` object. It is for the page, and no part of the protocol.

use std::collections::BTreeMap;
use std::time::Instant;

use serde::Serialize;

use super::invitation::Invitation;
use crate::computer::ReviewedMove;
use crate::game::{Mark, Square, Squares};
use crate::protocol::text::reviewed;
use crate::protocol::{Ability, Name};
use crate::view::{self, Choice, Game, Headline, Offer, Page, Remark, Spot, View};

/// `page/types.d.ts` has the same shape.
#[derive(Serialize)]
#[serde(tag = "type", rename = "view")]
pub struct Picture<'a> {
    scene: u64,
    name: Option<&'a str>,
    standing: Standing,
    code: Option<String>,
    spot: Option<Spot>,
    /// The rows come as a `standings` object.
    has_standings: bool,
    game: Option<Table<'a>>,
    invitation: Option<&'a Invitation>,
    name_choice: Option<Choice>,
    /// There is someone to chat with for as long as there is someone to block.
    block_choice: Option<Choice>,
    /// Every page that the choices lead to.
    offers: BTreeMap<Page, Sheet>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Guest,
    Named,
    Registered,
}

#[derive(Serialize)]
struct Sheet {
    #[serde(flatten)]
    offer: Offer,
    keeps_picture: bool,
}

#[derive(Serialize)]
struct Table<'a> {
    squares: Vec<Cell>,
    /// The two ends of each.
    winning_lines: Vec<[u8; 2]>,
    sides: [Side<'a>; 2],
    headline: Headline,
    tally: Option<String>,
    seconds_left: Option<u64>,
    /// Whether the viewer plays in this game, rather than watching it.
    is_own: bool,
    review: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    square: u8,
    text: String,
    better: Vec<u8>,
}

#[derive(Serialize)]
struct Cell {
    mark: Option<char>,
    /// What to send, if it can be played now.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accent: Option<&'static str>,
}

#[derive(Serialize)]
struct Side<'a> {
    mark: char,
    name: &'a str,
    is_own: bool,
    is_mover: bool,
    is_away: bool,
    /// For a screen reader.
    remark: Option<String>,
}

impl<'a> Picture<'a> {
    pub fn of(view: &'a View, invitation: Option<&'a Invitation>, now: Instant) -> Self {
        let (game, has_standings) = match view.picture(Page::Now) {
            view::Picture::Game(game) => (Some(Table::of(view, game, now)), false),
            view::Picture::Standings(_) => (None, true),
            view::Picture::Menu => (None, false),
        };
        let standing = match view.own_name().and_then(Name::guest_number) {
            _ if view.is_registered() => Standing::Registered,
            Some(_) => Standing::Guest,
            None => Standing::Named,
        };
        let (name_choice, block_choice) = (view.name_choice(), view.block_choice());
        Self {
            scene: view.scene(),
            name: view.own_name().map(Name::as_str),
            standing,
            code: view.code().map(|code| code.to_string()),
            spot: view.spot(),
            has_standings,
            game,
            invitation,
            offers: offers(view, name_choice.iter().chain(&block_choice)),
            name_choice,
            block_choice,
        }
    }
}

impl<'a> Table<'a> {
    fn of(view: &'a View, game: &'a Game, now: Instant) -> Self {
        let cell = |square: Square| {
            let accents = [
                (game.board.winning_squares().contains(square), "winning"),
                (game.last_move.is_some_and(|last| last.square == square), "last"),
                (game.hint == Some(square), "hint"),
            ];
            Cell {
                mark: game.board.mark_at(square).map(Mark::letter),
                line: view.line_for_this_turn(square),
                accent: accents.into_iter().find_map(|(has, accent)| has.then_some(accent)),
            }
        };
        let side = |mark: Mark| Side {
            mark: mark.letter(),
            name: view.side(game, mark),
            is_own: game.role.mark() == Some(mark),
            is_mover: game.ending.is_none() && game.board.turn() == mark,
            is_away: view.remark(game, mark) == Some(Remark::CutOff),
            remark: view.remark(game, mark).map(|remark| remark.to_string()),
        };
        let is_won = |line: &&Squares| {
            line.iter().all(|square| game.board.winning_squares().contains(square))
        };
        let ends = |line: &Squares| Some([line.first()?, line.iter().last()?].map(Square::number));
        let step = |(number, played): (_, &ReviewedMove)| Step {
            square: played.square.number(),
            text: reviewed(number, *played),
            better: played
                .mistake
                .iter()
                .flat_map(|it| it.better.iter().map(Square::number))
                .collect(),
        };
        Self {
            squares: Square::all().map(cell).collect(),
            winning_lines: Squares::LINES.iter().filter(is_won).filter_map(ends).collect(),
            is_own: view.is_playing() || view.can(Ability::Chat),
            review: (1..).zip(view.review()).map(step).collect(),
            sides: Mark::BOTH.map(side),
            headline: game.headline(),
            tally: view.tally(Page::Now),
            seconds_left: view.seconds_left(now),
        }
    }
}

fn offers<'a>(view: &View, others: impl Iterator<Item = &'a Choice>) -> BTreeMap<Page, Sheet> {
    let mut to_add: Vec<_> = others.filter_map(|choice| choice.opens).chain([Page::Now]).collect();
    let mut offers = BTreeMap::new();
    while let Some(page) = to_add.pop() {
        offers.entry(page).or_insert_with(|| {
            let offer = view.offer(page);
            to_add.extend(offer.choices.iter().filter_map(|choice| choice.opens));
            Sheet { offer, keeps_picture: view.keeps_picture(page) }
        });
    }
    offers
}
