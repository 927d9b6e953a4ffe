//! A `tictactoe serve` process on loopback, which ends when it is dropped.

use std::io::{BufRead, BufReader, Lines};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, ChildStdout, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::thread;

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use socket2::{Domain, Socket, Type};

use super::client::{Client, PATIENCE};
use super::system;

pub struct Server {
    child: Child,
    pub address: SocketAddr,
    stdout: Lines<BufReader<ChildStdout>>,
    log: Option<Receiver<String>>,
}

impl Server {
    /// `flags` are separated by spaces.
    pub fn start(flags: &str) -> Self {
        Self::spawn(&mut Self::command(flags)).reading_log()
    }

    pub fn command(flags: &str) -> Command {
        Self::serving(super::tictactoe(), flags)
    }

    /// As `start`, but run by a command such as `nohup`, whose words are separated by spaces.
    #[cfg(unix)]
    pub fn start_under(wrapper: &str, flags: &str) -> Self {
        let mut command = super::piped("env");
        command.args(wrapper.split_whitespace()).arg(env!("CARGO_BIN_EXE_tictactoe"));
        Self::spawn(&mut Self::serving(command, flags)).reading_log()
    }

    /// Makes `command`, which runs a `tictactoe` binary, serve on a free port of loopback.
    pub fn serving(mut command: Command, flags: &str) -> Command {
        command.arg("serve").args(flags.split_whitespace()).env("TICTACTOE_LISTEN", "127.0.0.1:0");
        command
    }

    /// Leaves stderr unread.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = system::spawn(command);
        let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
        let first = stdout.next().expect("the server starts").unwrap();
        let address = first.strip_prefix("Listening on ").unwrap().parse().unwrap();
        Self { child, address, stdout, log: None }
    }

    pub fn reading_log(mut self) -> Self {
        let (sender, receiver) = mpsc::channel();
        let mut lines = BufReader::new(self.child.stderr.take().unwrap()).lines();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line.ok()?).ok()));
        self.log = Some(receiver);
        self
    }

    pub fn discarding_log(mut self) -> Self {
        let mut stderr = self.child.stderr.take().unwrap();
        thread::spawn(move || std::io::copy(&mut stderr, &mut std::io::sink()));
        self
    }

    pub fn next_stdout_line(&mut self) -> String {
        self.try_stdout_line().unwrap()
    }

    /// `None` once the process has ended.
    pub fn try_stdout_line(&mut self) -> Option<String> {
        self.stdout.next().map(Result::unwrap)
    }

    /// Reads stdout up to the line that announces the metrics.
    pub fn metrics_address(&mut self) -> SocketAddr {
        loop {
            if let Some(url) = self.next_stdout_line().strip_prefix("Metrics on http://") {
                return url.strip_suffix("/metrics").unwrap().parse().unwrap();
            }
        }
    }

    /// Reads the log up to the next line that holds `text`.
    #[track_caller]
    pub fn logged(&self, text: &str) -> String {
        let log = self.log.as_ref().unwrap();
        let line =
            std::iter::from_fn(|| log.recv_timeout(PATIENCE).ok()).find(|line| line.contains(text));
        line.unwrap_or_else(|| panic!("{text:?} was not logged"))
    }

    /// A connection that has read nothing yet.
    pub fn dial(&self) -> Client {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        Client::new(stream)
    }

    /// As `dial`, but as a proxy does for a client at the IPv4 `address`.
    pub fn dial_from(&self, address: &str) -> Client {
        let mut client = self.dial();
        client.send(format!("PROXY TCP4 {address} 127.0.0.1 9 3333\r\n"));
        client
    }

    /// As `dial`, but its kernel takes little, so that not reading soon backs output up.
    pub fn dial_with_small_window(&self) -> Client {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_recv_buffer_size(2_048).unwrap();
        socket.connect(&self.address.into()).unwrap();
        Client::new(socket)
    }

    /// A connection at the first prompt.
    pub fn connect(&self) -> Client {
        let mut client = self.dial();
        client.until("choice> ");
        client
    }

    /// X and O at the start of a game, found through `join`, with or without a room.
    pub fn pair(&self, join: &str) -> (Client, Client) {
        let (mut x, mut o) = (self.connect(), self.connect());
        x.ask(join, "q: back).\r\n");
        o.ask(join, "(X).\r\n");
        x.until("(q to leave)> ");
        (x, o)
    }

    #[cfg(unix)]
    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    #[cfg(windows)]
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// As an operator does. It returns at once.
    pub fn ask_to_stop(&self) {
        system::ask_to_stop(self.child.id());
    }

    /// Ends the process with no warning, and waits until it has gone.
    pub fn crash(self) {
        drop(self);
    }

    /// Changes the running server's open-file limit. At 3 it can open nothing more.
    #[cfg(target_os = "linux")]
    pub fn limit_descriptors(&self, limit: u64) {
        use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

        let limit = Rlimit { current: Some(limit), ..getrlimit(Resource::Nofile) };
        prlimit(Some(self.pid()), Resource::Nofile, limit).unwrap();
    }

    /// Changes the running server's file-size limit. At 0 no write to a file succeeds.
    #[cfg(target_os = "linux")]
    pub fn limit_file_size(&self, limit: Option<u64>) {
        use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

        let usual = getrlimit(Resource::Fsize);
        let limit = Rlimit { current: limit.or(usual.current), ..usual };
        prlimit(Some(self.pid()), Resource::Fsize, limit).unwrap();
    }

    /// Holds the server still, so that it finds all that `send` sends at one wake-up.
    #[cfg(unix)]
    pub fn while_stopped(&self, send: impl FnOnce()) {
        self.signal(Signal::STOP);
        waitpid(Some(self.pid()), WaitOptions::UNTRACED).unwrap();
        send();
        self.signal(Signal::CONT);
    }

    /// Waits for the process to end, and returns the unread log.
    pub fn exited(mut self) -> (ExitStatus, Vec<String>) {
        let (id, (done, finished)) = (self.child.id(), mpsc::channel::<()>());
        thread::spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                system::kill(id);
            }
        });
        let status = self.child.wait().unwrap();
        drop(done);
        (status, self.log.take().into_iter().flatten().collect())
    }

    /// Stops the server in order, and returns the unread log.
    pub fn stop(self) -> Vec<String> {
        self.ask_to_stop();
        let (status, log) = self.exited();
        assert!(status.success(), "{status}");
        log
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
