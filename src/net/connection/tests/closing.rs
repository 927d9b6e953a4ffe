//! How a connection ends, and how long its socket lingers.

use super::*;
use crate::net::connection::READ_SIZE;

#[tokio::test(start_paused = true)]
async fn a_minute_without_progress_resets_even_as_more_is_queued() {
    let harness = Harness::new("");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(16).await);
    x.ask("join a", "q: back).").await;
    o.send("join a\n").await;
    sleep(50 * SECOND).await;
    o.until("Playing").await;

    sleep(59 * SECOND).await;
    x.ask("say hello", "> ").await;
    assert!(o.is_open());
    sleep(2 * SECOND).await;
    assert!(!o.is_open() && o.is_reset());
    assert_eq!(harness.disconnects(Disconnect::Stalled), 1);
}

#[tokio::test(start_paused = true)]
async fn only_a_silent_person_is_reset_after_the_goodbye() {
    for (capacity, typed, afterwards, is_reset) in [
        (ROOMY, "4\r\n", "", true),
        (ROOMY, "3\n4\n", "", false),
        (ROOMY, &format!("{:1$}\n4\n", 3, READ_SIZE - 1), "", false),
        (ROOMY, "4\n", "more", false),
        (16, "4\n", "", false),
    ] {
        let harness = Harness::new("");
        let mut client = harness.connect(capacity).await;
        client.send(typed).await;
        client.until("Bye.\r\n").await;
        client.send(afterwards).await;
        sleep(2 * SECOND).await;
        assert_eq!((client.is_open(), client.is_reset()), (false, is_reset), "{typed:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn input_after_the_goodbye_is_discarded_for_five_seconds() {
    let harness = Harness::new("");
    let mut client = harness.connect(ROOMY).await;
    client.ask("4", "Bye.\r\n").await;
    let start = Instant::now();
    while start.elapsed() < 20 * SECOND && client.stream.write_all(b"more").await.is_ok() {
        sleep(SECOND * 3 / 10).await;
    }
    assert_eq!(start.elapsed(), SECOND * 51 / 10);
}

#[tokio::test(start_paused = true)]
async fn only_so_many_sockets_linger_and_the_rest_still_get_their_line() {
    let harness = Harness::new("--max-connections 1");
    let (mut departed, mut rejected) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        let mut player = harness.connect(ROOMY).await;
        let mut latecomer = harness.dial([127, 0, 0, 1], ROOMY);
        latecomer.until("The server is full.").await;
        player.ask("4", "Bye.").await;
        departed.push(player);
        rejected.push(latecomer);
    }
    for clients in [departed, rejected] {
        assert_eq!(clients.iter().filter(|client| client.is_open()).count(), 4);
    }
}

#[tokio::test(start_paused = true)]
async fn one_address_cannot_use_up_the_closing_sockets() {
    let harness = Harness::new("");
    let mut clients = Vec::new();
    for host in [1, 1, 1, 1, 1, 2] {
        let mut client = harness.dial([192, 0, 2, host], ROOMY);
        client.ask("4", "Bye.").await;
        clients.push(client);
    }
    let open: Vec<_> = clients.iter().map(Client::is_open).collect();
    assert_eq!(open, [true, false, false, false, false, true]);
}
