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

use super::focus::{Focus, Focused};
use super::keyboard::latin_key;
use super::message::{Message, Tone};
use super::pane::Pane;
use super::wording::NOT_A_COMMAND;
use crate::game::Square;
use crate::protocol::text::Quote;
use crate::protocol::{Ability, Input, LineEditor, Program, Refusal, ascii_digit, is_plain};
use crate::ui::view::{Choice, Dialog, View};

const SAY: &str = "say ";
const WHEEL_ROWS: isize = 3;
/// A second click this soon is the rest of a double click, and not meant for what is there now.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// What a click or a key asks for.
#[derive(Clone)]
pub enum Action {
    Pick(Choice),
    Play(Square),
    StartChat,
    ScrollPages(isize),
    ScrollStandings(isize),
}

/// All that keys and clicks change.
#[derive(Default)]
pub struct Controls {
    pub focus: Focus,
    pub pane: Pane,
    pub line: tui_input::Input,
    /// The player has been told that the line can take no more.
    is_line_full: bool,
    /// What a click does in each part of the last frame.
    targets: Vec<(Rect, Action)>,
    /// The last frame had no room for a board or a menu, so no key may act on one.
    is_blind: bool,
    last_click: Option<(Position, Instant)>,
    wants_repaint: bool,
    for_the_hub: VecDeque<Input>,
}

impl Controls {
    pub fn is_typing(&self) -> bool {
        !self.line.value().is_empty()
    }

    /// Takes the targets of a frame, which has `None` if its window is too small.
    pub fn set_targets(&mut self, targets: Option<Vec<(Rect, Action)>>) {
        self.is_blind = targets.is_none();
        self.targets = targets.unwrap_or_default();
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
    pub fn handle(&mut self, event: &Event, view: &View, now: Instant) -> bool {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(*key, view),
            Event::Paste(text) => text.chars().for_each(|c| self.insert(c)),
            Event::Mouse(MouseEvent { kind, column, row, .. }) => match kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    self.click(Position::new(*column, *row), view, now);
                }
                MouseEventKind::Scroll(ScrollDirection::Up) => self.pane.scroll_rows(-WHEEL_ROWS),
                MouseEventKind::Scroll(ScrollDirection::Down) => self.pane.scroll_rows(WHEEL_ROWS),
                _ => return false,
            },
            _ => return false,
        }
        if self.has_input() {
            self.pane.stop_scrolling();
        }
        true
    }

    fn click(&mut self, position: Position, view: &View, now: Instant) {
        let last = self.last_click.replace((position, now));
        if last.is_some_and(|(place, time)| place == position && now < time + DOUBLE_CLICK) {
            return;
        }
        if let Some((_, action)) = self.targets.iter().find(|(area, _)| area.contains(position)) {
            self.act(action.clone(), view);
        }
    }

    fn press(&mut self, key: KeyEvent, view: &View) {
        let was_selecting = mem::take(&mut self.focus.is_selecting);
        let is_typing = self.is_typing();
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let has = |modifier| key.modifiers.contains(modifier);
        let (is_ctrl, is_alt) = (has(KeyModifiers::CTRL), has(KeyModifiers::ALT));
        let edit = match key.code {
            // A terminal that has its mouse back may send the wheel as these two arrows.
            KeyCode::Up | KeyCode::Down if was_selecting => {
                self.focus.is_selecting = true;
                return self.pane.scroll_rows(if key.code == KeyCode::Up { -1 } else { 1 });
            }
            KeyCode::Esc if was_selecting => return,
            // Many terminals copy with Ctrl-C, and send it if nothing was selected after all.
            KeyCode::Char('c') if is_ctrl && was_selecting => return,
            KeyCode::Char(c) if is_ctrl && !is_alt => return self.press_ctrl(latin_key(c), view),
            KeyCode::Char(_) if is_alt && !is_ctrl => return,
            KeyCode::Char(c) if is_typing => return self.insert(c),
            KeyCode::Char(c) => return self.press_first(c, view),
            KeyCode::Enter => return self.press_enter(view),
            KeyCode::Tab => return self.act(Action::StartChat, view),
            KeyCode::F(2) => {
                return self.focus.is_selecting =
                    !was_selecting && view.program() == Program::Server;
            }
            KeyCode::PageUp => return self.pane.scroll_pages(-1),
            KeyCode::PageDown => return self.pane.scroll_pages(1),
            KeyCode::Esc if !is_typing && self.focus.dialog != Dialog::Now => {
                return self.act(Action::Pick(view.back()), view);
            }
            KeyCode::Up => return self.press_up_or_down(-1, view),
            KeyCode::Down => return self.press_up_or_down(1, view),
            KeyCode::Left if !is_typing => return self.focus.point(0, -1, view),
            KeyCode::Right if !is_typing => return self.focus.point(0, 1, view),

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

    fn press_up_or_down(&mut self, down: i8, view: &View) {
        let can_scroll =
            |(_, action): &(Rect, Action)| matches!(action, Action::ScrollStandings(_));
        if self.targets.iter().any(can_scroll) {
            self.focus.scroll_standings(down.into(), view);
        } else {
            self.focus.point(down, 0, view);
        }
    }

    fn press_ctrl(&mut self, letter: char, view: &View) {
        let edit = match letter {
            'd' if self.is_typing() => return,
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
    fn press_first(&mut self, c: char, view: &View) {
        match (c, ascii_digit(c)) {
            (' ', _) => self.press_enter(view),
            ('?', _) => self.act(Action::Pick(Choice::help()), view),
            (_, Some(digit)) if view.offer(self.focus.dialog).question.is_none() => {
                if let Some(square) = Square::parse(digit.encode_utf8(&mut [0; 4])) {
                    self.act(Action::Play(square), view);
                }
            }
            _ => self.insert(c),
        }
    }

    fn insert(&mut self, c: char) {
        let c = if c.is_whitespace() { ' ' } else { c };
        let is_full = self.line.value().len() + c.len_utf8() > LineEditor::MAX_LINE;
        if is_full && !self.is_line_full {
            self.pane.add_lines(&Refusal::LineTooLong.to_string(), Tone::Alert);
            self.pane.end_answer();
        } else if !is_full && !c.is_control() && is_plain(c) {
            self.line.handle(InputRequest::InsertChar(c));
        }
        self.is_line_full = is_full;
    }

    fn press_enter(&mut self, view: &View) {
        let line = self.line.value_and_reset();
        match (line.trim(), self.focus.focused) {
            ("", None) => {}
            ("", Some(Focused::Square(square))) => self.act(Action::Play(square), view),
            ("", Some(Focused::Choice(index))) => {
                if let Some(choice) = view.offer(self.focus.dialog).choices.into_iter().nth(index) {
                    self.act(Action::Pick(choice), view);
                }
            }
            (line, _) => {
                let meant = view.interpret(line, self.focus.dialog);
                for line in &meant.lines {
                    self.echo(line, view);
                }
                self.pick(meant, view);
            }
        }
    }

    fn echo(&mut self, line: &str, view: &View) {
        self.pane.add(match line.strip_prefix(SAY).zip(view.own_name()) {
            Some((words, name)) if view.can(Ability::Chat) => {
                Message::Quote(Quote::chat(name, words))
            }
            _ => Message::Line(format!("> {line}"), Tone::Echo),
        });
        if view.goes_unheard(line) {
            self.pane.add_lines(NOT_A_COMMAND, Tone::Alert);
        }
    }

    fn act(&mut self, action: Action, view: &View) {
        match action {
            _ if self.is_blind => {}
            Action::Pick(choice) => self.pick(choice, view),
            Action::Play(square) => {
                if let Some(choice) = view.play(square) {
                    self.pick(choice, view);
                }
            }
            Action::StartChat if view.program() == Program::Server && self.can_prefix_say() => {
                self.line = format!("{SAY}{}", self.line.value()).into();
            }
            Action::StartChat => {}
            Action::ScrollPages(pages) => self.pane.scroll_pages(pages),
            Action::ScrollStandings(rows) => self.focus.scroll_standings(rows, view),
        }
    }

    fn pick(&mut self, Choice { lines, opens, .. }: Choice, view: &View) {
        self.for_the_hub.extend(lines.into_iter().map(Input::Line));
        if let Some(dialog) = opens {
            self.focus.open(dialog, view);
        }
    }

    fn can_prefix_say(&self) -> bool {
        let line = self.line.value();
        !line.starts_with(SAY) && SAY.len() + line.len() <= LineEditor::MAX_LINE
    }
}
