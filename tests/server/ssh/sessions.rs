//! What a client gets, with a terminal and without.

use russh::ChannelMsg;

use super::start;

#[tokio::test]
async fn without_a_terminal_it_is_tcp_with_no_telnet() {
    let (_data, server, port) = start("");
    let mut player = port.guest().await;
    let greeting = player.shell().await;
    assert_eq!(greeting.replace("guest1", "guest2"), server.dial().until("choice> "));

    // Over TCP, these two bytes are telnet's Ctrl-C.
    player.send(b"\xff\xf43\nquit").await;
    player.channel.eof().await.unwrap();
    let rest = player.rest().await;
    assert!(rest.starts_with("X wins: 0") && rest.ends_with("choice> Bye.\r\n"), "{rest}");
    assert_eq!(player.exit_status, Some(0));
}

#[tokio::test]
async fn a_command_is_the_first_line_and_chat_does_not_cut_into_the_next() {
    let (_data, server, port) = start("");
    let mut player = port.guest().await;
    player.ask_for_terminal("xterm", 80).await;
    player.channel.exec(false, "join lunch").await.unwrap();
    player.until("choice> join lunch\r\n").await;
    let mut friend = server.connect();
    friend.ask("join lunch", "(X).");
    player.until("(q to leave)> ").await;

    player.channel.window_change(20, 24, 0, 0).await.unwrap();
    player.send("say 你好").await;
    assert_eq!(player.until("好").await, "say 你好");
    friend.send("say hi\n");
    let redrawn = player.until("(q to leave)> say 你好").await;
    assert!(redrawn.starts_with("\x1b[2A\r\x1b[JX to play") && redrawn.contains("hi\r\n"));

    player.send("\x7f们\r").await;
    player.until("\r\n").await;
    friend.until("你们\r\n");
}

#[tokio::test]
async fn color_starts_on_for_a_terminal_that_is_not_dumb() {
    let (_data, _server, port) = start("");
    for (term, has_color) in [(Some("xterm"), true), (Some("dumb"), false), (None, false)] {
        let mut player = port.guest().await;
        if let Some(term) = term {
            player.ask_for_terminal(term, 0).await;
        }
        player.shell().await;
        assert_eq!(player.ask("2\n5\nquit", "Bye.").await.contains('\x1b'), has_color, "{term:?}");
    }
}

#[tokio::test]
async fn all_but_one_game_session_is_refused() {
    let (_data, server, port) = start("");
    let mut player = port.guest().await;
    assert!(player.client.channel_open_session().await.is_err());
    let own_port = server.address.port().into();
    let tunnel = player.client.channel_open_direct_tcpip("127.0.0.1", own_port, "127.0.0.1", 1);
    assert!(tunnel.await.is_err());
    assert!(player.client.tcpip_forward("127.0.0.1", 0).await.is_err());

    player.channel.request_subsystem(true, "sftp").await.unwrap();
    player.channel.set_env(true, "LANG", "C").await.unwrap();
    player.channel.request_x11(true, true, "protocol", "cookie", 0).await.unwrap();
    player.channel.agent_forward(true).await.unwrap();
    for _ in 0..4 {
        assert!(matches!(player.next_message().await, Some(ChannelMsg::Failure)));
    }

    player.shell().await;
    player.channel.exec(true, "quit").await.unwrap();
    assert!(matches!(player.next_message().await, Some(ChannelMsg::Failure)));
    player.ask("3", "X wins: 0").await;
}

#[tokio::test]
async fn both_ports_count_against_one_limit() {
    let (_data, server, port) = start("--max-connections 1");
    let _in_handshake = port.dial().await.unwrap();
    assert_eq!(server.dial().rest(), "The server is full. Try again later.\r\n");
    assert!(port.dial().await.is_err());
}

#[tokio::test]
async fn closing_the_channel_ends_the_session() {
    let (_data, server, port) = start("");
    let mut player = port.guest().await;
    player.shell().await;
    player.channel.close().await.unwrap();
    player.client.send_ping().await.unwrap();
    server.logged("player=guest1 reason=lost");
}

#[tokio::test]
async fn a_shutdown_says_goodbye() {
    let (_data, server, port) = start("");
    let (mut player, mut other) = (port.guest().await, server.connect());
    player.shell().await;
    server.ask_to_stop();
    assert_eq!(player.rest().await, other.rest());
    assert_eq!(player.exit_status, Some(0));
    assert!(server.exited().0.success());
}
