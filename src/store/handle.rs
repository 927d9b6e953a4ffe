//! What an operator's order can ask of the writer's thread, and wait for.

use std::sync::mpsc::Sender;

use tokio::sync::oneshot;

use super::erase::Erased;
use crate::protocol::NameKey;

/// Hands errands to a [`Writer`](super::Writer).
#[derive(Clone)]
pub struct WriterHandle {
    pub(super) queue: Sender<WriterRequest>,
}

/// To save all that has changed so far, and then perhaps to erase a name.
pub(super) struct WriterRequest {
    pub erase: Option<NameKey>,
    pub reply: oneshot::Sender<Reply>,
}

/// What had the name that was to be erased, if any; or why the errand failed.
type Reply = Result<Erased, String>;

pub struct Receipt(oneshot::Receiver<Reply>);

impl WriterHandle {
    pub fn save(&self) -> Receipt {
        self.send(None)
    }

    /// Saving pauses for this, and the hub then takes back every key that is not saved. So until
    /// it is done, the caller must order no key.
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
