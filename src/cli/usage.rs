//! Parses flags from the command line, the environment or a caller, with one-line errors.

use std::env;
use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Args, Command, CommandFactory, FromArgMatches};

use super::flags::{Cli, ConfigFlags};
use crate::config::Config;

const PREFIX: &str = "TICTACTOE_";

/// A flag or its value was wrong. It displays as one line that says how.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct FlagError(String);

impl Config {
    /// The configuration that `tictactoe serve` has with these flags. It reads no
    /// environment variable, and takes none of the flags about ports, proxies, files or the
    /// log, which belong to the binary.
    ///
    /// # Errors
    ///
    /// If a flag is unknown or has a bad value.
    pub fn from_flags<I>(flags: I) -> Result<Self, FlagError>
    where
        I: IntoIterator<Item: Into<OsString> + Clone>,
    {
        let command = Command::new("serve").no_binary_name(true).disable_help_flag(true);
        let matches = ConfigFlags::augment_args(command).try_get_matches_from(flags);
        let flags = matches.and_then(|matches| ConfigFlags::from_arg_matches(&matches));
        flags.map(|flags| flags.into_config(None)).map_err(|error| FlagError(one_line(&error)))
    }
}

/// Exits after answering `--help` or `--version`.
pub fn parse_command_line() -> Result<Cli, FlagError> {
    let command = Cli::command()
        .mut_subcommand("serve", |serve| serve.mut_args(with_variable))
        .mut_subcommand("export", |export| export.mut_arg("data", with_variable))
        .mut_subcommand("backup", |backup| backup.mut_arg("data", with_variable))
        .mut_subcommand("admin", |admin| admin.mut_arg("data", with_variable));
    let cli = command.try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches));
    cli.map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let source = variable_behind(&error).map(|variable| format!("{variable}: "));
        FlagError(source.unwrap_or_default() + &one_line(&error))
    })
}

/// Lets `TICTACTOE_<FLAG>` stand in for a flag. An empty variable counts as unset.
fn with_variable(arg: Arg) -> Arg {
    match arg.get_long().map(variable) {
        Some(name) if env::var_os(&name).is_none_or(|value| !value.is_empty()) => {
            arg.env(name).hide_env_values(true)
        }
        _ => arg,
    }
}

fn variable(flag: &str) -> String {
    format!("{PREFIX}{}", flag.replace('-', "_").to_uppercase())
}

/// The variable that holds the bad value, which clap's message would blame on a flag.
fn variable_behind(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ContextValue::to_string);
    let arg = context(ContextKind::InvalidArg)?;
    let name = variable(arg.trim_start_matches('-').split(' ').next()?);
    (env::var(&name).ok()? == context(ContextKind::InvalidValue)?).then_some(name)
}

/// The problem and any tip from clap's message, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let message = error.render().to_string();
    let paragraphs = message.trim_start_matches("error: ").split("\n\n");
    let parts: Vec<String> = paragraphs
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    parts.join("; ")
}
