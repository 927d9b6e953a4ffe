//! The `view` object. It is for the page, and no part of the protocol.

use std::collections::BTreeMap;
use std::time::Instant;

use serde::Serialize;

use crate::game::{Mark, Square};
use crate::protocol::{Ability, Name};
use crate::view::{self, Game, Headline, Offer, Page, View};

#[derive(Serialize)]
#[serde(tag = "type", rename = "view")]
pub struct Picture<'a> {
    scene: u64,
    name: Option<&'a str>,
    code: Option<String>,
    can_chat: bool,
    title: Option<String>,
    /// With neither this nor a game there are only the choices. The rows come as `standings`.
    has_standings: bool,
    game: Option<Table<'a>>,
    /// Every page that the choices lead to.
    offers: BTreeMap<Page, Offer>,
}

#[derive(Serialize)]
struct Table<'a> {
    squares: Vec<Cell>,
    sides: [Side<'a>; 2],
    headline: Headline,
    tally: Option<String>,
    seconds_left: Option<u64>,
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
    remark: Option<String>,
}

impl<'a> Picture<'a> {
    pub fn of(view: &'a View, now: Instant) -> Self {
        let (game, has_standings) = match view.picture(Page::Now) {
            view::Picture::Game(game) => (Some(Table::of(view, game, now)), false),
            view::Picture::Standings(_) => (None, true),
            view::Picture::Menu => (None, false),
        };
        Self {
            scene: view.scene(),
            name: view.own_name().map(Name::as_str),
            code: view.code().map(|code| code.to_string()),
            can_chat: view.can(Ability::Chat),
            title: view.title(Page::Now),
            has_standings,
            game,
            offers: offers(view),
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
            remark: view.remark(game, mark).map(|remark| remark.to_string()),
        };
        Self {
            squares: Square::all().map(cell).collect(),
            sides: Mark::BOTH.map(side),
            headline: game.headline(),
            tally: view.tally(Page::Now),
            seconds_left: view.seconds_left(now),
        }
    }
}

fn offers(view: &View) -> BTreeMap<Page, Offer> {
    let (mut offers, mut to_add) = (BTreeMap::new(), vec![Page::Now]);
    while let Some(page) = to_add.pop() {
        offers.entry(page).or_insert_with(|| {
            let offer = view.offer(page);
            to_add.extend(offer.choices.iter().filter_map(|choice| choice.opens));
            offer
        });
    }
    offers
}
