//! A ban on a name: what it hides, and what it outlasts.

use super::{Data, FORMAT_2_KEY, log_in, register};

#[test]
fn a_banned_player_is_neither_shown_nor_counted_in_top() {
    let data = Data::format_1();
    let server = data.serve("");
    data.admin("ban ada 365d").unwrap();
    server.connect().ask("top", "Top players (1 rated):\r\n1. grace 1484");
    data.admin("unban ada").unwrap();
    server.connect().ask("top", "Top players (2 rated):\r\n1. ada 1516");
}

#[test]
fn a_name_stays_banned_without_its_account() {
    let data = Data::new();
    let server = data.serve("");
    register(&server, "rude");
    data.admin("ban rude 365d").unwrap();
    let listed = data.admin("bans").unwrap();
    data.admin("unregister rude").unwrap();
    server.stop();

    let server = data.serve("");
    assert_eq!(data.admin("bans").unwrap(), listed);
    for line in ["name rude", "register RUDE", "name rud\u{435}"] {
        server.connect().ask(line, "This name is banned.");
    }
    let complaint = data.run("admin", &["register", "rude"]).unwrap_err();
    assert!(complaint.contains("line 1: rude is banned"), "{complaint}");
    assert!(data.admin("ban RUDE 2d").unwrap().contains("That replaces a ban"));
    assert!(data.admin("bans").unwrap().starts_with("rude until "));
    data.admin("unban rude").unwrap();
    register(&server, "rude");
}

#[test]
fn a_ban_in_a_format_2_player_s_row_holds_until_it_is_lifted() {
    let data = Data::format_2();
    data.open()
        .execute("UPDATE players SET banned_until = 32503680000 WHERE name = 'ada'", [])
        .unwrap();
    data.serve("").stop();

    let server = data.serve("");
    assert!(data.admin("bans").unwrap().contains("\nada until 3000-01-01T00:00:00Z\n"));
    server.connect().ask(&format!("login {FORMAT_2_KEY}"), "This name is banned.");
    data.admin("unban ada").unwrap();
    server.stop();
    log_in(&data.serve(""), FORMAT_2_KEY);
}
