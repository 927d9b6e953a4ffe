//! What each key and click does: it edits the input line, moves the focus, or makes a line.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use ratatui_core::layout::{Position, Rect};
use terminput::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
    ScrollDirection,
};
use tui_input::InputRequest;

use super::choices::{Action, Menu, choices};
use super::pane::{Message, Tone};
use super::view::View;
use crate::game::Square;
use crate::protocol::text::Quote;
use crate::protocol::{Command, Input, LineEditor, Program, Refusal, Request, Status, is_plain};

const SAY: &str = "say ";
const WHEEL_ROWS: isize = 3;
/// A second click this soon is the rest of a double click, and not meant for what is there now.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Controls {
    line: tui_input::Input,
    /// The player has been told that the line can take no more.
    is_line_full: bool,
    /// What a click does in each part of the last frame.
    targets: Vec<(Rect, Action)>,
    last_click: Option<(Position, Instant)>,
    wants_repaint: bool,
    for_the_hub: VecDeque<Input>,
}

impl Controls {
    pub fn line(&self) -> &tui_input::Input {
        &self.line
    }

    pub fn set_targets(&mut self, targets: Vec<(Rect, Action)>) {
        self.targets = targets;
    }

    pub fn take_wish_to_repaint(&mut self) -> bool {
        mem::take(&mut self.wants_repaint)
    }

    pub fn has_input(&self) -> bool {
        !self.for_the_hub.is_empty()
    }

    pub fn next_input(&mut self) -> Option<Input> {
        self.for_the_hub.pop_front()
    }

    /// Returns whether the screen may look different now.
    pub fn handle(&mut self, event: &Event, view: &mut View, now: Instant) -> bool {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(*key, view),
            Event::Paste(text) => text.chars().for_each(|c| self.insert(c, view)),
            Event::Mouse(MouseEvent { kind, column, row, .. }) => match kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    self.click(Position::new(*column, *row), view, now);
                }
                MouseEventKind::Scroll(ScrollDirection::Up) => view.pane.scroll_rows(-WHEEL_ROWS),
                MouseEventKind::Scroll(ScrollDirection::Down) => view.pane.scroll_rows(WHEEL_ROWS),
                _ => return false,
            },
            _ => return false,
        }
        if self.has_input() {
            view.pane.stop_scrolling();
        }
        true
    }

    fn click(&mut self, position: Position, view: &mut View, now: Instant) {
        let last = self.last_click.replace((position, now));
        if last.is_some_and(|(place, time)| place == position && now < time + DOUBLE_CLICK) {
            return;
        }
        if let Some((_, action)) = self.targets.iter().find(|(area, _)| area.contains(position)) {
            self.act(action.clone(), view);
        }
    }

    fn press(&mut self, key: KeyEvent, view: &mut View) {
        let was_selecting = mem::take(&mut view.is_selecting);
        let is_typing = !self.line.value().is_empty();
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let has = |modifier| key.modifiers.contains(modifier);
        let (is_ctrl, is_alt) = (has(KeyModifiers::CTRL), has(KeyModifiers::ALT));
        let edit = match key.code {
            // Many terminals copy with Ctrl-C, and send it if nothing was selected after all.
            KeyCode::Char('c') if is_ctrl && was_selecting => return,
            KeyCode::Char(letter) if is_ctrl && !is_alt => return self.press_ctrl(letter, view),
            KeyCode::Char(_) if is_alt && !is_ctrl => return,
            KeyCode::Char(c) if is_typing => return self.insert(c, view),
            KeyCode::Char(c) => return self.press_first(c, view),
            KeyCode::Enter => return self.press_enter(view),
            KeyCode::Tab => return self.act(Action::StartChat, view),
            KeyCode::F(2) if !was_selecting => return self.act(Action::SelectText, view),
            KeyCode::PageUp => return view.pane.scroll_pages(-1),
            KeyCode::PageDown => return view.pane.scroll_pages(1),
            KeyCode::Esc if !is_typing && view.menu != Menu::Main => return view.open(Menu::Main),
            KeyCode::Up => return point(view, -1, 0),
            KeyCode::Down => return point(view, 1, 0),
            KeyCode::Left if !is_typing => return point(view, 0, -1),
            KeyCode::Right if !is_typing => return point(view, 0, 1),

            KeyCode::Left if is_ctrl => InputRequest::GoToPrevWord,
            KeyCode::Right if is_ctrl => InputRequest::GoToNextWord,
            KeyCode::Left => InputRequest::GoToPrevChar,
            KeyCode::Right => InputRequest::GoToNextChar,
            KeyCode::Home => InputRequest::GoToStart,
            KeyCode::End => InputRequest::GoToEnd,
            KeyCode::Backspace => InputRequest::DeletePrevChar,
            KeyCode::Delete => InputRequest::DeleteNextChar,
            KeyCode::Esc => InputRequest::DeleteLine,
            _ => return,
        };
        self.line.handle(edit);
    }

    fn press_ctrl(&mut self, letter: char, view: &mut View) {
        let edit = match letter {
            'd' if !self.line.value().is_empty() => return,
            'c' | 'd' => return self.for_the_hub.push_back(Input::Interrupt),
            'j' => return self.press_enter(view),
            'l' => return self.wants_repaint = true,
            'a' => InputRequest::GoToStart,
            'e' => InputRequest::GoToEnd,
            'h' => InputRequest::DeletePrevChar,
            'w' => InputRequest::DeletePrevWord,
            'u' => InputRequest::DeleteFromStart,
            'k' => InputRequest::DeleteTillEnd,
            _ => return,
        };
        self.line.handle(edit);
    }

    /// On an empty line some characters act at once. A digit only ever plays a square.
    fn press_first(&mut self, c: char, view: &mut View) {
        match c {
            ' ' => self.press_enter(view),
            '?' => self.act(Action::Send("help"), view),
            '0'..='9' if view.menu != Menu::RoomName => {
                if let Some(square) = Square::parse(c.encode_utf8(&mut [0; 4])) {
                    self.act(Action::Play(square), view);
                }
            }
            _ => self.insert(c, view),
        }
    }

    fn insert(&mut self, c: char, view: &mut View) {
        let c = if c.is_whitespace() { ' ' } else { c };
        let is_full = self.line.value().len() + c.len_utf8() > LineEditor::MAX_LINE;
        if is_full && !self.is_line_full {
            view.pane.add_lines(&Refusal::LineTooLong.to_string(), Tone::Alert);
            view.pane.end_answer();
        } else if !is_full && !c.is_control() && is_plain(c) {
            self.line.handle(InputRequest::InsertChar(c));
        }
        self.is_line_full = is_full;
    }

    fn press_enter(&mut self, view: &mut View) {
        let line = self.line.value_and_reset();
        let is_at_menu = matches!(view.status, Status::Menu | Status::Pause);
        match line.trim() {
            "" => {
                let picked = view.focus.and_then(|index| choices(view).into_iter().nth(index));
                if let Some(action) = view.cursor.map(Action::Play).or(picked.map(|p| p.action)) {
                    self.act(action, view);
                }
            }
            "q" if is_at_menu && (view.game.is_some() || view.menu != Menu::Main) => {
                self.act(Action::Open(Menu::Main), view);
            }
            name if view.menu == Menu::RoomName && !is_meant_as_command(name) => {
                self.send(format!("join {name}"));
            }
            line => {
                view.pane.add(match line.strip_prefix(SAY).zip(view.own_name.as_ref()) {
                    Some((words, name)) if view.has_partner() => {
                        Message::Quote(Quote::chat(name, words))
                    }
                    _ => Message::Line(format!("> {line}"), Tone::Echo),
                });
                self.send(line.to_owned());
            }
        }
    }

    fn act(&mut self, action: Action, view: &mut View) {
        let is_on_server = view.program == Program::Server;
        match action {
            _ if view.is_too_small => {}
            Action::Send(line) => self.send(line.to_owned()),
            // Unlike a bare digit, `move` is never taken for a menu choice.
            Action::Play(square) if view.is_playing() => {
                view.cursor = None;
                self.send(format!("move {square}"));
            }
            Action::PlayComputer(level) => {
                if level != view.settings.level {
                    self.send(format!("level {level}"));
                }
                self.send("2".to_owned());
            }
            Action::Watch(name) => self.send(format!("watch {name}")),
            Action::Open(menu) => {
                if view.status == Status::Pause {
                    self.send("menu".to_owned());
                } else if let Menu::Games(_) = menu {
                    self.send("games".to_owned());
                }
                view.open(menu);
            }
            Action::StartChat if is_on_server && self.can_prefix_say() => {
                self.line = format!("{SAY}{}", self.line.value()).into();
            }
            Action::SelectText => view.is_selecting = is_on_server,
            Action::Scroll(pages) => view.pane.scroll_pages(pages),
            Action::Play(_) | Action::StartChat => {}
        }
    }

    fn can_prefix_say(&self) -> bool {
        let line = self.line.value();
        !line.starts_with(SAY) && SAY.len() + line.len() <= LineEditor::MAX_LINE
    }

    fn send(&mut self, line: String) {
        self.for_the_hub.push_back(Input::Line(line));
    }
}

/// At the prompt for a room's name, a word such as `games` or `top` is a name like any other.
fn is_meant_as_command(line: &str) -> bool {
    match Request::parse(line, Program::Server) {
        Request::Command(Command::Quit | Command::Help(_)) => true,
        Request::Command(_) => line.contains(' '),
        _ => false,
    }
}

/// Moves the cursor on the board, or the focus among the choices. The first arrow only shows it.
fn point(view: &mut View, down: i8, right: i8) {
    if let Some(board) = view.running_board().filter(|_| view.is_playing()) {
        let centre = Square::new(5).filter(|&centre| board.free().contains(centre));
        view.cursor = match view.cursor {
            Some(square) => square.neighbour(down, right).or(Some(square)),
            None => centre.or(board.free().first()),
        };
    } else if let count @ 1.. = choices(view).len() {
        let step = if down + right > 0 { 1 } else { count - 1 };
        view.focus = Some(view.focus.map_or(0, |index| (index + step) % count));
    }
}
