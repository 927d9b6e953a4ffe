//! Whether an export's memory grows with its table.

use std::io::Read;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::Stdio;

use socket2::{Domain, Socket, Type};

use crate::probe;
use crate::stores::{self, Size};
use crate::support::{self, PATIENCE};

const ROWS: [u32; 2] = [1_000, 1_000_000];
const BUFFER_BYTES: usize = 4096;

pub fn peak_memory() {
    println!("Peak resident memory of export games");
    let [few, many] = ROWS.map(|rows| {
        let data = stores::filled(Size { finished: rows, ..Size::default() });
        let kib = peak_kib(data.path(), &["games"], rows);
        println!("  {:22}{kib} KiB", format!("{rows} rows"));
        kib
    });
    println!("  ratio                 {:.2}", many / few);
}

pub fn peak_kib(data: &Path, words: &[&str], rows: u32) -> f64 {
    // The peak can be read only while the process lives. A socket with a small buffer, unlike a
    // pipe, keeps it from ending until nearly all of its output has been read.
    let (mut output, stdout) = Socket::pair(Domain::UNIX, Type::STREAM, None).unwrap();
    stdout.set_send_buffer_size(BUFFER_BYTES).unwrap();
    output.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut export = support::tictactoe()
        .args(["export", "--data"])
        .arg(data)
        .args(words)
        .stderr(Stdio::null())
        .stdout(OwnedFd::from(stdout))
        .spawn()
        .unwrap();

    let (mut peak, mut lines, mut buffer) = (None, 0, [0; BUFFER_BYTES]);
    while let length @ 1.. = output.read(&mut buffer).unwrap() {
        peak = probe::peak_kib(&export).or(peak);
        lines += memchr::memchr_iter(b'\n', &buffer[..length]).count();
    }
    assert!(export.wait().unwrap().success());
    assert_eq!(lines, 1 + rows as usize);
    peak.unwrap()
}
