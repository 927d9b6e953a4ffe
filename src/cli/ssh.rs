//! `serve --ssh`. In a build without the `ssh` feature, `no_ssh.rs` takes this file's place.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use tokio::net::TcpListener;

use super::Failure;
use super::announce::SshAnnouncement;
use super::bind::bind;
pub use super::values::address_or_port as address;
use crate::net::Server;
use crate::net::ssh::{self, HostKey};

pub struct SshPort {
    listener: TcpListener,
    host_key: HostKey,
}

impl SshPort {
    /// The store must have locked `dir`, so that no other server is making a key there.
    pub fn open(address: SocketAddr, dir: &Path) -> Result<Self, Failure> {
        Ok(Self { listener: bind(address, "--ssh")?, host_key: HostKey::load_or_create(dir)? })
    }

    pub fn announcement(&self) -> io::Result<SshAnnouncement> {
        let fingerprint = self.host_key.fingerprint().to_string();
        Ok(SshAnnouncement { address: self.listener.local_addr()?, fingerprint })
    }

    pub async fn serve(self, server: &Arc<Server>) {
        ssh::serve(server, self.listener, self.host_key).await;
    }
}
