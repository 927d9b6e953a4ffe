//! This module reads the command line and runs the subcommand that it names.
//!
//! Each subcommand has a file of its own, and `serve.rs` is the one that starts the server. With no
//! subcommand, `local.rs` plays a game on stdin and stdout. Every failure comes back here as a
//! [`Failure`], which is printed as one sentence.

mod addresses;
mod admin;
mod announce;
mod backup;
mod bind;
mod deadline;
mod export;
mod flags;
mod keys;
mod local;
mod log_filter;
mod logging;
mod roster;
mod serve;
#[cfg_attr(not(feature = "ssh"), path = "no_ssh.rs")]
mod ssh;
mod usage;
mod values;
#[cfg_attr(not(feature = "web"), path = "no_web.rs")]
mod web;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fmt};

use crate::config::Config;
use crate::protocol::text::HELP_TIP;
use crate::protocol::{Program, Switch};
use crate::util::system;
use flags::{Cli, CliCommand};
use local::Echo;
pub use usage::FlagError;

/// Why the command could not do its job.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Flags(#[from] FlagError),
    #[error(transparent)]
    Export(#[from] crate::store::export::Error),
    #[error("{0} is already in use; stop what has it, or pick another with {1}")]
    PortInUse(SocketAddr, &'static str),
    #[error(transparent)]
    Admin(#[from] crate::net::admin::Error),
    #[error("the names are registered, but their keys could not be written ({0}); {1}")]
    KeysLost(io::Error, &'static str),
    #[error("the old key has ended, but the new one could not be written ({0}); run newkey again")]
    NewKeyLost(io::Error),
    #[error(
        "standard output is closed, so nothing was changed; run it again where a key can be shown"
    )]
    NowhereForKeys,
    #[error("{0} exists already, so nothing was changed; give --keys a new file")]
    KeyFileExists(PathBuf),
    #[error("--keys needs the name of a new file")]
    KeysNeedsFile,
    #[error("cannot make {0}, so nothing was changed: {1}")]
    NoKeyFile(PathBuf, io::Error),
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("nobody was registered.\n{0}")]
    Roster(#[from] roster::TableError),
    #[error("--before and --best are only for marks")]
    OnlyForMarks,
    #[error("a workbook is not text; send it to a file, as in: > marks.xlsx")]
    WorkbookOnTerminal,
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[cfg(feature = "ssh")]
    #[error(transparent)]
    HostKey(#[from] crate::net::ssh::HostKeyError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a line to stderr. `eprintln!` would panic if that were closed.
fn tell(line: fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Runs the `tictactoe` command with this process's arguments and environment.
#[must_use]
pub fn main() -> ExitCode {
    let Err(failure) = run() else {
        return ExitCode::SUCCESS;
    };
    tell(format_args!("tictactoe: {failure}."));
    match failure {
        Failure::Flags(_) | Failure::OnlyForMarks => ExitCode::from(2),
        _ => ExitCode::FAILURE,
    }
}

fn run() -> Result<(), Failure> {
    let Cli { command, player } = usage::parse_command_line()?;
    if matches!(command, Some(CliCommand::Admin(_) | CliCommand::Backup(_) | CliCommand::Export(_)))
    {
        survive_file_size_limit()?;
    }
    match command {
        None => {
            let has_local_terminal = io::stdin().is_terminal() && takes_escape_sequences();
            play_here(Config { has_local_terminal, ..player.config(local_color()) })
        }
        Some(CliCommand::Classic(flags)) => play_here(flags.config(local_color())),
        Some(CliCommand::Serve(flags)) => serve::run(*flags),
        Some(CliCommand::Admin(flags)) => admin::run(&flags),
        Some(CliCommand::Backup(flags)) => backup::run(&flags),
        Some(CliCommand::Export(flags)) => export::run(&flags),
    }
}

/// tokio needs a runtime to install a signal's handler, which stays after the runtime has gone.
#[tokio::main(flavor = "current_thread")]
async fn survive_file_size_limit() -> io::Result<()> {
    system::survive_file_size_limit()
}

fn local_color() -> Switch {
    let is_declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if !is_declined && takes_escape_sequences() { Switch::On } else { Switch::Off }
}

fn takes_escape_sequences() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    !is_dumb && io::stdout().is_terminal() && system::enable_escape_sequences()
}

fn play_here(config: Config) -> Result<(), Failure> {
    let (stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let echo = if stdin.is_terminal() { Echo::Terminal } else { Echo::Program };
    if echo == Echo::Terminal && config.program == Program::Terminal {
        // If stdout is closed, the game's own first write finds out.
        let _ = writeln!(stdout, "{HELP_TIP}");
    }

    match local::play(config, echo, stdin, stdout) {
        // The reader has seen enough, as with `tictactoe < moves | head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
