//! Plays a script against a real server with a store, which a rehearsal does not have.

use std::collections::BTreeMap;

use crate::scenario::{Exchange, Secrets};
use crate::script::{Script, Step};
use crate::support::{Client, Server, reason_for_reset};

/// Telnet's DO, and the WONT that answers it once all before it has been handled and sent.
const PING: &[u8] = b"\xff\xfd\x00";
const PONG: &[u8] = b"\xff\xfc\x00";

pub fn play<'a>(script: &Script<'a>) -> Vec<Exchange<'a>> {
    let folder = tempfile::tempdir().unwrap();
    let flags = format!("{} --data {}", script.flags.join(" "), folder.path().display());
    let mut server = Server::start(&flags);
    let (mut clients, mut secrets) = (BTreeMap::<_, Client>::new(), Secrets::default());

    let exchange = |&step: &Step<'a>| {
        let mut sent = BTreeMap::new();
        match step {
            Step::Connects(person) => drop(clients.insert(person, server.dial())),
            Step::Types(person, line) => {
                let client = clients.get_mut(person).unwrap();
                client.send(secrets.fill_in(line));
                sent.insert(person, catch_up(client));
            }
            Step::Vanishes(person) => {
                clients.remove(person).unwrap().reset();
                server.logged(&format!("reason={}", reason_for_reset()));
            }
            Step::Restart => {
                server.ask_to_stop();
                sent.extend(clients.iter_mut().map(|(&person, client)| (person, client.rest())));
                clients.clear();
                server = Server::start(&flags);
            }
            _ => panic!("{step:?} cannot be in a script with a restart"),
        }
        for (&person, client) in &mut clients {
            sent.entry(person).or_default().push_str(&catch_up(client));
        }
        let mask =
            |(person, text): (_, String)| (person, secrets.mask(person, &text.replace('\r', "")));
        (step, sent.into_iter().map(mask).collect())
    };
    script.steps.iter().map(exchange).collect()
}

/// Everything that the server has had for this client so far.
fn catch_up(client: &mut Client) -> String {
    // The server may have closed the connection, which the reading then shows.
    let _ = client.socket.send(PING);
    let mut bytes = Vec::new();
    while !bytes.ends_with(PONG) {
        let [byte] = client.take(1)[..] else { break };
        bytes.push(byte);
    }
    String::from_utf8(bytes.strip_suffix(PONG).unwrap_or(&bytes).to_vec()).unwrap()
}
