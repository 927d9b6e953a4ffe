//! The operator's way in: a named pipe, whose name is in a file in the data directory.
//!
//! All users share one space of pipe names. A random name cannot be taken by another beforehand.

use std::path::{Path, PathBuf};
use std::{fs, io};

use interprocess::os::windows::named_pipe::tokio::{DuplexPipeStream, PipeListener};
use interprocess::os::windows::named_pipe::{PipeListenerOptions, pipe_mode::Bytes};
use interprocess::os::windows::security_descriptor::SecurityDescriptor;
use tokio::io::{AsyncRead, AsyncWriteExt};

const NAME_FILE: &str = "admin.pipe";

/// Its file is removed when this is dropped.
pub struct AdminListener {
    listener: PipeListener<Bytes, Bytes>,
    path: PathBuf,
}

impl AdminListener {
    /// The caller must have `dir` to itself, because a name left there is replaced.
    pub fn bind(dir: &Path) -> io::Result<Self> {
        let id = getrandom::u64().map_err(io::Error::other)?;
        // All access for the pipe's owner, and none for anyone else.
        let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
        let options =
            PipeListenerOptions::new().path(pipe(id)).security_descriptor(Some(owner_only));
        let listener = Self { listener: options.create_tokio_duplex()?, path: dir.join(NAME_FILE) };
        fs::write(&listener.path, id.to_string())?;
        Ok(listener)
    }

    pub async fn accept(&self) -> io::Result<DuplexPipeStream<Bytes>> {
        self.listener.accept().await
    }
}

impl Drop for AdminListener {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Sends the server on `dir` a whole command, and returns the stream of its answer.
pub async fn send_command(dir: &Path, command: &[u8]) -> io::Result<impl AsyncRead + Unpin> {
    let id = fs::read_to_string(dir.join(NAME_FILE))?.parse().map_err(io::Error::other)?;
    let mut stream = DuplexPipeStream::<Bytes>::connect_by_path(pipe(id)).await?;
    // A pipe cannot be closed in one direction, so a zero byte ends the command.
    stream.write_all(&[command, &[0]].concat()).await?;
    Ok(stream)
}

fn pipe(id: u64) -> String {
    format!(r"\\.\pipe\tictactoe-{id}")
}
