//! Sends the log to stderr from a thread of its own, so that no game ever waits for it.
//!
//! `tracing-appender` would wake its thread for each line, and its guard prints to
//! stdout, or panics, when stderr is stuck. This writer works in batches instead.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{env, mem, thread};

use clap::ValueEnum;
use parking_lot::{Condvar, Mutex, MutexGuard};
use tracing::{Level, warn};
use tracing_subscriber::prelude::*;

use super::log_filter::LogFilter;

/// Lines beyond this many unwritten bytes are dropped, and counted.
const MAX_PENDING: usize = 1024 * 1024;
const BATCH_INTERVAL: Duration = Duration::from_millis(20);
/// How long a stderr that nobody reads may hold up the exit.
const LAST_FLUSH: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Writes out what is left when it is dropped.
pub struct LogGuard(Arc<Queue>);

#[derive(Default)]
struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    pending: Vec<u8>,
    dropped_lines: u64,
    is_writing: bool,
}

pub fn start(format: LogFormat) -> io::Result<LogGuard> {
    let queue = Arc::new(Queue::default());
    let for_thread = Arc::clone(&queue);
    thread::Builder::new().name("log".into()).spawn(move || for_thread.write_forever())?;

    let layer = tracing_subscriber::fmt::layer().with_target(false).with_writer(Arc::clone(&queue));
    let layer = match format {
        LogFormat::Text => layer.boxed(),
        LogFormat::Json => layer.json().flatten_event(true).boxed(),
    };
    let wanted = env::var_os("RUST_LOG").unwrap_or_default();
    let wanted = wanted.to_string_lossy();
    let LogFilter { mut targets, ignored } = LogFilter::parse(&wanted);
    if !ignored.is_empty() {
        // The rest of the variable must not hide the warning below.
        targets = targets.with_target(module_path!(), Level::WARN);
    }
    let subscriber = tracing_subscriber::registry().with(layer).with(targets);
    subscriber.try_init().map_err(io::Error::other)?;
    for part in ignored {
        warn!(
            part,
            error = "expected a level such as warn, or tictactoe=warn",
            "ignoring RUST_LOG"
        );
    }
    Ok(LogGuard(queue))
}

impl Queue {
    fn write_forever(&self) {
        loop {
            let dropped_lines = self.write_batch();
            if dropped_lines > 0 {
                warn!(dropped_lines, "stderr was not read fast enough");
            }
            thread::sleep(BATCH_INTERVAL);
        }
    }

    /// Waits for lines, writes them all at once, and says how many were lost meanwhile.
    fn write_batch(&self) -> u64 {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.pending.is_empty());
        let batch = mem::take(&mut state.pending);

        state.is_writing = true;
        // There is nowhere left to report a failure to log.
        let _ = MutexGuard::unlocked(&mut state, || io::stderr().write_all(&batch));
        state.is_writing = false;
        self.changed.notify_all();
        mem::take(&mut state.dropped_lines)
    }
}

/// The subscriber passes one whole line to each `write`.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut state = self.state.lock();
        if state.pending.len() + line.len() <= MAX_PENDING {
            state.pending.extend_from_slice(line);
            self.changed.notify_all();
        } else {
            state.dropped_lines += 1;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for LogGuard {
    fn drop(&mut self) {
        let Queue { state, changed } = &*self.0;
        let is_unfinished = |state: &mut State| state.is_writing || !state.pending.is_empty();
        changed.wait_while_for(&mut state.lock(), is_unfinished, LAST_FLUSH);
    }
}
