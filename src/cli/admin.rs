//! The `admin` command. The doc comments of its flags are the text of `--help`.

use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use clap::{Args, Parser};

use super::Failure;
use super::keys::KeyOutput;
use super::roster::{self, RosterFlags};
use crate::net::admin;
use crate::protocol::admin::AdminCommand;

const COMMANDS: &str = "\
Commands:
  who                 List everyone: name, address, tcp, ssh or web, and what they are doing
  announce WORDS...   Show everyone a line
  kick NAME           Close a player's connection
  ban ADDRESS [TIME]  Kick an address or a network and keep it out, for a day by default
  ban NAME [TIME]     Kick a player, and keep out their address and their registered name
  bans                List the bans
  unban ADDRESS|NAME  Lift one
  roster FILE         Register or correct a class from a table; see roster --help
  register [NAME...]  Register a class, from stdin if no name is given, and print the keys
  newkey NAME         Replace a lost or stolen key
  unregister NAME     Delete a registered player
  erase NAME          Delete a player, and take their name out of all records
  stop TOURNAMENT     End a tournament

roster, register and newkey take --keys FILE, to write the keys to a new file.";

#[derive(Debug, Args)]
#[command(after_help = COMMANDS)]
pub struct AdminFlags {
    /// Where the running server keeps its records
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// One of the commands below, and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

pub fn run(flags: &AdminFlags) -> Result<(), Failure> {
    let (data, mut words) = (&flags.data, flags.command.clone());
    let line = one_line(&words);
    match line.split_whitespace().next().unwrap_or_default() {
        "roster" if words[0] == "roster" => roster::run(data, &RosterFlags::parse_from(words)),
        "register" if words[0] == "register" => {
            let file = take_key_file(&mut words)?;
            let command = AdminCommand::REGISTER.to_owned() + &list(&words[1..])?;
            let output = KeyOutput::open(file.as_deref())?;
            let written = output.write(admin::ask(data, &command)?.as_bytes());
            written.map_err(|error| Failure::KeysLost(error, "use newkey"))
        }
        "newkey" => {
            let output = KeyOutput::open(take_key_file(&mut words)?.as_deref())?;
            output
                .write(admin::ask(data, &one_line(&words))?.as_bytes())
                .map_err(Failure::NewKeyLost)
        }
        word => {
            let (report, mut stdout) = (admin::ask(data, &line)?, io::stdout());
            match stdout.write_all(report.as_bytes()).and_then(|()| stdout.flush()) {
                Err(error)
                    if ["who", "bans"].contains(&word) && error.kind() != ErrorKind::BrokenPipe =>
                {
                    Err(error.into())
                }
                // Any other command has been carried out, even if its report could not be written.
                _ => Ok(()),
            }
        }
    }
}

fn one_line(words: &[String]) -> String {
    words.join(" ").replace(char::is_whitespace, " ")
}

/// A name may begin with a dash, so clap cannot tell this flag from the names around it.
fn take_key_file(words: &mut Vec<String>) -> Result<Option<PathBuf>, Failure> {
    let Some(at) = words.iter().position(|word| word == "--keys") else { return Ok(None) };
    let file = words.get(at + 1).ok_or(Failure::KeysNeedsFile)?.into();
    words.drain(at..at + 2);
    Ok(Some(file))
}

/// The names from the command line, or else from standard input, one a line.
fn list(names: &[String]) -> io::Result<String> {
    if !names.is_empty() {
        return Ok(names.join("\n"));
    }
    let mut bytes = Vec::new();
    // UTF-16 can halve when it is decoded, and a list that was cut must still be too long.
    io::stdin().take(2 * AdminCommand::MAX_LIST_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
