//! Where new login keys are written: in a new file, or on standard output.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::util::system;

/// Excel needs it to read UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Where keys will be written. It is opened before any key is made, so that no key is made that has nowhere to go.
pub enum KeyOutput {
    Stdout,
    File(NewFile),
}

/// A file that is deleted again unless some keys are written to it.
pub struct NewFile {
    path: PathBuf,
    file: Option<File>,
}

impl KeyOutput {
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path else {
            system::make_stdout_private();
            return if system::is_stdout_closed() {
                Err(Failure::NowhereForKeys)
            } else {
                Ok(Self::Stdout)
            };
        };
        match system::private_file().create_new(true).open(path) {
            Ok(file) => Ok(Self::File(NewFile { path: path.into(), file: Some(file) })),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(Failure::KeyFileExists(path.into()))
            }
            Err(error) => Err(Failure::NoKeyFile(path.into(), error)),
        }
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    pub fn write(self, text: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().write_all(text).and_then(|()| io::stdout().flush()),
            Self::File(mut new) => {
                if let Some(file) = &mut new.file {
                    file.write_all(&[BYTE_ORDER_MARK.as_bytes(), text].concat())?;
                    system::sync_file(file)?;
                }
                new.file = None;
                Ok(())
            }
        }
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        // Windows deletes only a file that is closed.
        if self.file.take().is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
