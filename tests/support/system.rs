//! What the tests do differently on Unix and on Windows.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// The reason that the server gives for a connection that was reset. Wine 8 shows it a reset as
/// an ordinary close.
pub fn reason_for_reset() -> &'static str {
    if is_wine() { "end_of_input" } else { "lost" }
}

/// For where Wine alone falls short. Say how, beside each use.
pub fn is_wine() -> bool {
    cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some()
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::net::UnixStream;
    use std::path::Path;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process};
    use socket2::Socket;

    /// The variables without which a program cannot run.
    pub const NEEDED_VARIABLES: [&str; 0] = [];

    /// Starts a process that can be asked to stop.
    pub fn spawn(command: &mut Command) -> Child {
        command.spawn().unwrap()
    }

    pub fn ask_to_stop(id: u32) {
        send(id, Signal::TERM);
    }

    pub fn kill(id: u32) {
        send(id, Signal::KILL);
    }

    fn send(id: u32, signal: Signal) {
        kill_process(Pid::from_raw(id.cast_signed()).unwrap(), signal).unwrap();
    }

    /// Closing alone can come late: a child that another test is starting holds a copy of the
    /// socket until it runs. On Linux this resets at once.
    pub fn disconnect(socket: &Socket) {
        let _ = rustix::net::connect_unspec(socket);
    }

    /// Connects to the server on `data` as `tictactoe admin` does.
    pub fn dial_admin(data: &Path) -> UnixStream {
        UnixStream::connect(data.join("admin.sock")).unwrap()
    }

    pub fn mode(path: &Path) -> u32 {
        path.metadata().unwrap().permissions().mode() & 0o777
    }
}

#[cfg(windows)]
mod windows {
    use std::fs::{self, File};
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};

    use send_ctrlc::Interruptible;
    use socket2::Socket;

    /// Sockets do not work without it.
    pub const NEEDED_VARIABLES: [&str; 1] = ["SystemRoot"];

    /// The console's events go to a whole group of processes, so this one gets its own.
    pub fn spawn(command: &mut Command) -> Child {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn().unwrap()
    }

    /// Sends Ctrl-Break, because a new group ignores Ctrl-C. Wine 8 can send only Ctrl-C, so
    /// `.ci/cross` makes its programs heed that.
    pub fn ask_to_stop(id: u32) {
        let sent = if super::is_wine() { Group(id).interrupt() } else { Group(id).terminate() };
        sent.expect("the tests have a console");
    }

    pub fn kill(id: u32) {
        Command::new("taskkill").args(["/f", "/pid", &id.to_string()]).output().unwrap();
    }

    /// No child inherits a socket here, so closing it is enough.
    pub fn disconnect(_: &Socket) {}

    pub fn dial_admin(data: &Path) -> File {
        let id = fs::read_to_string(data.join("admin.pipe")).unwrap();
        File::options().read(true).write(true).open(format!(r"\\.\pipe\tictactoe-{id}")).unwrap()
    }

    struct Group(u32);

    impl Interruptible for Group {
        fn pid(&mut self) -> io::Result<Option<u32>> {
            Ok(Some(self.0))
        }
    }
}
