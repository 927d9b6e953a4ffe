//! The `admin` command. The doc comments of its flags are the text of `--help`.

use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use clap::{Args, Parser};

use super::Failure;
use super::roster::{self, RosterFlags};
use crate::net::admin;
use crate::protocol::admin::Order;
use crate::system;

const COMMANDS: &str = "\
Commands:
  who                 List everyone: name, address, tcp, ssh or web, and what they are doing
  announce WORDS...   Show everyone a line
  kick NAME           Close a player's connection
  ban ADDRESS [TIME]  Kick an address or a network and keep it out, for a day by default
  ban NAME [TIME]     Kick a player, and keep out their address and their registered name
  bans                List the bans
  unban ADDRESS|NAME  Lift one
  roster FILE         Register a class from a table, and print the keys; see roster --help
  register [NAME...]  Register a class, from stdin if no name is given, and print the keys
  newkey NAME         Replace a lost or stolen key
  unregister NAME     Delete a registered player
  erase NAME          Delete a player, and take their name out of all records
  stop TOURNAMENT     End a tournament";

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
    let command = match flags.command.split_first() {
        Some((word, names)) if word == "register" => Order::REGISTER.to_owned() + &list(names)?,
        Some((word, _)) if word == "roster" => {
            return roster::run(&flags.data, &RosterFlags::parse_from(&flags.command));
        }
        _ => flags.command.join(" ").replace(char::is_whitespace, " "),
    };
    let order = Order::parse(command.as_bytes());
    if matches!(order, Ok(Order::Register(..) | Order::NewKey(_))) && system::is_stdout_closed() {
        return Err(Failure::NowhereForKeys);
    }
    let report = admin::ask(&flags.data, &command)?;
    let mut stdout = io::stdout();
    match (order, stdout.write_all(report.as_bytes()).and_then(|()| stdout.flush())) {
        (Ok(Order::Register(..)), Err(error)) => Err(Failure::KeysLost(error)),
        (Ok(Order::NewKey(_)), Err(error)) => Err(Failure::NewKeyLost(error)),
        (Ok(Order::Who | Order::Bans), Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error.into())
        }
        // Any other order has been carried out, even if its report could not be written.
        _ => Ok(()),
    }
}

/// The names from the command line, or else from standard input, one a line.
fn list(names: &[String]) -> io::Result<String> {
    if !names.is_empty() {
        return Ok(names.join("\n"));
    }
    let mut bytes = Vec::new();
    // UTF-16 can halve when it is decoded, and a list that was cut must still be too long.
    io::stdin().take(2 * Order::MAX_LIST_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
