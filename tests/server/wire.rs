//! What terminals really send, over a real socket.

use crate::support::Server;

#[test]
fn a_packet_for_each_key_makes_the_move_that_was_meant() {
    let server = Server::start("");
    let mut client = server.connect();
    client.ask("2", "(q to leave)> ");
    for key in b"4\x08\x1b[D\xc35\r" {
        client.send([*key]);
    }
    assert!(client.until("> ").starts_with("Computer plays 1.\r\n"));
    client.send("\0");
    assert!(client.ask("q", "> ").starts_with("Game left.\r\n"));
}

#[test]
fn negotiation_is_refused_before_any_text() {
    let server = Server::start("");
    let mut client = server.connect();
    client.send(b"\xff\xfb\x1f\xff\xfd\x01\xff\xed\xff\xfd\x06\xff\xed\xff\xfd\x064\r\n");
    assert_eq!(client.take(99), b"\xff\xfe\x1f\xff\xfc\x01\xff\xfc\x06\xff\xfc\x06Bye.\r\n");
}

#[test]
fn ctrl_c_quits_and_holds_no_seat() {
    let server = Server::start("");
    for (keys, farewell) in
        [(&b"\xff\xf4"[..], &b"\xff\xfc\x06\r\nBye.\r\n"[..]), (b"\x03", b"\r\nBye.\r\n")]
    {
        let (mut x, mut o) = server.pair("1");
        x.send(keys);
        assert_eq!(x.take(99), farewell);
        assert!(o.until("\r\n").ends_with("left the game.\r\n"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_synch_in_the_middle_of_input_loses_nothing() {
    let server = Server::start("");
    let mut client = server.connect();
    server.while_stopped(|| {
        client.send("3\r\n");
        client.socket.send_out_of_band(b"\xff").unwrap();
        client.send(b"\xf24\r\n");
    });
    assert!(client.rest().ends_with("choice> Bye.\r\n"));
}

#[test]
fn other_protocols_are_closed_before_they_can_act() {
    let server = Server::start("");
    let mut waiting = server.connect();
    waiting.ask("1", "q: back).\r\n");
    for opening in [&b"POST / HTTP/1.1\r\n\r\n"[..], b"\x16\x03\x01\n", b"SSH-2.0-OpenSSH_9.2\r\n"]
    {
        let mut client = server.connect();
        client.send([opening, b"1\r\n"].concat());
        assert_eq!(client.rest(), "");
    }
    assert_eq!(waiting.ask("games", "\r\n"), "1 online, 1 waiting.\r\n");
}

#[test]
fn names_and_chat_arrive_as_plain_text() {
    let server = Server::start("");
    let (mut x, mut o) = (server.connect(), server.connect());
    x.ask("name a\u{202e}d\x1b[31ma", "You are ada.");
    x.ask("1", "q: back).");
    o.ask("1", "Waiting for ada (X).\r\n");
    x.send("say hi\x1b[2J\x07\u{9b} \x1b]0;title\x07the\u{2067}re\n");
    assert_eq!(o.until("\r\n"), "[ada] hi there\r\n");
}

#[test]
fn are_you_there_gets_the_status_on_a_line_of_its_own() {
    let server = Server::start("");
    let mut client = server.connect();
    client.send(b"\xff\xf6");
    assert_eq!(client.until("> "), "\r\nchoice> ");
    client.ask("join lunch", "(q: back).\r\n");
    client.send(b"\xff\xf6");
    assert_eq!(client.until("\r\n"), "Waiting in room lunch (q: back).\r\n");
}

#[test]
fn a_terminal_in_another_encoding_is_told_so() {
    let server = Server::start("");
    let mut client = server.connect();
    for line in [&b"name Jos\xe9\n"[..], b"say \xef\xf0\xff\xec\xee\n"] {
        client.send(line);
        assert_eq!(
            client.until("> "),
            "That is not UTF-8. Set your terminal to UTF-8.\r\nchoice> "
        );
    }
}

#[test]
fn a_whole_game_can_be_piped_in_without_its_last_line_end() {
    let server = Server::start("");
    let mut client = server.dial();
    client.send("2\n1\n9\n7\n4");
    client.end_input();
    let output = client.rest();
    assert!(output.contains("You win.\r\n") && output.ends_with("choice> \r\nBye.\r\n"));
}

#[test]
fn fifty_thousand_piped_lines_are_all_answered() {
    let server = Server::start("");
    let mut reader = server.dial();
    let mut writer = crate::support::Client::new(reader.socket.try_clone().unwrap());
    // The lines after the 4 are never read as commands, and must not cost the last answers.
    let piping =
        std::thread::spawn(move || writer.send("3\n".repeat(50_000) + &"4\n".repeat(5_000)));
    let output = reader.rest();
    piping.join().unwrap();
    assert_eq!(output.matches("X wins: 0").count(), 50_000);
    assert!(output.ends_with("choice> Bye.\r\n"));
}
