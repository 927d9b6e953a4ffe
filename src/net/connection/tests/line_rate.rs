//! The line rate, and what counts towards it.

use super::*;

#[tokio::test(start_paused = true)]
async fn lines_past_the_burst_wait_while_output_still_flows() {
    let harness = Harness::new("--exempt none --line-rate 1");
    let (mut x, mut o) = (harness.connect(ROOMY).await, harness.connect(ROOMY).await);
    x.ask("1", "q: back).").await;
    o.ask("1", "(X).").await;
    let start = Instant::now();
    o.send(&("\n".repeat(210) + "games\n")).await;
    sleep(SECOND / 2).await;

    x.send("5\n").await;
    o.until("X plays 5.").await;
    assert_eq!(start.elapsed(), SECOND / 2);
    o.until("2 online").await;
    // 212 lines and three times 64 bytes, less the burst.
    assert_eq!(start.elapsed(), 15 * SECOND);
}

fn short_name(number: u32) -> String {
    format!("bot{number}")
}

fn longest_name(number: u32) -> String {
    crate::protocol::Name::longest(number).to_string()
}

#[tokio::test(start_paused = true)]
async fn sixty_floods_of_the_largest_standings_are_sent_under_100_mb_in_nine_seconds() {
    for name in [short_name, longest_name] {
        let harness = Harness::with_descriptors("", 1_024);
        let _cup = harness.fill_cup((0..256).map(name)).await;
        for format in ["text", "json"] {
            // Each connection has a rate of its own, so one stands for all sixty.
            let mut flooder = harness.dial(REMOTE, ROOMY);
            flooder.send(&format!("format {format}\n{}", "standings cup\n".repeat(400))).await;
            let total = 60 * flooder.bytes_within(9 * SECOND).await;
            assert!((10_000_000..=100_000_000).contains(&total), "{total} bytes of {format}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_answer_counts_as_several_lines_unless_the_client_is_exempt() {
    let harness = Harness::with_descriptors("--line-rate 1", 1_024);
    let _cup = harness.fill_cup((0..40).map(longest_name)).await;
    // Each answer is between 15 and 18 KiB, so 50 of them count as 300 lines. With `format`,
    // `games` and eleven times 64 bytes, that is 113 more than the burst.
    for (peer, wait) in [(REMOTE, 113 * SECOND), ([127, 0, 0, 1], Duration::ZERO)] {
        let mut client = harness.dial(peer, ROOMY);
        let start = Instant::now();
        client.send(&format!("format json\n{}games\n", "standings cup\n".repeat(50))).await;
        client.until("online").await;
        assert_eq!(start.elapsed(), wait);
    }
}

#[tokio::test(start_paused = true)]
async fn an_everyday_answer_counts_as_one_line() {
    for format in ["text", "json"] {
        for line in ["help", "help records", "2\n5\nq", "exam\n1\n3\n5\n7\nq"] {
            let harness = Harness::new("--line-rate 1");
            let mut client = harness.dial(REMOTE, ROOMY);
            let start = Instant::now();
            let typed = format!("format {format}\n{}games\n", format!("{line}\n").repeat(200));
            client.send(&typed).await;
            client.until("online").await;
            let counted = typed.lines().count() + (typed.len() - 1) / 64;
            assert_eq!(start.elapsed(), SECOND * u32::try_from(counted - 200).unwrap(), "{line}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn output_that_others_cause_does_not_count_as_lines() {
    let harness = Harness::with_descriptors("--line-rate 1", 1_024);
    let _cup = harness.fill_cup((0..40).map(longest_name)).await;
    let mut watcher = harness.dial(REMOTE, ROOMY);
    watcher.ask("format json\nwatch cup", "Watching").await;
    // Each arrival sends the watcher new standings, far faster than the rate would allow.
    for _ in 0..100 {
        let mut entrant = harness.connect(ROOMY).await;
        entrant.ask("enter cup", "You are in cup.").await;
        watcher.until(r#""type":"standings""#).await;
        entrant.ask("quit", "Bye.").await;
    }

    let start = Instant::now();
    watcher.ask(&("\n".repeat(150) + "games"), "online").await;
    assert_eq!(start.elapsed(), Duration::ZERO);
}
