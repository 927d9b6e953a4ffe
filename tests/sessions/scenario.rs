//! Plays a script for several people, first in virtual time and then over sockets.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use similar_asserts::assert_eq;
use tictactoe::{Config, Rehearsal};

use crate::script::{self, Step};
use crate::support::{self, Server};

/// A step, and what each person is sent because of it.
pub type Exchange<'a> = (Step<'a>, BTreeMap<&'a str, String>);

pub fn run(folder: &Path) {
    let text = fs::read_to_string(folder.join("script")).unwrap();
    let script = script::parse(&text);
    if script.steps.iter().any(|step| matches!(step, Step::Restart)) {
        return check_transcripts(folder, &crate::restart::play(&script));
    }
    let people = script.steps.iter().filter_map(|step| match step {
        Step::Connects(person) => Some(*person),
        _ => None,
    });
    // Closing everyone at the end, outside the transcripts, shows that no byte is left over.
    let steps = script.steps.iter().copied().chain(people.map(Step::Closes));
    let exchanges = rehearse(&script.flags, steps);

    check_transcripts(folder, &exchanges[..script.steps.len()]);
    // Watched standings are sent again after 2 seconds, which a slow replay would reach.
    let depends_on_time = |(step, sent): &Exchange<'_>| {
        matches!(step, Step::Wait(_))
            || sent.values().any(|text| text.contains("decided.") && text.contains("Watching"))
    };
    if !exchanges.iter().any(depends_on_time) {
        replay(&Server::start(&script.flags.join(" ")), &exchanges);
    }
}

fn rehearse<'a>(flags: &[&str], steps: impl Iterator<Item = Step<'a>>) -> Vec<Exchange<'a>> {
    let mut server = Rehearsal::new(&Config::from_flags(flags).unwrap());
    let (mut clients, mut secrets) = (BTreeMap::new(), Secrets::default());
    let exchange = |step| {
        match step {
            Step::Connects(person) => assert!(clients.insert(person, server.connect()).is_none()),
            Step::Types(person, line) => server.send(clients[person], &secrets.fill_in(line)),
            Step::Closes(person) => {
                clients.get(person).into_iter().for_each(|&client| server.close(client));
            }
            Step::Vanishes(person) => server.close(clients.remove(person).unwrap()),
            Step::Wait(time) => server.wait(time),
            Step::Shutdown => server.shut_down(),
            Step::Restart => unreachable!("a rehearsal stores nothing"),
        }
        let sent = clients
            .iter()
            .map(|(&person, &client)| (person, secrets.mask(person, &server.take_output(client))));
        (step, sent.collect())
    };
    steps.map(exchange).collect()
}

/// Each person's terminal: what they were sent, and what they typed.
fn check_transcripts(folder: &Path, exchanges: &[Exchange<'_>]) {
    let mut screens = BTreeMap::<_, String>::new();
    for (step, sent) in exchanges {
        if let Step::Types(person, line) = *step {
            screens.entry(person).or_default().extend([line, "\n"]);
        }
        for (&person, text) in sent {
            screens.entry(person).or_default().push_str(text);
        }
    }
    for (person, screen) in screens {
        crate::check(&folder.join(format!("{person}.out")), &screen);
    }
}

/// Reading exactly what a step should send is what holds back the next step.
fn replay(server: &Server, exchanges: &[Exchange<'_>]) {
    let (mut clients, mut secrets) = (BTreeMap::new(), Secrets::default());
    for (step, sent) in exchanges {
        match *step {
            Step::Connects(person) => drop(clients.insert(person, server.dial())),
            Step::Types(person, line) => {
                clients.get_mut(person).unwrap().send(secrets.fill_in(line));
            }
            Step::Closes(person) => {
                clients.get(person).into_iter().for_each(support::Client::end_input);
            }
            Step::Vanishes(person) => clients.remove(person).unwrap().reset(),
            Step::Shutdown => server.ask_to_stop(),
            Step::Wait(_) | Step::Restart => unreachable!("{step:?} is not replayed"),
        }
        for (&person, text) in sent {
            let expected = crate::with_crlf(text);
            let actual = String::from_utf8(clients.get_mut(person).unwrap().take(expected.len()));
            assert_eq!(expected, secrets.mask(person, &actual.unwrap()), "{person} after {step:?}");
        }
    }
    for (person, client) in &mut clients {
        assert_eq!(client.rest(), "", "{person} was sent more");
    }
}

/// The latest resume code and key of each person, by what stands for them in a script.
#[derive(Default)]
pub struct Secrets(BTreeMap<String, String>);

impl Secrets {
    pub fn mask(&mut self, person: &str, text: &str) -> String {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let mut masked = text.to_owned();
        for word in words.filter(|word| word.split('-').all(|group| group.len() == 4)) {
            let placeholder = match word.split('-').count() {
                3 => format!("{{{person}}}"),
                4 => format!("{{{person}.key}}"),
                _ => continue,
            };
            self.0.insert(placeholder, word.to_owned());
            masked = masked.replace(word, &word.replace(|c| c != '-', "x"));
        }
        masked
    }

    /// The keys for a script's line, in which `{ada}` is ada's code and `{ada.key}` her key.
    pub fn fill_in(&self, line: &str) -> String {
        let fill = |line: String, (name, secret): (&String, &String)| line.replace(name, secret);
        self.0.iter().fold(format!("{line}\n"), fill)
    }
}
