//! What a line from the server tells a player, in either format.

use serde::Deserialize;

use crate::support::resume_code;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum News {
    Start {
        x: String,
        o: String,
        you: char,
        board: String,
    },
    Move {
        board: String,
    },
    End {
        winner: Option<char>,
        reason: String,
    },
    Menu,
    ResumeCode {
        code: String,
    },
    Key {
        key: String,
    },
    // Text has these in place of `Start` and `End`.
    Playing {
        opponent: String,
        you: char,
    },
    Resigned,
    Won {
        winner: char,
    },
    OpponentLeft,
    #[serde(other)]
    Other,
}

impl News {
    pub fn read(line: &str) -> Self {
        // The server does not echo, so an answer shares its prompt's line.
        let text = line.rsplit("> ").next().unwrap();
        if line.starts_with('{') {
            serde_json::from_str(line).unwrap()
        } else if let Some(squares) = text.strip_prefix("Board: ") {
            Self::Move { board: squares.replace([' ', ','], "") }
        } else if let Some(rest) = text.strip_prefix("Playing ") {
            let (opponent, mark) = rest.split_once(". You are ").unwrap();
            Self::Playing { opponent: opponent.into(), you: mark.chars().next().unwrap() }
        } else if let Some(code) = resume_code(text) {
            Self::ResumeCode { code: code.into() }
        } else if let Some((_, key)) = text.split_once("To come back, type: login ") {
            Self::Key { key: key.into() }
        } else {
            match text {
                "X wins." => Self::Won { winner: 'X' },
                "O wins." => Self::Won { winner: 'O' },
                "Draw." => Self::End { winner: None, reason: "draw".into() },
                "== Tic-tac-toe ==" => Self::Menu,
                _ if text.ends_with(" resigns.") => Self::Resigned,
                _ if text.ends_with(" left the game.") => Self::OpponentLeft,
                _ => Self::Other,
            }
        }
    }
}
