//! Linux and macOS.

mod admin;
mod signals;

use std::fs::{self, DirBuilder, File, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

pub use admin::{AdminListener, send_order};
pub use signals::{Signals, pause_job, survive_file_size_limit};

const PRIVATE_DIRECTORY: u32 = 0o700;
const PRIVATE_FILE: u32 = 0o600;

/// Makes directories that only their owner can enter.
pub fn private_directory() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(PRIVATE_DIRECTORY);
    builder
}

/// Opens a file for writing. If it has to be made, only its owner can read it.
pub fn private_file() -> OpenOptions {
    File::options().write(true).create(true).truncate(false).mode(PRIVATE_FILE).clone()
}

pub fn make_private(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(PRIVATE_FILE))
}

/// Makes a new or renamed file in `dir` outlast a power cut.
pub fn sync_directory(dir: &Path) -> io::Result<()> {
    File::open(dir)?.sync_all()
}

/// Tells a file that is open from any other that is later put under its name. Finding it does
/// not open the file, because closing that again would drop SQLite's locks.
pub type FileId = (u64, u64);

pub fn file_id(file: &Path) -> io::Result<FileId> {
    fs::metadata(file).map(|metadata| (metadata.dev(), metadata.ino()))
}

/// The path after which SQLite names a database's other files. Here it follows symbolic links.
pub fn sqlite_path(database: &Path) -> PathBuf {
    database.canonicalize().unwrap_or_else(|_| database.to_owned())
}

/// Says whether the terminal now takes escape sequences, as here it always does.
pub fn enable_escape_sequences() -> bool {
    true
}
