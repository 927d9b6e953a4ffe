//! The operator's way in: a Unix socket in the data directory.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tokio::io::{AsyncRead, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};

const SOCKET: &str = "admin.sock";

/// Its file is removed when this is dropped.
pub struct AdminListener {
    listener: UnixListener,
    path: PathBuf,
    id: super::FileId,
}

impl AdminListener {
    /// The caller must have `dir` to itself, because a socket left there is replaced.
    pub fn bind(dir: &Path) -> io::Result<Self> {
        let path = dir.join(SOCKET);
        let _ = fs::remove_file(&path);
        let socket =
            Self { listener: UnixListener::bind(&path)?, id: super::file_id(&path)?, path };
        super::make_private(&socket.path)?;
        Ok(socket)
    }

    /// Lets in only root and the server's own user. The socket's file mode says so too, but it
    /// is set a moment after the socket is made.
    pub async fn accept(&self) -> io::Result<UnixStream> {
        loop {
            let (stream, _) = self.listener.accept().await?;
            if [0, rustix::process::geteuid().as_raw()].contains(&stream.peer_cred()?.uid()) {
                return Ok(stream);
            }
        }
    }
}

impl Drop for AdminListener {
    fn drop(&mut self) {
        // Another server may have put its own there.
        if super::file_id(&self.path).is_ok_and(|id| id == self.id) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Sends the server on `dir` a whole command, and returns the stream of its answer.
pub async fn send_command(dir: &Path, command: &[u8]) -> io::Result<impl AsyncRead + Unpin> {
    let mut stream = UnixStream::connect(dir.join(SOCKET)).await?;
    stream.write_all(command).await?;
    stream.shutdown().await?;
    Ok(stream)
}
