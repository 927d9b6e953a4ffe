//! An admin command uses a [`WriterHandle`] to ask the writer's thread for a save, and to wait for
//! it.

use std::sync::mpsc::Sender;

use tokio::sync::oneshot;

use super::erase::Erased;
use crate::protocol::NameKey;

/// Sends requests to a [`Writer`](super::Writer).
#[derive(Clone)]
pub struct WriterHandle {
    pub(super) queue: Sender<WriterRequest>,
}

/// To save all that has changed so far, and then perhaps to erase a name.
pub(super) struct WriterRequest {
    pub erase: Option<NameKey>,
    pub reply: oneshot::Sender<Reply>,
}

/// What had the name that was to be erased, if any; or why the request failed.
type Reply = Result<Erased, String>;

pub struct Receipt(oneshot::Receiver<Reply>);

impl WriterHandle {
    pub fn save(&self) -> Receipt {
        self.send(None)
    }

    /// Saving pauses for this, and the hub then takes back every key that is not saved. So until
    /// it is done, the caller must make no key.
    pub fn erase(&self, name: NameKey) -> Receipt {
        self.send(Some(name))
    }

    fn send(&self, erase: Option<NameKey>) -> Receipt {
        let (reply, receipt) = oneshot::channel();
        // If the writer has finished, the receipt says so.
        let _ = self.queue.send(WriterRequest { erase, reply });
        Receipt(receipt)
    }
}

impl Receipt {
    pub async fn done(self) -> Reply {
        self.0.await.unwrap_or_else(|_| Err("the server is stopping".to_owned()))
    }
}
