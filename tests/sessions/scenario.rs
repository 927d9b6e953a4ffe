//! Plays a script for several people, first in virtual time and then over sockets.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rustix::process::Signal;
use similar_asserts::assert_eq;
use tictactoe::{Config, Rehearsal};

use crate::script::{self, Step};
use crate::support::{self, Server};

const MASK: &str = "xxxx-xxxx-xxxx";

/// A step, and what each person is sent because of it.
type Exchange<'a> = (Step<'a>, BTreeMap<&'a str, String>);

pub fn run(folder: &Path) {
    let text = fs::read_to_string(folder.join("script")).unwrap();
    let script = script::parse(&text);
    let people = script.steps.iter().filter_map(|step| match step {
        Step::Connects(person) => Some(*person),
        _ => None,
    });
    // Closing everyone at the end, outside the transcripts, shows that no byte is left over.
    let steps = script.steps.iter().copied().chain(people.map(Step::Closes));
    let exchanges = rehearse(&script.flags, steps);

    for (person, transcript) in transcripts(&exchanges[..script.steps.len()]) {
        crate::check(&folder.join(format!("{person}.out")), &transcript);
    }
    if !script.steps.iter().any(|step| matches!(step, Step::Wait(_))) {
        replay(&Server::start(&script.flags.join(" ")), &exchanges);
    }
}

fn rehearse<'a>(flags: &[&str], steps: impl Iterator<Item = Step<'a>>) -> Vec<Exchange<'a>> {
    let mut server = Rehearsal::new(&Config::from_flags(flags).unwrap());
    let (mut clients, mut codes) = (BTreeMap::new(), Codes::default());
    let exchange = |step| {
        match step {
            Step::Connects(person) => assert!(clients.insert(person, server.connect()).is_none()),
            Step::Types(person, line) => server.send(clients[person], &codes.fill_in(line)),
            Step::Closes(person) => {
                clients.get(person).into_iter().for_each(|&client| server.close(client));
            }
            Step::Vanishes(person) => server.close(clients.remove(person).unwrap()),
            Step::Wait(time) => server.wait(time),
            Step::Shutdown => server.shut_down(),
        }
        let sent = clients
            .iter()
            .map(|(&person, &client)| (person, codes.mask(person, &server.take_output(client))));
        (step, sent.collect())
    };
    steps.map(exchange).collect()
}

/// Each person's terminal: what they were sent, and what they typed.
fn transcripts<'a>(exchanges: &[Exchange<'a>]) -> BTreeMap<&'a str, String> {
    let mut screens = BTreeMap::<_, String>::new();
    for (step, sent) in exchanges {
        if let Step::Types(person, line) = *step {
            screens.entry(person).or_default().extend([line, "\n"]);
        }
        for (&person, text) in sent {
            screens.entry(person).or_default().push_str(text);
        }
    }
    screens
}

/// Reading exactly what a step should send is what holds back the next step.
fn replay(server: &Server, exchanges: &[Exchange<'_>]) {
    let (mut clients, mut codes) = (BTreeMap::new(), Codes::default());
    for (step, sent) in exchanges {
        match *step {
            Step::Connects(person) => drop(clients.insert(person, server.dial())),
            Step::Types(person, line) => clients.get_mut(person).unwrap().send(codes.fill_in(line)),
            Step::Closes(person) => {
                clients.get(person).into_iter().for_each(support::Client::end_input);
            }
            Step::Vanishes(person) => clients.remove(person).unwrap().reset(),
            Step::Shutdown => server.signal(Signal::TERM),
            Step::Wait(_) => unreachable!("waits run in virtual time only"),
        }
        for (&person, text) in sent {
            let expected = crate::with_crlf(text);
            let actual = String::from_utf8(clients.get_mut(person).unwrap().take(expected.len()));
            assert_eq!(expected, codes.mask(person, &actual.unwrap()), "{person} after {step:?}");
        }
    }
    for (person, client) in &mut clients {
        assert_eq!(client.rest(), "", "{person} was sent more");
    }
}

/// The resume code that each person was given.
#[derive(Default)]
struct Codes<'a>(BTreeMap<&'a str, String>);

impl<'a> Codes<'a> {
    fn mask(&mut self, person: &'a str, text: &str) -> String {
        let Some(code) = support::resume_code(text) else {
            return text.to_owned();
        };
        assert_eq!(code.replace(|c: char| c.is_ascii_alphanumeric(), "x"), MASK);
        self.0.insert(person, code.to_owned());
        text.replace(code, MASK)
    }

    /// The keys for a script's line, in which `{ada}` stands for ada's code.
    fn fill_in(&self, line: &str) -> String {
        let fill = |line: String, (person, code): (_, &String)| {
            line.replace(&format!("{{{person}}}"), code)
        };
        self.0.iter().fold(format!("{line}\n"), fill)
    }
}
