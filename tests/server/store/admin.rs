//! An admin command's answer is true, and what it reports is on the disk.

use super::{Data, register};

#[test]
fn an_order_is_saved_by_the_time_that_it_is_answered() {
    let data = Data::new();
    let server = data.serve("");
    register(&server, "ada");
    for (command, rows, count) in [
        ("ban 192.0.2.7", "bans", 1),
        ("ban ada", "bans", 2),
        ("unban 192.0.2.7", "bans", 1),
        ("unban ada", "bans", 0),
        ("unregister ada", "players", 0),
    ] {
        data.admin(command).unwrap();
        assert_eq!(data.count(rows), count, "{command}");
    }
}

#[test]
fn a_ban_that_cannot_be_saved_says_so_and_holds_and_is_saved_later() {
    let data = Data::new();
    let server = data.serve("");
    let other_program = data.open();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let complaint = data.admin("ban 127.0.0.1").unwrap_err();
    assert!(complaint.starts_with("tictactoe: Banned 127.0.0.1/32 until "), "{complaint}");
    let warning = " That holds until the server stops, but is not saved yet: database is locked.\n";
    assert!(complaint.ends_with(warning), "{complaint}");
    assert_eq!(server.dial().rest(), "This address is banned.\r\n");

    drop(other_program);
    data.wait_for(1, "bans");
}

#[test]
#[cfg(unix)]
fn an_order_on_the_heels_of_an_erasure_is_refused_and_changes_nothing() {
    use std::io::{Write, read_to_string};

    let data = Data::new();
    let server = data.serve("");
    let (mut ada, key) = register(&server, "ada");
    let commands =
        ["erase victim", "register\nalan", "newkey ada", "unregister ada", "ban 192.0.2.7"];
    let mut streams = Vec::new();
    server.while_stopped(|| {
        for command in commands {
            let mut stream = crate::support::dial_admin(data.0.path());
            write!(stream, "{command}\0").unwrap();
            streams.push(stream);
        }
    });

    let answers: Vec<_> = streams.iter().map(|stream| read_to_string(stream).unwrap()).collect();
    assert_eq!(answers[1..4], ["error\nRecords cannot be saved right now"; 3]);
    assert!(answers[0].starts_with("ok\n") && answers[4].starts_with("ok\n"), "{answers:?}");
    assert_eq!((data.count("players"), data.count("bans")), (1, 1));
    ada.ask(&format!("login {key}"), "Welcome back, ada.");
}

#[test]
#[cfg(unix)]
fn an_order_that_gets_no_answer_may_have_been_carried_out() {
    let data = Data::new();
    let socket = std::os::unix::net::UnixListener::bind(data.0.path().join("admin.sock")).unwrap();
    let dying_server = std::thread::spawn(move || std::io::read_to_string(socket.accept()?.0));
    let complaint = data.admin("newkey ada").unwrap_err();
    assert!(complaint.contains("the order may have been carried out"), "{complaint}");
    assert_eq!(dying_server.join().unwrap().unwrap(), "newkey ada");
}

#[test]
#[cfg(target_os = "linux")]
fn a_key_that_cannot_be_shown_is_a_failure_that_says_what_to_do() {
    use crate::support::{piped, tictactoe};

    let data = Data::new();
    let server = data.serve("");
    let (_ada, key) = register(&server, "ada");
    let complaint = |command: &str| {
        let mut shell = piped("/bin/sh");
        shell.args(["-c", &format!(r#"exec "$0" admin --data "$1" {command}"#)]);
        let output = shell.arg(tictactoe().get_program()).arg(data.path()).output().unwrap();
        (output.status.code() == Some(1)).then(|| String::from_utf8(output.stderr).unwrap())
    };

    assert!(complaint("who >/dev/full").unwrap().contains("No space left"));
    for command in ["newkey ada >&-", "register alan >&-"] {
        assert!(complaint(command).unwrap().contains("nothing was changed"));
    }
    assert_eq!(data.count("players"), 1);
    super::log_in(&server, &key);

    assert!(complaint("newkey ada >/dev/full").unwrap().ends_with("run newkey again.\n"));
    assert_eq!(complaint("newkey ada >/dev/null"), None);
}
