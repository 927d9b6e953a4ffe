//! The key by which clients know this server again.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::ssh_key::{Fingerprint, LineEnding};
use russh::keys::{Algorithm, HashAlg, PrivateKey};

use crate::store::HOST_KEY;
use crate::util::system;

/// An ed25519 key, kept in OpenSSH's format.
pub struct HostKey(PrivateKey);

/// Each message is a sentence for the operator. Whoever prints it adds the full stop.
#[derive(Debug, thiserror::Error)]
pub enum HostKeyError {
    #[error("cannot use {0}: {1}")]
    Io(PathBuf, io::Error),
    #[error(
        "{0} is not an ed25519 key without a passphrase; restore it, or delete it for a new one"
    )]
    Unusable(PathBuf),
}

impl HostKey {
    /// Reads the key in `dir`, or makes one. It never replaces a key, because every client
    /// that knew the old one would warn of an attack.
    pub fn load_or_create(dir: &Path) -> Result<Self, HostKeyError> {
        let file = dir.join(HOST_KEY);
        let io_error = |error| HostKeyError::Io(file.clone(), error);
        let text = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Self::create(dir, &file).map_err(io_error);
            }
            text => text.map_err(io_error)?,
        };
        let key = PrivateKey::from_openssh(text).ok();
        // Refusing other kinds also keeps any RSA private key out of use, as docs/ssh.md says.
        let key = key.filter(|key| key.algorithm() == Algorithm::Ed25519 && !key.is_encrypted());
        let key = key.ok_or_else(|| HostKeyError::Unusable(file.clone()))?;
        // A restored backup may be open to other users.
        system::make_private(&file).map_err(io_error)?;
        Ok(Self(key))
    }

    /// Displays as `SHA256:...`, which is how `ssh` shows it.
    pub fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint(HashAlg::Sha256)
    }

    pub(super) fn generate() -> io::Result<Self> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(io::Error::other)?;
        Ok(Self(Ed25519Keypair::from_seed(&seed).into()))
    }

    /// Writes under another name first, so that a crash cannot leave half a key.
    fn create(dir: &Path, file: &Path) -> io::Result<Self> {
        let key = Self::generate()?;
        let text = key.0.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
        let draft = file.with_extension("new");
        let mut output = system::private_file().truncate(true).open(&draft)?;
        output.write_all(text.as_bytes())?;
        system::sync_file(&output)?;
        system::rename(&draft, file)?;
        system::sync_directory(dir)?;
        Ok(key)
    }
}

impl From<HostKey> for PrivateKey {
    fn from(key: HostKey) -> Self {
        key.0
    }
}
