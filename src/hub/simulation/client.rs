//! One simulated connection, which checks what it is sent, in either format.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

use crate::game::Board;
use crate::hub::Probe;
use crate::protocol::{Dialect, Event, Format, Input, Program, Request, Status, TransportKind};

pub struct Client {
    dialect: Dialect,
    pub hung_up: Arc<AtomicBool>,
    status: Option<Status>,
    /// Text, from the last board on.
    screen: String,
    /// A typed line has had no answer yet, or in JSON no end to its answer.
    is_unanswered: bool,
    /// The ids of the `turn` objects since the board last changed.
    pub turns: Vec<u64>,
    last_turn: u64,
}

impl Probe for AtomicBool {
    fn has_hung_up(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

impl Client {
    pub fn new(transport: TransportKind, program: Program) -> Self {
        let (hung_up, status, screen, turns) = Default::default();
        let dialect = Dialect::at(transport, program);
        Self {
            dialect,
            hung_up,
            status,
            screen,
            is_unanswered: transport != TransportKind::Web,
            turns,
            last_turn: 0,
        }
    }

    pub fn read(&mut self, input: &Input) -> Request {
        self.screen.push('\n');
        self.is_unanswered = true;
        self.dialect.read(input)
    }

    pub fn receive(&mut self, event: &Event) {
        let (mut text, format) = (String::new(), self.dialect.format());
        self.dialect.write(event, &mut text);
        match event {
            Event::Status(status) => self.status = Some(status.clone()),
            Event::TakenBack(_) => self.turns.clear(),
            Event::Format(_) => (self.screen, self.turns) = ("\n".into(), Vec::new()),
            _ => {}
        }
        match format {
            Format::Json => text.lines().for_each(|line| self.receive_object(line)),
            Format::Text if self.dialect.format() == Format::Json => {
                assert!(text.trim().is_empty());
            }
            Format::Text => self.receive_text(&text),
        }
        assert!(!matches!(event, Event::Closed(_)) || !self.is_unanswered);
    }

    fn receive_text(&mut self, text: &str) {
        assert!(text.lines().all(|line| line.len() <= 79), "{text}");
        self.is_unanswered &= text.is_empty();
        self.screen += &text.replace('\x07', "");
        if let Some(last_rule) = self.screen.rfind("---+") {
            let board = self.screen[..last_rule].rfind("\n\n").unwrap();
            self.screen.drain(..board);
        }
    }

    fn receive_object(&mut self, line: &str) {
        let object: Value = serde_json::from_str(line).unwrap();
        match object["type"].as_str().unwrap() {
            "ok" | "error" => assert!(std::mem::take(&mut self.is_unanswered), "a second {line}"),
            "bye" => self.is_unanswered = false,
            "start" | "move" | "end" => self.turns.clear(),
            "turn" => {
                let id = object["id"].as_u64().unwrap();
                assert!(id > std::mem::replace(&mut self.last_turn, id));
                self.turns.push(id);
            }
            _ => {}
        }
    }

    /// `status` and `board` are the hub's, so everyone in a room is shown to see the same.
    pub fn assert_is_current(&self, status: &Status, board: Option<Board>) {
        assert!(!self.is_unanswered);
        match (self.status.as_ref().unwrap(), status) {
            // A new name is not always worth a redraw.
            (Status::AwaitingRematch(_), Status::AwaitingRematch(_)) => {}
            (Status::AwaitingMove(name, sent), Status::AwaitingMove(_, mark))
                if name.guest_number().is_some() =>
            {
                assert_eq!(sent, mark);
            }
            (sent, _) => assert_eq!(sent, status),
        }
        if self.dialect.format() == Format::Json {
            assert_ne!(*status, Status::Pause);
            let is_due = matches!(status, Status::YourMove(_));
            return assert_eq!(self.turns.len(), usize::from(is_due));
        }

        let text = |event| {
            let mut text = String::new();
            Dialect::new(Program::Server).write(&event, &mut text);
            text
        };
        let (screen, status) = (&self.screen, text(Event::Status(status.clone())));
        let prompt = status.lines().last().filter(|last| last.ends_with("> "));
        assert!(screen.ends_with(prompt.unwrap_or("\n")), "{screen}");
        if let Some(board) = board {
            assert!(screen.starts_with(&format!("\n{}", text(Event::Board(board)))), "{screen}");
        }
    }
}
