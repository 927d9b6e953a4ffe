//! What an operator's order can ask of the writer's thread, and wait for.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use tokio::sync::oneshot;

use super::backup;
use crate::protocol::NameKey;

/// Hands errands to a [`Writer`](super::Writer).
#[derive(Clone)]
pub struct Errands {
    pub(super) dir: PathBuf,
    pub(super) queue: Sender<Errand>,
}

/// To save all that has changed so far, and then perhaps to erase a name.
pub(super) struct Errand {
    pub erase: Option<NameKey>,
    pub reply: oneshot::Sender<Outcome>,
}

/// How many rows had the name that was to be erased, if any; or why the errand failed.
type Outcome = Result<usize, String>;

pub struct Receipt(oneshot::Receiver<Outcome>);

impl Errands {
    pub fn save(&self) -> Receipt {
        self.send(None)
    }

    /// Saving pauses for this, and the hub then takes back every key that is not saved. So until
    /// it is done, the caller must order no key.
    pub fn erase(&self, name: NameKey) -> Receipt {
        self.send(Some(name))
    }

    /// The copies of the store that erasing does not reach, although they are in its directory.
    pub fn older_copies(&self) -> Vec<PathBuf> {
        backup::older_copies(&self.dir)
    }

    fn send(&self, erase: Option<NameKey>) -> Receipt {
        let (reply, receipt) = oneshot::channel();
        // If the writer has finished, the receipt says so.
        let _ = self.queue.send(Errand { erase, reply });
        Receipt(receipt)
    }
}

impl Receipt {
    pub async fn done(self) -> Outcome {
        self.0.await.unwrap_or_else(|_| Err("the server is stopping".to_owned()))
    }
}
