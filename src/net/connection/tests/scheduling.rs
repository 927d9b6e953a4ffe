//! When a connection gets to run, and what a pause of the server costs it.

use super::*;

#[tokio::test(start_paused = true)]
async fn output_from_another_task_and_from_a_deadline_wakes_a_connection() {
    let harness = Harness::new("");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(ROOMY).await);
    x.ask("1", "Nobody came").await;
    x.ask("join", "q: back).").await;
    o.ask("1", "(X).").await;
    x.until("(q to leave)> ").await;
    x.send("5\n").await;
    o.until("X plays 5.").await;
}

#[tokio::test(start_paused = true)]
async fn a_flood_lets_others_have_a_turn_after_each_line() {
    let harness = Harness::new("");
    let mut flooder = harness.connect(ROOMY).await;
    flooder.send(&"2\n5\nq\n".repeat(1_000)).await;

    // Each turn of this task shows how many moves the flood made in one turn of its own.
    let server = Arc::clone(&harness.server);
    let observer = tokio::spawn(async move {
        let mut counts = vec![0];
        while counts.last() < Some(&2_000) {
            counts.push(server.hub.with(|hub, _| hub.stats().moves));
            tokio::task::yield_now().await;
        }
        counts
    });
    let counts = observer.await.unwrap();
    let longest_turn = counts.windows(2).map(|pair| pair[1] - pair[0]).max();
    // A line makes at most two moves: its own, and the computer's.
    assert_eq!(longest_turn, Some(2));
}

/// Advancing the clock, unlike sleeping, lets no task run meanwhile.
#[tokio::test(start_paused = true)]
async fn a_pause_of_the_server_costs_nobody_their_time() {
    let harness = Harness::new("--turn-time 12s --idle-time 20s --resume-time 20s");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(ROOMY).await);
    x.ask("1", "q: back).").await;
    o.ask("1", "(X).").await;
    drop(o);
    x.until("Holding the game").await;

    tokio::time::advance(3_600 * SECOND).await;
    let start = Instant::now();
    x.until("ran out of time").await;
    assert_eq!(start.elapsed(), 12 * SECOND);
}
