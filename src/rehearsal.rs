//! Drives the hub with no sockets and in virtual time, to make transcripts.

use std::collections::HashMap;
use std::mem;
use std::time::{Duration, Instant};

use crate::config::Config;
use crate::hub::{Disconnect, Hub, SessionId};
use crate::protocol::{Dialect, Input, LineEditor, Program};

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
    program: Program,
    clients: HashMap<SessionId, ClientState>,
}

/// One connection to a [`Rehearsal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(SessionId);

struct ClientState {
    editor: LineEditor,
    dialect: Dialect,
    unread: String,
}

impl Rehearsal {
    /// A server that nobody has connected to yet.
    #[must_use]
    pub fn new(config: &Config) -> Self {
        let now = Instant::now();
        let hub = Hub::new(config.clone(), now);
        Self { hub, now, program: config.program, clients: HashMap::new() }
    }

    /// Opens a connection.
    pub fn connect(&mut self) -> Client {
        let id = self.hub.handle_connect(None, self.now);
        let (editor, dialect) = (LineEditor::default(), Dialect::new(self.program));
        self.clients.insert(id, ClientState { editor, dialect, unread: String::new() });
        self.deliver();
        Client(id)
    }

    /// Types `keys`, line ends included.
    pub fn send(&mut self, Client(id): Client, keys: &str) {
        for byte in keys.bytes() {
            self.edit(id, |editor| editor.push(byte));
        }
    }

    /// Ends a client's input, and with that its connection.
    pub fn close(&mut self, Client(id): Client) {
        self.edit(id, LineEditor::finish);
        self.hub.handle_disconnect(id, Disconnect::EndOfInput, self.now);
        self.deliver();
    }

    /// Lets time pass.
    ///
    /// # Panics
    ///
    /// If `time` overflows an [`Instant`].
    pub fn wait(&mut self, time: Duration) {
        self.now += time;
        self.hub.handle_timeout(self.now);
        self.deliver();
    }

    /// Starts a shutdown, as SIGTERM does.
    pub fn shut_down(&mut self) {
        self.hub.handle_shutdown(self.now);
        self.deliver();
    }

    /// What a client has been sent since the last call.
    pub fn take_output(&mut self, Client(id): Client) -> String {
        let Some(client) = self.clients.get_mut(&id) else { return String::new() };
        let unread = mem::take(&mut client.unread);
        if !self.hub.is_open(id) {
            self.clients.remove(&id);
        }
        unread
    }

    fn edit(&mut self, id: SessionId, edit: impl FnOnce(&mut LineEditor) -> Option<Input>) {
        if let Some(client) = self.clients.get_mut(&id)
            && let Some(input) = edit(&mut client.editor)
        {
            self.hub.handle_request(id, client.dialect.read(&input), self.now);
            self.deliver();
        }
    }

    fn deliver(&mut self) {
        while let Some((id, event)) = self.hub.poll_event() {
            if let Some(client) = self.clients.get_mut(&id) {
                client.dialect.write(&event, &mut client.unread);
            }
        }
    }
}
