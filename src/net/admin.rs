//! The operator's orders, at both ends of their connection.
//!
//! A client sends one command, and ends it with a zero byte or the end of its input. The
//! answer's first line is `ok` or `error`, and the rest is for the operator to read.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::timeout;

use super::Server;
use super::listener::accept;
use super::throttle::Throttle;
use crate::protocol::Refusal;
use crate::protocol::admin::{Objection, Order, Report};
use crate::store::Errands;
use crate::system::{self, AdminListener};

/// For a client to send its order, and to take its answer.
const CLIENT_TIME: Duration = Duration::from_secs(2);
const ANSWER_TIME: Duration = Duration::from_secs(10);
/// Erasing rewrites the whole store.
const ERASE_TIME: Duration = Duration::from_secs(30 * 60);

/// Carries out orders for ever. Each has a task of its own, because `erase` can take long.
pub async fn serve(server: &Arc<Server>, listener: AdminListener, store: Errands) {
    let errors = Throttle::new();
    loop {
        let stream = accept(|| listener.accept(), &errors).await;
        // If a client fails or stalls, there is nobody else to report that to.
        server.tasks.spawn(answer(Arc::clone(server), store.clone(), stream));
    }
}

async fn answer(
    server: Arc<Server>,
    store: Errands,
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut input = BufReader::new((&mut stream).take(Order::MAX_BYTES as u64)).split(0);
    let command = timeout(CLIENT_TIME, input.next_segment()).await??.unwrap_or_default();
    let answer = match obey(&server, &store, &command).await {
        Ok(report) => format!("ok\n{report}"),
        Err(objection) => format!("error\n{objection}"),
    };
    timeout(CLIENT_TIME, stream.write_all(answer.as_bytes())).await?
}

/// A key or an erasure is reported only once it is on the disk.
async fn obey(server: &Server, store: &Errands, command: &[u8]) -> Result<Report, Objection> {
    let order = Order::parse(command)?;
    let (report, errand) = server.hub.with(|hub, now| {
        let report = hub.handle_order(order, now)?;
        // Asked under the hub's lock, so that no save can come between the two.
        let errand = match &report {
            Report::NewKey(..) | Report::Registered(_) => Some(store.save()),
            Report::Erased { name, .. } => Some(store.erase(name.key())),
            _ => None,
        };
        Ok::<_, Objection>((report, errand))
    })?;
    let Some(errand) = errand else { return Ok(report) };
    match (report, errand.done().await) {
        (Report::Erased { name, was_found, .. }, Ok(rows)) => {
            let (was_found, older_copies) = (was_found || rows > 0, store.older_copies());
            Ok(Report::Erased { name, was_found, older_copies })
        }
        (Report::Erased { .. }, Err(why)) => Err(Objection::NotErased(why)),
        (report, result) => result.map(|_| report).map_err(|_| Refusal::NotSaving.into()),
    }
}

/// Gives the server on `dir` a command, and returns its report or its objection.
#[tokio::main(flavor = "current_thread")]
pub async fn ask(dir: &Path, command: &str) -> io::Result<Result<String, String>> {
    // A zero byte would end the command early.
    let command = command.replace('\0', "\u{fffd}");
    // The server refuses a command that reaches this length, so cutting it loses nothing.
    let command = &command.as_bytes()[..command.len().min(Order::MAX_BYTES)];
    let mut answer = String::new();
    let exchange =
        async { system::send_order(dir, command).await?.read_to_string(&mut answer).await };
    let is_erasing = matches!(Order::parse(command), Ok(Order::Erase(_)));
    timeout(if is_erasing { ERASE_TIME } else { ANSWER_TIME }, exchange).await??;
    match answer.split_once('\n') {
        Some(("ok", report)) => Ok(Ok(report.into())),
        Some((_, objection)) => Ok(Err(objection.into())),
        None => Err(io::Error::other("it gave no answer")),
    }
}
