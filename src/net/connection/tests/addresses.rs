//! What a connection inherits from earlier ones of its address.

use super::*;

#[tokio::test(start_paused = true)]
async fn connecting_too_fast_delays_the_greeting_and_holds_a_place() {
    let harness = Harness::new("--max-per-address 2");
    let start = Instant::now();
    for _ in 0..128 {
        harness.dial([192, 0, 2, 1], ROOMY).ask("4", "Bye.").await;
    }
    let [mut first, mut second, mut third] = [(); 3].map(|()| harness.dial([192, 0, 2, 1], ROOMY));
    third.until("Too many connections").await;
    harness.dial([192, 0, 2, 2], ROOMY).until("guest129").await;
    assert_eq!(start.elapsed(), Duration::ZERO);

    first.until("guest130").await;
    assert_eq!(start.elapsed(), SECOND / 5);
    second.until("guest131").await;
    assert_eq!(start.elapsed(), SECOND * 2 / 5);
}

#[tokio::test(start_paused = true)]
async fn a_block_goes_by_address_too_unless_that_is_shared_or_exempt() {
    for (flags, pests_host, is_kept_away) in [
        ("", 2, true),
        ("", 1, false),
        ("--exempt 192.0.2.2", 2, false),
        ("--max-per-address 0", 2, false),
    ] {
        let harness = Harness::new(flags);
        let mut ada = harness.dial([192, 0, 2, 1], ROOMY);
        ada.ask("1", "q: back).").await;
        harness.dial([192, 0, 2, pests_host], ROOMY).ask("1\nquit", "Bye.").await;
        // In this order the pest is gone before the block, and comes back as another guest.
        ada.ask("block\njoin", "q: back).").await;
        let answer = harness.dial([192, 0, 2, pests_host], ROOMY).ask("1", "Waiting").await;
        assert_eq!(!answer.contains("Playing"), is_kept_away, "{flags} {pests_host}");
    }
}
