//! People at emulated terminals, who share a real hub in virtual time.

mod any_input;
mod bytes;
mod keys;
mod looks;
mod offers;

use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use super::FullScreen;
use crate::config::Config;
use crate::hub::{Hub, SessionId};
use crate::protocol::{Dialect, LineEditor, Program};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const PAGE_UP: &str = "\x1b[5~";
/// Long enough for any frame that is due to be drawn, and too short to show on a clock.
const MOMENT: Duration = Duration::from_millis(40);

struct Harness {
    hub: Hub,
    program: Program,
    now: Instant,
    users: Vec<User>,
}

/// A number in [`Harness::users`].
type Who = usize;

struct User {
    session: SessionId,
    dialect: Dialect,
    editor: LineEditor,
    screen: FullScreen,
    window: (u32, u32),
    emulator: vt100::Parser,
    /// All that the terminal has been sent.
    sent: String,
}

impl Harness {
    fn new(flags: &str) -> Self {
        let flags = format!("--screen on --color on --seed 1 {flags}");
        let config = Config::from_flags(flags.split_whitespace()).unwrap();
        let (program, now) = (config.program, Instant::now());
        let hub = Hub::new(Config { has_local_terminal: true, ..config }, now);
        Self { hub, program, now, users: Vec::new() }
    }

    /// ada is X and grace is O, having met through `line`.
    fn with_a_game(line: &str) -> (Self, Who, Who) {
        let mut harness = Self::new("");
        let [ada, grace] = ["ada", "grace"].map(|name| {
            let who = harness.arrive();
            harness.press(who, format!("name {name}\r{line}\r"));
            who
        });
        (harness, ada, grace)
    }

    fn arrive(&mut self) -> Who {
        self.users.push(User {
            session: self.hub.handle_connect(None, self.now),
            dialect: Dialect::new(self.program),
            editor: LineEditor::default(),
            screen: FullScreen::new(self.program, self.now),
            window: (80, 24),
            emulator: vt100::Parser::new(side(24, 60), side(80, 200), 0),
            sent: String::new(),
        });
        self.wait(MOMENT);
        self.users.len() - 1
    }

    fn press(&mut self, who: Who, keys: impl AsRef<[u8]>) {
        let mut keys = keys.as_ref();
        while let Some(&first) = keys.first() {
            let user = &mut self.users[who];
            let (length, inputs) = if user.screen.is_on() {
                let length = user.screen.read(keys, self.now);
                (length, std::iter::from_fn(|| user.screen.next_input()).collect())
            } else {
                (1, Vec::from_iter(user.editor.push(first)))
            };
            keys = &keys[length..];
            for input in inputs {
                let User { session, dialect, .. } = &mut self.users[who];
                self.hub.handle_request(*session, dialect.read(&input), self.now);
                self.deliver();
            }
        }
        self.wait(MOMENT);
    }

    /// Makes the moves in turn, X first.
    fn play(&mut self, players: [Who; 2], squares: &str) {
        for (square, who) in squares.bytes().zip(players.into_iter().cycle()) {
            self.press(who, [square]);
        }
    }

    fn click(&mut self, who: Who, text: &str) {
        let place = self.place_of(who, text);
        self.click_at(who, place);
        self.wait(Duration::from_millis(500));
    }

    fn click_at(&mut self, who: Who, (column, row): (usize, usize)) {
        let at = format!("\x1b[<0;{};{}", column + 1, row + 1);
        self.press(who, format!("{at}M{at}m"));
    }

    fn place_of(&self, who: Who, text: &str) -> (usize, usize) {
        let screen = self.seen_by(who);
        let found = screen.lines().enumerate().find_map(|(row, line)| {
            Some((line[..line.find(text)?].chars().count() + text.chars().count() / 2, row))
        });
        found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    fn resize(&mut self, who: Who, columns: u32, rows: u32) {
        let or_usual = |size, usual| if size == 0 { usual } else { size };
        self.users[who].window = (columns, rows);
        // The emulator cannot keep a wide character in one column.
        let (columns, rows) = (or_usual(columns, 80).max(2), or_usual(rows, 24).max(2));
        self.users[who].emulator.set_size(side(rows, 60), side(columns, 200));
        self.wait(MOMENT);
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        self.hub.handle_timeout(self.now);
        self.deliver();
        for user in &mut self.users {
            let mut frame = String::new();
            user.screen.draw(user.window, self.now, &mut frame);
            user.receive(&frame);
        }
    }

    fn deliver(&mut self) {
        while let Some((session, event)) = self.hub.poll_event() {
            let user = self.users.iter_mut().find(|user| user.session == session).unwrap();
            let mut text = String::new();
            user.screen.write(&event, &mut user.dialect, self.now, &mut text);
            user.receive(&text.replace('\n', "\r\n"));
        }
    }

    fn emulator(&self, who: Who) -> &vt100::Screen {
        self.users[who].emulator.screen()
    }

    fn seen_by(&self, who: Who) -> String {
        let rows = self.emulator(who).rows(0, self.emulator(who).size().1.get());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    fn assert_sees(&self, who: Who, text: &str) {
        assert!(self.seen_by(who).contains(text), "no {text:?} in\n{}", self.seen_by(who));
    }

    #[track_caller]
    fn assert_terminal_is_as_found(&self, who: Who) {
        let untouched = vt100::Parser::new(side(24, 24), side(80, 80), 0);
        let (emulator, sent) = (self.emulator(who), &self.users[who].sent);
        assert!(!emulator.alternate_screen() && !emulator.hide_cursor());
        assert_eq!(emulator.input_mode_formatted(), untouched.screen().input_mode_formatted());
        assert_eq!(emulator.attributes_formatted(), untouched.screen().attributes_formatted());
        assert!(sent.rfind("\x1b[?7h") >= sent.rfind("\x1b[?7l"));
    }
}

impl User {
    fn receive(&mut self, text: &str) {
        self.emulator.process(text.as_bytes());
        self.sent.push_str(text);
    }
}

fn side(size: u32, largest: u32) -> NonZeroU16 {
    NonZeroU16::new(size.min(largest).try_into().unwrap()).unwrap()
}
