//! Waits for a virus scanner, which on Windows holds each new file open for a moment.

use std::io;
use std::time::Duration;

/// `ERROR_ACCESS_DENIED` and `ERROR_SHARING_VIOLATION`.
const HELD: [i32; 2] = [5, 32];
const PAUSE: Duration = Duration::from_millis(100);
/// A minute in all, because a large file takes long to scan.
const RETRIES: u32 = 600;

/// Repeats `attempt` for as long as another program seems to hold its file, within reason.
pub fn while_held(
    mut attempt: impl FnMut() -> io::Result<()>,
    sleep: impl Fn(Duration),
) -> io::Result<()> {
    for _ in 0..RETRIES {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| HELD.contains(&code)) => {
                sleep(PAUSE);
            }
            result => return result,
        }
    }
    attempt()
}

#[test]
fn only_a_held_file_is_waited_for_and_not_for_ever() {
    let outcome = |codes: &[i32]| {
        let mut errors = codes.iter().map(|&code| io::Error::from_raw_os_error(code));
        while_held(|| errors.next().map_or(Ok(()), Err), drop).map_err(|error| error.raw_os_error())
    };
    assert_eq!(outcome(&[5, 32, 5]), Ok(()));
    assert_eq!(outcome(&[5, 2]), Err(Some(2)));
    assert_eq!(outcome(&[32; RETRIES as usize + 1]), Err(Some(32)));
}
