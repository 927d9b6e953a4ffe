//! Windows. It has no file modes: a file is as private as the folder that it is made in.

#![expect(clippy::unnecessary_wraps, reason = "on Unix these can fail")]

mod admin;

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::{io, thread};

use tokio::signal::windows::{self, CtrlBreak, CtrlC, CtrlClose, CtrlShutdown};

pub use admin::{AdminListener, send_command};

pub fn private_directory() -> DirBuilder {
    DirBuilder::new()
}

/// Not for appending, because Windows cannot lock a file that was opened for that.
pub fn private_file() -> OpenOptions {
    File::options().write(true).create(true).truncate(false).clone()
}

pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn make_stdout_private() {}

pub fn sync_file(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// A directory cannot be opened as a file here, and NTFS journals its changes.
pub fn sync_directory(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A rename is denied here while another program has the file open, or any file below it.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    super::retry::while_held(|| fs::rename(from, to), thread::sleep)
}

/// A file that SQLite has open can be neither deleted nor replaced here, so its name is enough.
pub type FileId = ();

pub fn file_id(file: &Path) -> io::Result<FileId> {
    file.metadata().map(drop)
}

/// There are no jobs to pause here.
pub fn pause_job() -> io::Result<()> {
    Ok(())
}

/// SQLite does not follow symbolic links here.
pub fn sqlite_path(database: &Path) -> PathBuf {
    database.to_owned()
}

/// There is no such limit here.
pub fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}

/// A write would not tell, because Rust lets writes to a missing handle succeed.
pub fn is_stdout_closed() -> bool {
    io::stdout().as_raw_handle().is_null()
}

/// Says whether the console now takes escape sequences, which an old one cannot.
pub fn enable_escape_sequences() -> bool {
    anstyle_query::windows::enable_ansi_colors() == Some(true)
}

/// The console's events that stop the server.
pub struct Signals {
    ctrl_c: CtrlC,
    ctrl_break: CtrlBreak,
    /// After this, Windows ends the process in about 5 seconds: enough for the last save.
    close: CtrlClose,
    /// Do not count on this. Windows sends it to no program that has loaded `user32.dll`, as the
    /// full screen's libraries do.
    shutdown: CtrlShutdown,
}

impl Signals {
    /// From now on, these events wait for [`Signals::first`] and do not end the process.
    pub fn catch() -> io::Result<Self> {
        Ok(Self {
            ctrl_c: windows::ctrl_c()?,
            ctrl_break: windows::ctrl_break()?,
            close: windows::ctrl_close()?,
            shutdown: windows::ctrl_shutdown()?,
        })
    }

    pub async fn first(&mut self) {
        tokio::select! {
            _ = self.ctrl_c.recv() => {}
            _ = self.ctrl_break.recv() => {}
            _ = self.close.recv() => {}
            _ = self.shutdown.recv() => {}
        }
    }

    pub async fn second(&mut self) {
        self.first().await;
    }
}
