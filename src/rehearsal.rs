//! Drives the hub with no sockets and in virtual time, to make transcripts.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::hub::{Disconnect, Hub, PlayerId};
use crate::net::Config;
use crate::protocol::LineEditor;

/// A server's dialogue without its network: no telnet, no connection limits, no line
/// rate, LF line ends, and a clock that moves only when told to.
///
/// ```
/// use std::time::Duration;
/// use tictactoe::{Config, Rehearsal};
///
/// let mut server = Rehearsal::new(&Config::from_flags(["--wait", "5s"])?);
/// let ada = server.connect();
/// server.send(ada, "1\n");
/// server.wait(Duration::from_secs(5));
/// assert!(server.take_output(ada).contains("Nobody came, so you play the computer."));
/// # Ok::<(), tictactoe::FlagError>(())
/// ```
pub struct Rehearsal {
    hub: Hub,
    now: Instant,
    editors: HashMap<PlayerId, LineEditor>,
    unread: HashMap<PlayerId, String>,
}

/// One connection to a [`Rehearsal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(PlayerId);

impl Rehearsal {
    /// A server that nobody has connected to yet.
    #[must_use]
    pub fn new(config: &Config) -> Self {
        let now = Instant::now();
        Self {
            hub: Hub::new(config.options, now),
            now,
            editors: HashMap::new(),
            unread: HashMap::new(),
        }
    }

    /// Opens a connection.
    pub fn connect(&mut self) -> Client {
        Client(self.hub.connect(self.now))
    }

    /// Types `keys`, line ends included.
    pub fn send(&mut self, Client(id): Client, keys: &str) {
        let editor = self.editors.entry(id).or_default();
        for input in keys.bytes().filter_map(|byte| editor.push(byte)) {
            self.hub.input(id, &input, self.now);
        }
    }

    /// Ends a client's input, and with that its connection.
    pub fn close(&mut self, Client(id): Client) {
        if let Some(last) = self.editors.remove(&id).and_then(|mut editor| editor.finish()) {
            self.hub.input(id, &last, self.now);
        }
        self.hub.disconnect(id, Disconnect::EndOfInput, self.now);
    }

    /// Lets time pass.
    ///
    /// # Panics
    ///
    /// If `time` overflows an [`Instant`].
    pub fn wait(&mut self, time: Duration) {
        self.now += time;
        self.hub.tick(self.now);
    }

    /// Starts a shutdown, as SIGTERM does.
    pub fn shut_down(&mut self) {
        self.hub.shut_down(self.now);
    }

    /// What a client has been sent since the last call.
    pub fn take_output(&mut self, Client(id): Client) -> String {
        for output in self.hub.outputs() {
            self.unread.entry(output.to).or_default().push_str(&output.text);
        }
        self.unread.remove(&id).unwrap_or_default()
    }
}
