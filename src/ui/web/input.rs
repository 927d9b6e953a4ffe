//! The few lines that mean something else on the page than at a terminal.

use serde_json::json;

use crate::protocol::{
    Answer, Command, Name, Program, Request, Setting, has_secret_shape, json::OK, tidy,
};

/// What becomes of a line from the page.
#[derive(Debug, PartialEq, Eq)]
pub enum PageInput {
    /// It goes to the hub.
    Line(String),
    /// It gets this answer, and the hub never hears of it.
    Answered(String),
}

pub fn read(line: String) -> PageInput {
    // A script cannot see pings, so this is how the page asks whether its socket lives.
    if line.is_empty() {
        return PageInput::Answered(OK.into());
    } else if let Some(name) = line.strip_prefix("name ").and_then(nearest_name) {
        return PageInput::Line(format!("name {name}"));
    } else if !line.starts_with('/') {
        return PageInput::Line(line);
    }
    let text = match Request::parse(&tidy(&line), Program::Server) {
        Request::Answer(Answer::Words | Answer::Other) => {
            "That is not a command. /help lists them."
        }
        request if is_for_a_terminal(&request) => "That command is only for a terminal.",
        _ => return PageInput::Line(line),
    };
    let error = json!({ "type": "error", "code": "not_for_the_page", "text": text });
    PageInput::Answered(format!("{error}\n"))
}

/// The name to use for `Mary Ann`. Cutting a key to fit would make most of it public.
fn nearest_name(text: &str) -> Option<Name> {
    let needs_mending = Name::parse(text.trim()).is_err() && !has_secret_shape(text);
    needs_mending.then(|| Name::made_from(text, "")).flatten()
}

/// Whether a request is only about how text is shown.
pub fn is_for_a_terminal(request: &Request) -> bool {
    use Setting::{Bell, Color, Screen, Style};

    let Request::Command(command) = request else { return false };
    matches!(
        command,
        Command::Set(Bell(_) | Color(_) | Screen(_) | Style(_))
            | Command::Format(_)
            | Command::Board
    )
}

#[test]
fn a_name_is_mended_unless_it_may_be_a_secret() {
    for (typed, sent) in [
        ("Mary Ann", "Mary_Ann"),
        ("O'Neil", "ONeil"),
        ("Bartholomew-Alexander", "Bartholomew-Alex"),
        ("می\u{200c}خواهم", "می\u{200c}خواهم"),
        ("!!!", "!!!"),
        ("k7qm-2xpd-9wfa-3hbt", "k7qm-2xpd-9wfa-3hbt"),
        ("K7QM 2XPD 9WFA 3HBT", "K7QM 2XPD 9WFA 3HBT"),
        ("login k7qm2xpd9wfa3hbt", "login k7qm2xpd9wfa3hbt"),
        ("resume k7qm-2xpd-9wfa", "resume k7qm-2xpd-9wfa"),
    ] {
        assert_eq!(read(format!("name {typed}")), PageInput::Line(format!("name {sent}")));
    }
}
