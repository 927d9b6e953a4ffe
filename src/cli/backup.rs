//! The `backup` command. The doc comments of its flags are the text of `--help`.

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use crate::store;

#[derive(Debug, Args)]
pub struct BackupFlags {
    /// Where the server keeps its records
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The directory to make, which must not exist
    to: PathBuf,
}

pub fn run(flags: &BackupFlags) -> Result<(), Failure> {
    Ok(store::back_up(&flags.data, &flags.to)?)
}
