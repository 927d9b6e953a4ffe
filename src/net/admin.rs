//! The operator's Unix socket, both ends of it.
//!
//! A client sends one command and ends its input. The answer's first line is `ok` or
//! `error`, and the rest is for the operator to read.

use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};
use tokio::time::timeout;

use super::Server;
use super::listener::accept;
use super::throttle::Throttle;
use crate::protocol::admin::Order;

const MAX_COMMAND: u64 = 4 * 1024;
/// Clients are served one at a time, so this is how long one may hold up the next.
const CLIENT_TIME: Duration = Duration::from_secs(2);
const ANSWER_TIME: Duration = Duration::from_secs(10);

fn path(dir: &Path) -> PathBuf {
    dir.join("admin.sock")
}

/// The listening socket, whose file is removed when this is dropped.
pub struct AdminSocket {
    listener: UnixListener,
    path: PathBuf,
}

impl AdminSocket {
    /// The caller must have `dir` to itself, because a socket left there is replaced.
    pub fn bind(dir: &Path) -> io::Result<Self> {
        let path = path(dir);
        let _ = fs::remove_file(&path);
        let socket = Self { listener: UnixListener::bind(&path)?, path };
        fs::set_permissions(&socket.path, Permissions::from_mode(0o600))?;
        Ok(socket)
    }

    /// Carries out orders for ever.
    pub async fn serve(self, server: &Server) {
        let errors = Throttle::new();
        loop {
            let (stream, _) = accept(|| self.listener.accept(), &errors).await;
            // If a client fails or stalls, there is nobody else to report that to.
            let _ = timeout(CLIENT_TIME, answer(server, stream)).await;
        }
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

async fn answer(server: &Server, mut stream: UnixStream) -> io::Result<()> {
    // Only root and the server's own user may give orders. The socket's file mode says so too,
    // but it is set a moment after the socket is made.
    if ![0, rustix::process::geteuid().as_raw()].contains(&stream.peer_cred()?.uid()) {
        return Ok(());
    }
    let mut command = Vec::new();
    (&mut stream).take(MAX_COMMAND).read_to_end(&mut command).await?;
    let obey = |order| server.hub.with(|hub, now| hub.handle_order(order, now));
    let answer = match Order::parse(&command).and_then(obey) {
        Ok(report) => format!("ok\n{report}"),
        Err(objection) => format!("error\n{objection}"),
    };
    stream.write_all(answer.as_bytes()).await
}

/// Gives the server on `dir` a command, and returns its report or its objection.
pub fn ask(dir: &Path, command: &str) -> io::Result<Result<String, String>> {
    let mut stream = std::os::unix::net::UnixStream::connect(path(dir))?;
    stream.set_read_timeout(Some(ANSWER_TIME))?;
    // The server refuses a command that reaches this length, so cutting it loses nothing.
    io::copy(&mut Read::take(command.as_bytes(), MAX_COMMAND), &mut stream)?;
    stream.shutdown(Shutdown::Write)?;

    let mut answer = String::new();
    stream.read_to_string(&mut answer)?;
    match answer.split_once('\n') {
        Some(("ok", report)) => Ok(Ok(report.into())),
        Some((_, objection)) => Ok(Err(objection.into())),
        None => Err(io::Error::other("it gave no answer")),
    }
}
