//! Keeps a warning that outsiders can cause from flooding the log.

use std::mem;
use std::time::Duration;

use parking_lot::Mutex;

use super::now;
use crate::util::rate::{Bucket, Rate};

const RATE: Rate = Rate { interval: Duration::from_secs(10), burst: 5 };

/// The bucket, and how many warnings were left out since the last.
pub struct Throttle(Mutex<(Bucket, u64)>);

impl Throttle {
    pub fn new() -> Self {
        Self(Mutex::new((Bucket::full(now()), 0)))
    }

    /// If this one may be logged, how many were left out before it.
    pub fn allow(&self) -> Option<u64> {
        let (bucket, unlogged) = &mut *self.0.lock();
        if bucket.try_take(RATE, now()) {
            return Some(mem::take(unlogged));
        }
        *unlogged += 1;
        None
    }
}
