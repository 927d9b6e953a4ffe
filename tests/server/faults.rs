//! Whatever one client does, two others can play. `cargo bench` measures the cost.

use std::io::Write;
use std::net::Shutdown;
use std::thread;

use crate::support::Server;

/// Plays a game while `fault`, or what it returns, is in effect.
fn play_through<T>(server: &Server, fault: impl FnOnce() -> T) {
    let (mut x, mut o) = server.pair("join bystanders");
    let _lasting = fault();
    x.beat(&mut o);
}

#[test]
fn a_client_that_does_not_read_is_not_read_and_loses_nothing() {
    let server = Server::start("");
    let mut client = server.dial_with_small_window();
    play_through(&server, || client.send("help\n".repeat(200) + "quit\n"));
    let output = client.rest();
    assert_eq!(output.matches("say goodbye").count(), 200);
    assert!(output.ends_with("Bye.\r\n"));
}

#[test]
fn a_watcher_that_does_not_read_is_dropped_and_delays_nobody() {
    let server = Server::start("");
    let (mut x, mut o) = server.pair("join lunch");
    let mut watcher = server.dial_with_small_window();
    watcher.ask("watch lunch", "Watching (q: back).");
    x.play_series(&mut o, 400);
    server.logged("player=guest3 reason=backlog");
    x.ask("games", "2 online");
}

#[test]
fn a_flood_does_not_stop_a_game() {
    let server = Server::start("");
    let flooder = server.connect();
    let flood = "3\n".repeat(10_000);
    thread::scope(|scope| {
        play_through(&server, || {
            scope.spawn(|| {
                (0..1_000).try_for_each(|_| (&flooder.socket).write_all(flood.as_bytes()))
            });
            scope.spawn(|| std::io::copy(&mut &flooder.socket, &mut std::io::sink()));
        });
        flooder.socket.shutdown(Shutdown::Both).unwrap();
    });
}

#[test]
fn an_endless_line_ends_only_its_own_connection() {
    let server = Server::start("");
    let mut client = server.connect();
    play_through(&server, || client.send("x".repeat(100_000)));
    assert_eq!(client.rest(), "That line is too long.\r\nchoice> \r\nBye.\r\n");
}

#[test]
fn silence_half_closing_and_resets_stop_no_game() {
    let server = Server::start("");
    play_through(&server, || {
        for _ in 0..50 {
            let mut client = server.dial();
            client.send("help\n2\n5");
            client.reset();
        }
        let mut half_closed = server.connect();
        half_closed.end_input();
        assert_eq!(half_closed.rest(), "\r\nBye.\r\n");
        (half_closed, server.dial())
    });
}

#[cfg(target_os = "linux")]
mod on_linux {
    use super::*;

    #[test]
    fn nobody_is_paired_with_a_newcomer_who_has_already_hung_up() {
        let server = Server::start("");
        let (mut waiting, mut leaving) = (server.connect(), server.connect());
        waiting.ask("1", "q: back).\r\n");
        server.while_stopped(|| {
            leaving.send("1\n");
            leaving.end_input();
        });
        assert!(leaving.rest().ends_with("q: back).\r\nBye.\r\n"));
        assert_eq!(waiting.ask("games", "\r\n"), "1 online, 1 waiting.\r\n");
    }

    #[test]
    fn nobody_is_paired_with_a_waiter_whose_going_is_not_yet_read() {
        for join in ["1", "join lunch"] {
            let server = Server::start("");
            let (mut leaving, mut arriving) = (server.connect(), server.connect());
            leaving.ask(join, "q: back).\r\n");
            server.while_stopped(|| {
                arriving.send(format!("{join}\n"));
                leaving.end_input();
            });
            assert!(!arriving.until("Waiting").contains("Playing"));
        }
    }

    #[test]
    fn running_out_of_descriptors_only_delays_newcomers() {
        let server = Server::start("");
        let mut newcomer = None;
        play_through(&server, || {
            server.limit_descriptors(3);
            newcomer = Some(server.dial());
            server.logged("cannot accept a connection");
        });
        server.limit_descriptors(100);
        newcomer.unwrap().until("Welcome");
    }
}

#[test]
fn a_stderr_that_nobody_reads_stops_neither_a_game_nor_the_exit() {
    let server = Server::spawn(&mut Server::command(""));
    play_through(&server, || overflow_the_log(&server));
    server.stop();
}

#[test]
fn the_log_says_how_much_it_dropped() {
    let server = Server::spawn(&mut Server::command(""));
    overflow_the_log(&server);
    server.reading_log().logged("dropped_lines=");
}

/// Each game that is left logs a line of about 100 bytes.
fn overflow_the_log(server: &Server) {
    let mut client = server.connect();
    for _ in 0..150 {
        client.ask(&("2\nq\n".repeat(100) + "3"), "X wins: 0");
    }
}
