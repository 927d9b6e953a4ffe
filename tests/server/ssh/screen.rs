//! The full screen over the SSH port. What it shows is tested in `src/ui/screen`.

use super::start;
use crate::support::screen::Emulator;

const TIP: &str = "Type screen on for a full-screen board.";

#[tokio::test]
async fn only_a_terminal_is_offered_the_screen_and_can_have_it() {
    let (_data, _server, port) = start("");
    for (term, can) in [(Some("xterm"), true), (Some("dumb"), false), (None, false)] {
        let mut player = port.guest().await;
        if let Some(term) = term {
            player.ask_for_terminal(term, 80).await;
        }
        assert_eq!(player.shell().await.contains(TIP), can, "{term:?}");
        player.ask("screen on", if can { "\x1b[?1049h" } else { "That needs a terminal" }).await;
    }
}

#[tokio::test]
async fn an_invitation_leads_into_a_game_that_follows_the_window_and_is_saved() {
    let (_data, server, port) = start("--screen on --public-ssh example.org");
    let mut ada = server.connect();
    let invitation = format!("Or runs: ssh -t -p {} example.org join 42", port.address.port());
    ada.ask("join 42", &invitation);

    let (mut friend, mut emulator) = (port.guest().await, Emulator::new(80, 24));
    friend.ask_for_terminal("xterm", 80).await;
    friend.channel.exec(false, "join 42").await.unwrap();
    emulator.watch_ssh(&mut friend, "guest1 to move").await;
    ada.ask("5", "Waiting for guest2");
    emulator.watch_ssh(&mut friend, "Your move").await;
    friend.send("1").await;
    emulator.watch_ssh(&mut friend, "played 1").await;
    ada.until("O plays 1.");
    friend.channel.window_change(30, 10, 0, 0).await.unwrap();
    emulator.watch_ssh(&mut friend, "This needs 30x12.").await;

    server.ask_to_stop();
    emulator.receive(friend.rest().await);
    assert!(
        !emulator.is_full_screen()
            && emulator.shows("Your game is saved. Reconnect and type: resume")
    );
    assert!(!emulator.shows(TIP));
}

#[tokio::test]
async fn the_clock_counts_down_by_itself() {
    let (_data, server, port) = start("--screen on");
    let mut ada = server.connect();
    ada.ask("1", "q: back).");
    let (mut player, mut emulator) = (port.guest().await, Emulator::new(80, 24));
    player.ask_for_terminal("xterm", 80).await;
    player.channel.exec(false, "1").await.unwrap();
    emulator.watch_ssh(&mut player, "1:5").await;
    assert!(emulator.shows("guest1 to move"));
}
