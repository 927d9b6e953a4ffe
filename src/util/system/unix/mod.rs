//! Linux and macOS.

mod admin;
mod signals;

use std::fs::{self, DirBuilder, File, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{FileType, Mode, OFlags, fchmod, fcntl_getfl, fstat, fsync, stat};
use rustix::io::Errno;

pub use admin::{AdminListener, send_command};
pub use signals::{Signals, pause_job, survive_file_size_limit};

const PRIVATE_DIRECTORY: u32 = 0o700;
const PRIVATE_FILE: u32 = 0o600;
/// The ways in which a file system says that it has no such kind of sync.
const UNSUPPORTED: [Errno; 4] = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];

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

/// If standard output is a plain file, only its owner may then read it. Where that cannot be
/// changed, as on a memory stick, it stays as it is.
pub fn make_stdout_private() {
    if fstat(io::stdout()).is_ok_and(|file| FileType::from_raw_mode(file.st_mode).is_file()) {
        let _ = fchmod(io::stdout(), Mode::RUSR | Mode::WUSR);
    }
}

/// Makes what was written to `file` outlast a power cut, as far as its file system can.
pub fn sync_file(file: &File) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        Errno::from_io_error(error).is_some_and(|errno| UNSUPPORTED.contains(&errno))
    };
    // On macOS `sync_all` asks for `F_FULLFSYNC`, which a network share lacks.
    file.sync_all()
        .or_else(|error| if is_unsupported(&error) { Ok(fsync(file)?) } else { Err(error) })
        .or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Makes a new or renamed file in `dir` outlast a power cut.
pub fn sync_directory(dir: &Path) -> io::Result<()> {
    sync_file(&File::open(dir)?)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// A device and an inode, which show whether another file has been put under the same name.
/// [`file_id`] does not open the file, because closing it again would drop SQLite's locks.
pub type FileId = (u64, u64);

pub fn file_id(file: &Path) -> io::Result<FileId> {
    fs::metadata(file).map(|metadata| (metadata.dev(), metadata.ino()))
}

/// The path after which SQLite names a database's other files. Here it follows symbolic links.
pub fn sqlite_path(database: &Path) -> PathBuf {
    database.canonicalize().unwrap_or_else(|_| database.to_owned())
}

/// Whether the process was started with no standard output. Rust then opens `/dev/null` in its
/// place, so writes succeed. Unlike a shell's `> /dev/null`, it opens that for reading too.
pub fn is_stdout_closed() -> bool {
    let (Ok(stdout), Ok(null)) = (fstat(io::stdout()), stat("/dev/null")) else { return false };
    (stdout.st_dev, stdout.st_ino) == (null.st_dev, null.st_ino)
        && fcntl_getfl(io::stdout()).is_ok_and(|flags| !flags.contains(OFlags::WRONLY))
}

/// Says whether the terminal now takes escape sequences, as here it always does.
pub fn enable_escape_sequences() -> bool {
    true
}

#[test]
#[cfg(target_os = "linux")]
fn a_sync_that_is_not_supported_is_no_failure() {
    let file = File::open("/dev/null").unwrap();
    file.sync_all().unwrap_err();
    sync_file(&file).unwrap();
}
