//! Signals. The dialogue of a shutdown is in `sessions/shutdown*`.

use std::net::TcpStream;

#[cfg(unix)]
use rustix::process::Signal;
use tictactoe::{Config, serve};

use crate::support::{Client, Server};

/// As Ctrl-C does. Windows cannot send that to one process alone.
fn interrupt(server: &Server) {
    #[cfg(unix)]
    server.signal(Signal::INT);
    #[cfg(windows)]
    server.ask_to_stop();
}

#[test]
fn a_running_game_finishes_and_the_port_is_free_at_once() {
    for stop in [Server::ask_to_stop, interrupt] {
        let server = Server::start("");
        let (mut x, mut o) = server.pair("1");
        stop(&server);
        assert!(server.logged("waiting for running games").contains("players=2"));
        assert!(TcpStream::connect(server.address).is_err());

        x.beat(&mut o);
        assert!([x, o].into_iter().all(|mut player| player.rest().ends_with("Bye.\r\n")));
        let address = server.address;
        assert!(server.exited().0.success());
        Server::start(&format!("--listen {address}")).connect();
    }
}

#[test]
fn a_new_server_can_take_both_ports_while_a_game_drains() {
    let mut old = Server::start("--metrics 127.0.0.1:0");
    let metrics = old.metrics_address();
    let _silent_scraper = TcpStream::connect(metrics).unwrap();
    let (mut x, mut o) = old.pair("1");
    old.ask_to_stop();
    old.logged("waiting for running games");

    Server::start(&format!("--listen {} --metrics {metrics}", old.address)).connect();
    x.beat(&mut o);
}

#[cfg(target_os = "linux")]
#[test]
fn closing_the_terminal_lets_a_game_finish_even_if_it_hangs_up_twice() {
    // The tests themselves may be running under `nohup`.
    let server = Server::start_under("--default-signal=HUP", "");
    let (mut x, mut o) = server.pair("1");
    server.signal(Signal::HUP);
    x.until("This game has 30 seconds to finish.");
    server.signal(Signal::HUP);
    x.beat(&mut o);
    drop((x, o));
    assert!(server.exited().0.success());
}

#[cfg(unix)]
#[test]
fn under_nohup_it_runs_on() {
    let server = Server::start_under("nohup", "");
    server.signal(Signal::HUP);
    let (mut x, mut o) = server.pair("1");
    x.beat(&mut o);
    server.connect();
}

#[test]
fn the_drain_time_ends_a_game_that_does_not_finish() {
    for flags in ["--drain-time 50ms", "--drain-time 0"] {
        let server = Server::start(flags);
        let (mut x, _o) = server.pair("1");
        server.stop();
        assert!(x.rest().ends_with("The server is shutting down.\r\nBye.\r\n"));
    }
}

#[test]
fn a_second_signal_stops_it_at_once() {
    let server = Server::start("--drain-time 1h");
    let (mut x, _o) = server.pair("1");
    interrupt(&server);
    x.until("This game has 1 hour to finish.");
    server.stop();
    assert!(x.rest().ends_with("Bye.\r\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_waits_in_the_kernel_outlives_the_server() {
    let server = Server::start("");
    let (mut x, mut o) = server.pair("join lunch");
    let mut watcher = server.dial_with_small_window();
    watcher.ask("watch lunch", "Watching (q: back).");
    x.play_series(&mut o, 20);
    x.ask("q", "Game left.");
    server.stop();
    assert!(watcher.rest().ends_with("Bye.\r\n"));
}

#[test]
fn a_client_that_does_not_read_cannot_hold_up_the_exit() {
    let server = Server::start("");
    let mut client = server.connect();
    client.ask(&"help\n".repeat(5_000), "say goodbye");
    server.stop();
}

#[test]
fn dropping_the_future_of_serve_ends_its_connections() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let mut client = Client::new(TcpStream::connect(listener.local_addr().unwrap()).unwrap());
    let server = runtime.spawn(serve(listener, Config::default(), std::future::pending()));

    // The runtime goes on running, so only the drop can end the connection.
    let rest = runtime.block_on(runtime.spawn_blocking(move || {
        client.until("choice> ");
        server.abort();
        client.rest()
    }));
    assert_eq!(rest.unwrap(), "\r\nThe server is shutting down.\r\nBye.\r\n");
}
