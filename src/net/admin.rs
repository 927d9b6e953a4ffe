//! This file has both ends of the admin socket, by which `tictactoe admin` reaches a running
//! server.
//!
//! A client sends one command, and ends it with a zero byte or the end of its input. The answer's
//! first line is `ok` or `error`, and the rest is for the operator to read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::{Mutex, MutexGuard};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::Server;
use super::listener::accept;
use super::throttle::Throttle;
use crate::hub::Plan;
use crate::protocol::Refusal;
use crate::protocol::admin::{AdminCommand, AdminError, AdminReport};
use crate::protocol::roster::Roster;
use crate::store::{Receipt, WriterHandle};
use crate::util::system::{self, AdminListener};

/// For a client to send its command, and to take its answer.
const CLIENT_TIME: Duration = Duration::from_secs(2);
const ANSWER_TIME: Duration = Duration::from_secs(10);
/// Shorter than [`ANSWER_TIME`], so that the client is still there to hear of a slow save.
const SAVE_TIME: Duration = Duration::from_secs(8);
/// Erasing rewrites the whole store, and a new name may be in any of its games.
const LONG_ANSWER_TIME: Duration = Duration::from_secs(30 * 60);

/// Why the operator has no report. Each message lacks only its full stop.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot reach a server that is running with --data {0}: {1}")]
    NoServer(PathBuf, io::Error),
    #[error("the server gave no answer, but the order may have been carried out")]
    NoAnswer,
    #[error("{0}")]
    Refused(String),
}

/// What all the admin connections share.
struct AdminService {
    server: Arc<Server>,
    store: WriterHandle,
    /// Held from the command to erase a name until its answer.
    erasure: Mutex<()>,
    /// Held by any command that changes an account, so that a roster's plan stays true.
    accounts: Mutex<()>,
}

/// Carries out commands for ever. Each has a task of its own, because `erase` can take long.
pub async fn serve(server: &Arc<Server>, listener: AdminListener, store: WriterHandle) {
    let (erasure, accounts) = Default::default();
    let service = Arc::new(AdminService { server: Arc::clone(server), store, erasure, accounts });
    let errors = Throttle::new();
    loop {
        let stream = accept(|| listener.accept(), &errors).await;
        // If a client fails or stalls, there is nobody else to report that to.
        server.tasks.spawn(Arc::clone(&service).answer(stream));
    }
}

impl AdminService {
    async fn answer(
        self: Arc<Self>,
        mut stream: impl AsyncRead + AsyncWrite + Unpin,
    ) -> io::Result<()> {
        let mut input = BufReader::new((&mut stream).take(AdminCommand::MAX_BYTES as u64)).split(0);
        let command = timeout(CLIENT_TIME, input.next_segment()).await??.unwrap_or_default();
        let report = if command.starts_with(Roster::PREFIX.as_bytes()) {
            self.run_roster(command).await
        } else {
            self.run_admin_command(&command).await.map(|report| report.to_string())
        };
        let answer = match report {
            Ok(report) => format!("ok\n{report}"),
            Err(error) => format!("error\n{error}"),
        };
        timeout(CLIENT_TIME, stream.write_all(answer.as_bytes())).await?
    }

    /// A change to the records is reported only once it is on the disk.
    async fn run_admin_command(&self, bytes: &[u8]) -> Result<AdminReport, AdminError> {
        let command = AdminCommand::parse(bytes)?;
        // A ban cannot wait, so it takes no lock.
        let _locks = match command {
            AdminCommand::Erase(_) => {
                Some((Some(self.lock_erasure()?), self.accounts.lock().await))
            }
            AdminCommand::Register(..) | AdminCommand::NewKey(_) | AdminCommand::Unregister(_) => {
                Some((None, self.lock_accounts().await?))
            }
            _ => None,
        };
        let (report, receipt) = self.server.hub.with(|hub, now| {
            let report = hub.handle_admin(command, now)?;
            // Asked under the hub's lock, so that no save can come between the two.
            let receipt = self.save_for(&report);
            Ok::<_, AdminError>((report, receipt))
        })?;
        match receipt {
            Some(receipt) => self.confirm(report, receipt).await,
            None => Ok(report),
        }
    }

    /// Reading and comparing a large table takes long, so that is done on another thread.
    async fn run_roster(&self, command: Vec<u8>) -> Result<String, AdminError> {
        let _lock = self.lock_accounts().await?;
        let hub = &self.server.hub;
        let class = hub.with(|hub, _| hub.roster_students());
        let plan = spawn_blocking(move || {
            let roster = serde_json::from_slice(command.strip_prefix(Roster::PREFIX.as_bytes())?);
            Some(Plan::new(&roster.ok()?, &class))
        });
        let plan = plan.await.ok().flatten().ok_or(AdminError::Usage)?;
        let ((outcomes, undo), receipt) = hub
            .with(|hub, now| hub.handle_roster(plan, now).map(|done| (done, self.store.save())))?;
        if receipt.done().await.is_err() {
            hub.with(|hub, now| hub.handle_undo(undo, now));
            return Err(Refusal::NotSaving.into());
        }
        serde_json::to_string(&outcomes).map_err(|_| AdminError::Usage)
    }

    fn lock_erasure(&self) -> Result<MutexGuard<'_, ()>, Refusal> {
        self.erasure.try_lock().map_err(|_| Refusal::NotSaving)
    }

    /// Nothing is saved during an erasure, so no account may change then.
    async fn lock_accounts(&self) -> Result<MutexGuard<'_, ()>, Refusal> {
        drop(self.lock_erasure()?);
        Ok(self.accounts.lock().await)
    }

    /// Asks the store for whatever makes `report` last.
    fn save_for(&self, report: &AdminReport) -> Option<Receipt> {
        match report {
            AdminReport::Erased { name, .. } => Some(self.store.erase(name.key())),
            AdminReport::Banned { .. }
            | AdminReport::BannedPlayer { .. }
            | AdminReport::Unbanned { .. }
            | AdminReport::Registered(_)
            | AdminReport::NewKey(..)
            | AdminReport::Unregistered { .. } => Some(self.store.save()),
            AdminReport::Who(_)
            | AdminReport::Bans(_)
            | AdminReport::Announced { .. }
            | AdminReport::Kicked(_)
            | AdminReport::Stopped(_) => None,
        }
    }

    /// Waits for the store, and says what has then become of the command.
    async fn confirm(
        &self,
        report: AdminReport,
        receipt: Receipt,
    ) -> Result<AdminReport, AdminError> {
        match report {
            AdminReport::Erased { name, was_found, .. } => {
                let erased = receipt.done().await.map_err(AdminError::NotErased)?;
                let was_found = was_found || erased.rows > 0 || !erased.copies.is_empty();
                Ok(AdminReport::Erased { name, was_found, deleted_copies: erased.copies })
            }
            // The hub takes back a key that could not be saved.
            AdminReport::Registered(_) | AdminReport::NewKey(..) => {
                receipt.done().await.map_err(|_| Refusal::NotSaving)?;
                Ok(report)
            }
            _ => {
                let saved = timeout(SAVE_TIME, receipt.done()).await;
                match saved.unwrap_or_else(|_| Err("the store is busy".to_owned())) {
                    Ok(_) => Ok(report),
                    Err(why) => Err(AdminError::NotSaved { report: report.to_string(), why }),
                }
            }
        }
    }
}

/// Gives the server on `dir` a command, and returns its report.
#[tokio::main(flavor = "current_thread")]
pub async fn ask(dir: &Path, command: &str) -> Result<String, Error> {
    // A zero byte would end the command early.
    let command = command.replace('\0', "\u{fffd}");
    // The server refuses a command that reaches this length, so cutting it loses nothing.
    let command = &command.as_bytes()[..command.len().min(AdminCommand::MAX_BYTES)];
    let exchange = async {
        let sent = system::send_command(dir, command).await;
        let mut stream = sent.map_err(|error| Error::NoServer(dir.to_owned(), error))?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.map_err(|_| Error::NoAnswer)?;
        match answer.split_once('\n').ok_or(Error::NoAnswer)? {
            ("ok", report) => Ok(report.into()),
            (_, error) => Err(Error::Refused(error.into())),
        }
    };
    let is_long = command.starts_with(Roster::PREFIX.as_bytes())
        || matches!(AdminCommand::parse(command), Ok(AdminCommand::Erase(_)));
    let patience = if is_long { LONG_ANSWER_TIME } else { ANSWER_TIME };
    timeout(patience, exchange).await.unwrap_or(Err(Error::NoAnswer))
}
