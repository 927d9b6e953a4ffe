//! What a line that the player has typed stands for.

use super::{Choice, Dialog, Picture, View};
use crate::protocol::{Ability, Answer, Command, Refusal, Request, tidy};

impl View {
    /// What to do with `line`, which was typed while `dialog` was open.
    pub fn interpret(&self, line: &str, dialog: Dialog) -> Choice {
        let request = Request::parse(&tidy(line), self.program);
        let has_more_than_the_menu =
            dialog != Dialog::Now || !matches!(self.picture(dialog), Picture::Menu);
        match (&request, self.offer(dialog).question) {
            (Request::Answer(Answer::Back), question)
                if question.is_some() || (self.status.is_at_rest() && has_more_than_the_menu) =>
            {
                self.back()
            }
            (_, Some(question)) if !can_only_be_a_command(line, &request) => {
                let line = format!("{} {line}", question.command);
                Choice { opens: question.opens, ..Choice::sending(question.kind.to_string(), line) }
            }
            _ if self.is_chat(line, &request) => {
                Choice::sending(line.to_owned(), format!("say {line}"))
            }
            _ => Choice::sending(line.to_owned(), line),
        }
    }

    /// Whether the hub would ignore `line`, as it does any words while someone waits or watches.
    pub fn goes_unheard(&self, line: &str) -> bool {
        Request::parse(&tidy(line), self.program) == Request::Answer(Answer::Words)
            && !self.status.is_at_rest()
            && !self.is_playing()
    }

    fn is_chat(&self, line: &str, request: &Request) -> bool {
        let is_no_command = match request {
            // `start again?` is no wrong way to type `start`, nor `name of the game` to take a name.
            Request::Answer(Answer::Words) | Request::Invalid(Refusal::ExtraArgument) => true,
            Request::Invalid(Refusal::BadName) | Request::Command(Command::Help(_)) => {
                line.split_whitespace().count() > 2
            }
            Request::Answer(Answer::Yes) => self.situation.challenger.is_none(),
            Request::Answer(Answer::Other) => !line.contains(char::is_numeric),
            _ => false,
        };
        self.can(Ability::Chat) && is_no_command && !line.starts_with('/')
    }
}

/// In answer to a question, a word such as `games` or `top` is a name like any other.
fn can_only_be_a_command(line: &str, request: &Request) -> bool {
    match request {
        Request::Command(Command::Quit | Command::Help(_)) => true,
        Request::Command(_) => line.contains(' '),
        _ => false,
    }
}
