//! The view alone, given events that are made by hand.

use super::*;
use crate::game::computer;
use crate::game::{Game as Moves, Mark};
use crate::protocol::{Event, Notice};

const YOUR_MOVE: Status = Status::YourMove(Mark::X);

fn names() -> ByMark<Name> {
    ByMark { x: 1, o: 2 }.map(Name::guest)
}

fn tell(view: &mut View, events: impl IntoIterator<Item = Event>) {
    events.into_iter().for_each(|event| view.follow(&event));
}

/// Ends a step, as the hub does.
fn settle(view: &mut View, status: Status, abilities: &[Ability]) {
    let (name, abilities) = (Some(names().x), abilities.into());
    let situation = Situation { name, abilities, ..Situation::default() };
    tell(view, [Event::Situation(Arc::new(situation)), Event::Status(status)]);
}

fn in_a_game(abilities: &[Ability]) -> View {
    let (mut view, role) =
        (View::new(Program::Server, Surface::Terminal), Role::AgainstPerson(Mark::X));
    tell(&mut view, [Event::GameEntered { role, names: names(), board: Board::default() }]);
    settle(&mut view, YOUR_MOVE, abilities);
    view
}

fn game_over(ending: Ending) -> Event {
    let (role, board) = (Role::AgainstPerson(Mark::X), Board::default());
    Event::GameOver { role, names: names(), ending, is_void: false, board }
}

fn standings() -> Event {
    let name = Name::parse("cup").unwrap();
    let standings = Standings { name, decided: 0, games: 2, is_over: false, rows: Vec::new() };
    Event::Standings { standings: Arc::new(standings), own: names().x, is_aside: false }
}

fn labels(view: &View, dialog: Dialog) -> Vec<String> {
    view.offer(dialog).choices.into_iter().map(|choice| choice.label.into_owned()).collect()
}

#[test]
fn a_choice_is_offered_only_while_the_hub_would_allow_it() {
    assert_eq!(labels(&in_a_game(&[]), Dialog::Now), ["Leave"]);
    assert_eq!(labels(&in_a_game(&[Ability::Resign]), Dialog::Now), ["Leave", "Resign"]);
    let solo = in_a_game(&[Ability::Hint, Ability::Undo, Ability::Rename]);
    assert_eq!(labels(&solo, Dialog::Now), ["Leave", "Hint", "Undo"]);
}

#[test]
fn a_finished_game_stays_until_the_player_moves_on() {
    let mut view = in_a_game(&[]);
    tell(&mut view, [game_over(Ending::Resigned(Mark::O))]);
    settle(&mut view, Status::Menu, &[Ability::Rematch, Ability::Review]);
    Arc::make_mut(&mut view.situation).challenger = Some(names().o);
    assert_eq!(view.game().unwrap().headline(), Headline::Result("You win".into()));
    assert_eq!(labels(&view, Dialog::Now), ["Accept", "Review", "Menu"]);
    assert!(matches!(view.picture(Dialog::Menu), Picture::Menu));

    settle(&mut view, Status::AwaitingStranger, &[]);
    assert!(view.game().is_none());
}

#[test]
fn a_move_ends_a_hint_but_not_the_scene() {
    let mut view = in_a_game(&[]);
    let (scene, hint) = (view.scene(), computer::hint(Board::default()).unwrap());
    tell(&mut view, [Notice::Hint(hint).into()]);
    assert_eq!(view.game().unwrap().hint, Some(hint.square));

    let made = Moves::default().play(hint.square).unwrap();
    tell(&mut view, [Event::Moved(Role::AgainstPerson(Mark::X), made)]);
    settle(&mut view, Status::AwaitingMove(names().o, Mark::O), &[]);
    assert_eq!((view.game().unwrap().hint, view.scene()), (None, scene));
}

#[test]
fn standings_take_the_picture_from_anything_but_the_player_s_own_game() {
    let mut view = in_a_game(&[]);
    tell(&mut view, [standings()]);
    assert!(matches!(view.picture(Dialog::Now), Picture::Game(_)));

    tell(&mut view, [game_over(Ending::Stopped), standings()]);
    for (status, are_shown) in [(Status::Pause, true), (Status::Pause, true), (Status::Menu, false)]
    {
        settle(&mut view, status, &[]);
        assert_eq!(matches!(view.picture(Dialog::Now), Picture::Standings(_)), are_shown);
    }
}

#[test]
fn words_that_are_no_command_are_chat_where_there_is_someone_to_hear() {
    let sent = |view: &View, line| view.interpret(line, Dialog::Now).lines.concat();
    let view = in_a_game(&[Ability::Chat]);
    for line in [
        "i have 2 mins",
        "start again?",
        "yes",
        ":)",
        "well-played",
        "good game mate",
        "name of the game",
    ] {
        assert_eq!(sent(&view, line), format!("say {line}"));
        assert_eq!(sent(&in_a_game(&[]), line), line);
    }
    for line in ["resign", "q", "55", "/dance", "say hi", "resume x", "name a!"] {
        assert_eq!(sent(&view, line), line);
    }
}

#[test]
fn the_answer_to_a_question_goes_after_its_command() {
    let view = in_a_game(&[Ability::Chat]);
    let answer = view.interpret("ada", Dialog::Name);
    assert_eq!((answer.lines, answer.opens), (vec!["name ada".into()], Some(Dialog::Now)));
    // This `q` is meant for the question, and must not leave the game.
    assert_eq!(view.interpret("q", Dialog::Name), view.back());
}
