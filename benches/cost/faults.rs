//! What a misbehaving client costs: memory should stay flat, and the CPU at rest.

use std::time::{Duration, Instant};

use crate::probe;
use crate::support::Flooder;
use crate::support::Server;

const SETTLING: Duration = Duration::from_secs(1);
const MEASURED: Duration = Duration::from_secs(2);

pub fn one_by_one() {
    println!("One fault for {MEASURED:?}, with --exempt none as for a remote client");
    for (name, opening, piece, reads) in [
        ("says nothing", &b""[..], &b""[..], false),
        ("floods and reads", b"", b"help\n", true),
        ("floods and never reads", b"", b"help\n", false),
        ("sends an endless line", b"", b"xxxx", true),
        ("sends endless telnet", b"", b"\xff\xfd\x01", true),
        ("floods after quit", b"quit\n", b"xxxx", true),
    ] {
        let server = start();
        let mut flooder = Flooder::new(&server, piece, reads);
        flooder.send(opening);
        report(name, &server, || flooder.pump());
    }

    let server = start();
    server.limit_descriptors(3);
    let _newcomer = server.dial();
    report("out of descriptors", &server, || ());
}

fn start() -> Server {
    Server::spawn(&mut Server::command("--exempt none")).discarding_log()
}

fn report(name: &str, server: &Server, mut misbehave: impl FnMut()) {
    let mut keep_up_for = |time| {
        let start = Instant::now();
        while start.elapsed() < time {
            misbehave();
        }
        (probe::cpu_time(server), probe::resident_kib(server))
    };
    let (cpu_before, kib_before) = keep_up_for(SETTLING);
    let (cpu_after, kib_after) = keep_up_for(MEASURED);
    let share = cpu_after.saturating_sub(cpu_before).div_duration_f64(MEASURED);
    println!("  {name:24}{:.1}% of a core, {:+} KiB", share * 100.0, kib_after - kib_before);
}
