//! The server's key, and the players'.

use std::fs;

use russh::keys::agent::AgentIdentity;
use russh::keys::signature::Signer as _;
use russh::keys::ssh_encoding::Encode;
use russh::keys::{HashAlg, PrivateKey};
use russh::{SendError, Signer};

use super::start;
use crate::support::ssh::{Session, SshPort, key};
use crate::support::{resume_code, run};

const HOST_KEY: &str = "ssh_host_ed25519_key";
const WELCOME_BACK: &str = "Welcome back, ada.";

/// Signs with its own key, whichever one was offered.
struct Signing(PrivateKey);

impl Signer for Signing {
    type Error = SendError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        mut request: Vec<u8>,
    ) -> Result<Vec<u8>, SendError> {
        self.0.try_sign(&request).unwrap().encode_prefixed(&mut request).unwrap();
        Ok(request)
    }
}

async fn register_ada(port: &SshPort) {
    let mut ada = port.with_key("ada", &key(1)).await;
    ada.shell().await;
    ada.ask("name ada\nregister", "Your SSH key now logs you in, with the user name ada.").await;
    ada.ask("quit", "Bye.").await;
}

#[tokio::test]
async fn a_login_takes_both_the_proved_key_and_the_user_name() {
    let (_data, _server, port) = start("");
    register_ada(&port).await;
    for (user, seed, is_ada) in [("ada", 2, false), ("grace", 1, false), ("ada", 1, true)] {
        let greeting = port.with_key(user, &key(seed)).await.shell().await;
        assert_eq!(greeting.contains(WELCOME_BACK), is_ada, "{user} {seed}: {greeting}");
    }
}

#[tokio::test]
async fn a_shared_machine_s_key_is_kept_only_for_someone_who_connects_under_her_name() {
    let (_data, _server, port) = start("");
    let tip = "To log in by your SSH key, connect as ada and type login KEY once.";
    let greets_ada =
        async || port.with_key("ada", &key(1)).await.shell().await.contains(WELCOME_BACK);
    let mut school = port.with_key("pupil", &key(1)).await;
    school.shell().await;
    let answer = school.ask("register ada", tip).await;
    let login = answer.split_once("type: ").unwrap().1.lines().next().unwrap();
    assert!(!greets_ada().await);

    for (user, answer, is_kept) in [("pupil", tip, false), ("ADA", "now logs you in", true)] {
        let mut session = port.with_key(user, &key(1)).await;
        session.shell().await;
        session.ask(login, answer).await;
        assert_eq!(greets_ada().await, is_kept);
    }
}

#[tokio::test]
async fn a_key_that_is_not_the_named_player_s_is_told_so() {
    let (_data, _server, port) = start("");
    register_ada(&port).await;
    let tip = "That SSH key is not ada's. Type login KEY, or pick a key with ssh -i.";
    assert!(port.with_key("ADA", &key(2)).await.shell().await.contains(tip));
    assert!(!port.with_key("grace", &key(2)).await.shell().await.contains("SSH key"));
}

#[tokio::test]
async fn a_logout_ends_the_ssh_key_for_good() {
    let (data, server, port) = start("");
    register_ada(&port).await;
    let mut ada = port.with_key("ada", &key(1)).await;
    assert!(ada.shell().await.contains(WELCOME_BACK));
    ada.ask("logout", "You are guest3 again.").await;
    assert!(!port.with_key("ada", &key(1)).await.shell().await.contains(WELCOME_BACK));

    ada.ask("quit", "Bye.").await;
    server.ask_to_stop();
    let (_next, port) = SshPort::open(data.path(), "");
    assert!(port.with_key("ada", &key(1)).await.shell().await.contains("is not ada's"));
}

#[tokio::test]
async fn a_logout_from_a_guest_s_seat_ends_the_ssh_key_too() {
    let (_data, server, port) = start("");
    register_ada(&port).await;
    let (mut guest, _other) = server.pair("join lunch");
    let help = guest.ask("help", "X to play");
    let mut ada = port.with_key("ada", &key(1)).await;
    ada.shell().await;
    ada.ask(&format!("resume {}\nresign\nlogout", resume_code(&help).unwrap()), " again.").await;
    assert!(port.with_key("ada", &key(1)).await.shell().await.contains("is not ada's"));
}

#[tokio::test]
async fn a_banned_name_gets_no_login_by_its_ssh_key() {
    let (data, _server, port) = start("");
    register_ada(&port).await;
    assert!(
        run(&["admin", "--data", data.path().to_str().unwrap(), "ban", "ada"], b"")
            .status
            .success()
    );
    let greeting = port.with_key("ada", &key(1)).await.shell().await;
    assert!(greeting.contains("guest") && greeting.contains("This name is banned."), "{greeting}");
}

#[tokio::test]
async fn a_key_that_is_offered_but_not_proved_logs_nobody_in() {
    let (_data, _server, port) = start("");
    register_ada(&port).await;
    let offer = async |signer| {
        let (mut client, adas) = (port.dial().await.unwrap(), key(1).public_key().clone());
        let mut signer = Signing(key(signer));
        let result = client.authenticate_publickey_with("ada", adas, None, &mut signer).await;
        (client, result.unwrap().success())
    };
    assert!(offer(1).await.1);

    let (client, is_accepted) = offer(2).await;
    assert!(!is_accepted);
    let greeting = Session::without_key(client, "ada").await.shell().await;
    assert!(greeting.contains("guest") && !greeting.contains("ada"), "{greeting}");
}

#[tokio::test]
async fn bad_signatures_end_the_connection() {
    let (_data, _server, port) = start("");
    let (mut client, mut signer) = (port.dial().await.unwrap(), Signing(key(2)));
    for _ in 0..12 {
        let offered = key(1).public_key().clone();
        let result = client.authenticate_publickey_with("ada", offered, None, &mut signer).await;
        assert!(!result.is_ok_and(|result| result.success()));
    }
    assert!(client.is_closed());
}

#[test]
fn the_host_key_is_made_once() {
    let (data, mut server, port) = start("");
    let invitation = format!("To play over SSH, run: ssh -p {} 127.0.0.1", port.address.port());
    assert_eq!(server.next_stdout_line(), invitation);
    server.stop();
    assert_eq!(SshPort::open(data.path(), "").1.fingerprint, port.fingerprint);
}

#[cfg(unix)]
#[test]
fn the_host_key_is_kept_private() {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    let (data, server, port) = start("");
    let file = data.path().join(HOST_KEY);
    let mode = || crate::support::mode(&file);
    assert_eq!(mode(), 0o600);
    server.stop();

    fs::set_permissions(&file, Permissions::from_mode(0o644)).unwrap();
    let (_server, again) = SshPort::open(data.path(), "");
    assert_eq!((again.fingerprint, mode()), (port.fingerprint, 0o600));
}

#[test]
fn the_server_does_not_start_without_a_sound_host_key() {
    let serve = ["serve", "--listen", "127.0.0.1:0", "--ssh", "127.0.0.1:0"];
    let complaint = |flags: &[&str]| {
        let output = run(&[&serve, flags].concat(), b"");
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(complaint(&[]).contains("--data"));

    let data = tempfile::tempdir().unwrap();
    let file = data.path().join(HOST_KEY);
    fs::write(&file, "damaged").unwrap();
    assert!(complaint(&["--data", data.path().to_str().unwrap()]).contains("not an ed25519 key"));
    assert_eq!(fs::read(file).unwrap(), b"damaged");
}
