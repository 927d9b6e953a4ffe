//! The operator's orders, at both ends of their connection.
//!
//! A client sends one command, and ends it with a zero byte or the end of its input. The
//! answer's first line is `ok` or `error`, and the rest is for the operator to read.

use std::io;
use std::path::Path;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::timeout;

use super::Server;
use super::listener::accept;
use super::throttle::Throttle;
use crate::protocol::admin::Order;
use crate::system::{self, AdminListener};

const MAX_COMMAND: usize = 4 * 1024;
/// Clients are served one at a time, so this is how long one may hold up the next.
const CLIENT_TIME: Duration = Duration::from_secs(2);
const ANSWER_TIME: Duration = Duration::from_secs(10);

/// Carries out orders for ever.
pub async fn serve(server: &Server, listener: AdminListener) {
    let errors = Throttle::new();
    loop {
        let stream = accept(|| listener.accept(), &errors).await;
        // If a client fails or stalls, there is nobody else to report that to.
        let _ = timeout(CLIENT_TIME, answer(server, stream)).await;
    }
}

async fn answer(
    server: &Server,
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
) -> io::Result<()> {
    let input = BufReader::new((&mut stream).take(MAX_COMMAND as u64));
    let command = input.split(0).next_segment().await?.unwrap_or_default();
    let obey = |order| server.hub.with(|hub, now| hub.handle_order(order, now));
    let answer = match Order::parse(&command).and_then(obey) {
        Ok(report) => format!("ok\n{report}"),
        Err(objection) => format!("error\n{objection}"),
    };
    stream.write_all(answer.as_bytes()).await
}

/// Gives the server on `dir` a command, and returns its report or its objection.
#[tokio::main(flavor = "current_thread")]
pub async fn ask(dir: &Path, command: &str) -> io::Result<Result<String, String>> {
    // The server refuses a command that reaches this length, so cutting it loses nothing.
    let command = &command.as_bytes()[..command.len().min(MAX_COMMAND)];
    let mut answer = String::new();
    let exchange =
        async { system::send_order(dir, command).await?.read_to_string(&mut answer).await };
    timeout(ANSWER_TIME, exchange).await??;
    match answer.split_once('\n') {
        Some(("ok", report)) => Ok(Ok(report.into())),
        Some((_, objection)) => Ok(Err(objection.into())),
        None => Err(io::Error::other("it gave no answer")),
    }
}
