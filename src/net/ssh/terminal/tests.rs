//! Typing at a model of a terminal, and looking at its screen.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::protocol::text::width::char_columns;

/// Takes the second cell of a wide character.
const FILLER: char = '\0';

/// A `Terminal`, and the screen of the client that it talks to.
struct User {
    terminal: Terminal,
    window: Arc<Window>,
    rows: Vec<Vec<char>>,
    row: usize,
    column: usize,
}

impl User {
    fn at_prompt(term: &str, columns: u32) -> Self {
        let window = Arc::new(Window::new(term, columns, 24));
        let terminal = Terminal::new(Arc::clone(&window), Program::Server, false);
        let mut user = Self { terminal, window, rows: vec![vec![]], row: 0, column: 0 };
        user.receive("Hi\ngo> ");
        user
    }

    /// Types a byte at a time, and returns the echo.
    fn press(&mut self, keys: &str) -> String {
        let mut echo = Vec::new();
        for byte in keys.bytes() {
            while self.terminal.input(&[byte], &mut echo).unwrap().0 == 0 {}
        }
        self.draw(echo)
    }

    fn receive(&mut self, text: &str) -> String {
        let outbox = Outbox::default();
        outbox.push(text);
        self.empty(&outbox)
    }

    fn empty(&mut self, outbox: &Outbox) -> String {
        let mut output = Vec::new();
        self.terminal.output(outbox, &mut output).unwrap();
        self.draw(output)
    }

    fn draw(&mut self, bytes: Vec<u8>) -> String {
        let text = String::from_utf8(bytes).unwrap();
        let mut rest = text.as_str();
        while let Some(c) = rest.chars().next() {
            rest = &rest[c.len_utf8()..];
            match c {
                '\r' => self.column = 0,
                '\n' => self.next_row(),
                '\x08' => self.column = self.column.min(self.width() - 1).saturating_sub(1),
                '\x1b' if rest.starts_with("[J") => {
                    self.rows.truncate(self.row + 1);
                    self.rows[self.row].truncate(self.column);
                    rest = &rest[2..];
                }
                '\x1b' => {
                    let (count, after) = rest[1..].split_once('A').unwrap();
                    self.row -= count.parse::<usize>().unwrap();
                    rest = after;
                }
                _ => self.put(c),
            }
        }
        text
    }

    fn put(&mut self, c: char) {
        let cells = &[c, FILLER][..char_columns(c) as usize];
        if self.column + cells.len() > self.width() {
            self.column = 0;
            self.next_row();
        }
        let (row, end) = (&mut self.rows[self.row], self.column + cells.len());
        row.resize(row.len().max(end), ' ');
        row[self.column..end].copy_from_slice(cells);
        self.column = end;
    }

    fn next_row(&mut self) {
        self.row += 1;
        self.rows.resize(self.rows.len().max(self.row + 1), Vec::new());
    }

    fn width(&self) -> usize {
        self.window.columns() as usize
    }

    fn screen(&self) -> Vec<String> {
        let text = |row: &Vec<char>| String::from_iter(row).replace(FILLER, "").trim_end().into();
        self.rows.iter().map(text).collect()
    }
}

#[test]
fn keys_are_echoed_and_rubbed_out() {
    let mut user = User::at_prompt("xterm", 0);
    assert_eq!(user.press("4\x7f\x7f5\x1b[A\t\r"), "4\x08 \x085 \r\n");
}

#[test]
fn erasing_crosses_rows_and_takes_wide_characters_whole() {
    let mut user = User::at_prompt("xterm", 9);
    user.press("日本語です");
    assert_eq!(user.screen(), ["Hi", "go> 日本", "語です"]);
    user.press("\x7f\x7f\x7f\x7fx");
    assert_eq!(user.screen(), ["Hi", "go> 日x"]);
}

#[test]
fn unasked_text_leaves_a_half_typed_line_whole() {
    let mut user = User::at_prompt("xterm", 10);
    user.press("say good luck");
    user.receive("\nada: hi\ngo> ");
    user.press("!");
    assert_eq!(user.screen(), ["Hi", "go>", "ada: hi", "go> say go", "od luck!"]);

    user.receive("\nWaiting.\n");
    user.receive("ada: so\n");
    assert_eq!(user.screen()[3..], ["go>", "Waiting.", "ada: so", "say good l", "uck!"]);
}

#[test]
fn a_half_typed_line_is_not_drawn_after_the_goodbye() {
    let mut user = User::at_prompt("xterm", 80);
    user.press("say\x03");
    let outbox = Outbox::default();
    outbox.push("\nBye.\n");
    outbox.set_flow(Flow::Closed);
    user.empty(&outbox);
    assert_eq!(user.screen(), ["Hi", "go>", "Bye.", ""]);
}

#[test]
fn a_resized_window_is_cleared_by_its_new_width() {
    let mut user = User::at_prompt("xterm", 10);
    user.press("say good luck to all");
    user.window.resize(20, 24);
    assert_eq!(user.press("\x15"), "\x1b[1A\r\x1b[Jgo> ");
}

#[test]
fn a_dumb_terminal_gets_no_escape_sequence() {
    let mut user = User::at_prompt("dumb", 80);
    assert_eq!(user.press("a語\x7f"), "a語\r\ngo> a");
}

#[test]
fn a_line_that_is_too_long_is_echoed_only_to_the_limit() {
    let mut user = User::at_prompt("xterm", 80);
    assert_eq!(user.press(&("x".repeat(600) + "\r")), "x".repeat(512) + "\r\n");
}

proptest! {
    #[test]
    fn edits_leave_the_screen_as_if_the_line_were_typed_straight(
        columns in 2..14_u32,
        keys in vec(select(&["a", "bcd", " ", "語", "é", "\x7f", "\x7f", "\x17", "\x15"][..]), 0..40),
    ) {
        let mut edited = User::at_prompt("xterm", columns);
        edited.press(&keys.concat());
        let mut straight = User::at_prompt("xterm", columns);
        straight.press(&edited.terminal.codec.unfinished_line());

        prop_assert_eq!(edited.screen(), straight.screen());
        prop_assert_eq!((edited.row, edited.column), (straight.row, straight.column));
    }
}

#[cfg(feature = "screen")]
#[test]
fn keys_for_the_full_screen_count_against_the_line_rate() {
    use crate::protocol::{Dialect, Event, Settings, Switch};

    let User { mut terminal, .. } = User::at_prompt("xterm", 80);
    let on = Event::Settings(Settings { screen: Some(Switch::On), ..Settings::default() });
    terminal.screen.lock().write(
        &on,
        &mut Dialect::new(Program::Server),
        now(),
        &mut String::new(),
    );
    let chunks = (0..16).filter_map(|_| terminal.input(&[b'x'; 40], &mut Vec::new()).unwrap().1);
    assert_eq!(chunks.count(), 10);
}

#[test]
fn ctrl_d_quits_only_on_an_empty_line() {
    let User { mut terminal, .. } = User::at_prompt("xterm", 80);
    let mut press = |keys: &[u8]| terminal.input(keys, &mut Vec::new()).unwrap().1;
    assert_eq!(press(b"say h\x04"), None);
    assert_eq!(press(b"i\r"), Some(Frame::Input(Input::Line("say hi".into()))));
    assert_eq!(press(b"\x04"), Some(Frame::Input(Input::Interrupt)));
}
