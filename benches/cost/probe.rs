//! What Linux says a process has used.

use std::fs;
use std::process::Child;
use std::time::Duration;

use crate::support::Server;

/// User and kernel time, over all threads.
pub fn cpu_time(server: &Server) -> Duration {
    let threads = fs::read_dir(format!("/proc/{}/task", server.pid())).unwrap();
    let on_cpu = threads.map(|thread| {
        let stats = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
        Duration::from_nanos(stats.split(' ').next().unwrap().parse().unwrap())
    });
    on_cpu.sum()
}

/// Counted from the page tables, because the figure in `status` lags.
pub fn resident_kib(server: &Server) -> f64 {
    kib(&format!("/proc/{}/smaps_rollup", server.pid()), "Rss:").unwrap()
}

/// The most that has been resident so far, or `None` once the process has ended.
pub fn peak_kib(child: &Child) -> Option<f64> {
    kib(&format!("/proc/{}/status", child.id()), "VmHWM:")
}

pub fn server_peak_kib(server: &Server) -> f64 {
    kib(&format!("/proc/{}/status", server.pid()), "VmHWM:").unwrap()
}

/// The whole machine's kernel objects, sockets among them.
pub fn slab_kib() -> f64 {
    kib("/proc/meminfo", "Slab:").unwrap()
}

fn kib(path: &str, field: &str) -> Option<f64> {
    let text = fs::read_to_string(path).unwrap();
    let mut words = text.split_whitespace().skip_while(|&word| word != field);
    words.nth(1)?.parse().ok()
}
