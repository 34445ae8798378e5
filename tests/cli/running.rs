//! A count that runs in the background, for a test to interfere with.

use std::io::{self, read_to_string};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::BINARY;

/// Waits for something that is sure to happen soon, however slow the machine is.
pub fn wait_until(mut happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(100);
    while !happened() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Has the child make a few system calls before it starts.
pub fn prepare(
    command: &mut Command,
    calls: impl FnMut() -> io::Result<()> + Send + Sync + 'static,
) {
    // SAFETY: no caller allocates or takes a lock.
    unsafe { command.pre_exec(calls) };
}

/// Ends the count even if the test fails.
pub struct Running {
    pub child: Child,
    checkpoint: PathBuf,
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Running {
    /// The count, after a line of shell, with its checkpoint in `c`.
    pub fn command(folder: &Path, shell: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        let script = format!("{shell}\nexec \"$0\" {arguments} -c --checkpoint c");
        command.args(["-c", &script, BINARY]).current_dir(folder);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        // The tests themselves may have been started under `nohup`, or in the background.
        prepare(&mut command, || {
            for signal in [libc::SIGINT, libc::SIGHUP] {
                // SAFETY: the default action runs no code.
                unsafe { libc::signal(signal, libc::SIG_DFL) };
            }
            Ok(())
        });
        command
    }

    /// Does not wait for a checkpoint.
    pub fn at_once(mut command: Command) -> Self {
        let checkpoint = command.get_current_dir().unwrap().join("c");
        Self { child: command.spawn().unwrap(), checkpoint }
    }

    /// Returns once the checkpoint exists.
    pub fn spawn(command: Command) -> Self {
        let mut running = Self::at_once(command);
        wait_until(|| running.checkpoint.exists() || running.has_ended());
        running
    }

    pub fn start(folder: &Path, arguments: &str) -> Self {
        Self::spawn(Self::command(folder, "", arguments))
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn saved(&self) -> String {
        std::fs::read_to_string(&self.checkpoint).unwrap()
    }

    /// Returns once it has saved more work than it has now, and so is alive and counting.
    pub fn await_a_save(&mut self) {
        let before = self.saved();
        wait_until(|| self.saved() != before || self.has_ended());
        assert!(!self.has_ended());
    }

    pub fn send(&mut self, signal: Signal) {
        if !self.has_ended() {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
        }
    }

    /// Returns whether the signal is what ended it, and not the end of the count.
    pub fn end_with(&mut self, signal: Signal) -> bool {
        self.send(signal);
        let status = self.child.wait().unwrap();
        assert!(status.signal() == Some(signal.as_raw()) || status.success(), "{status}");
        !status.success()
    }

    pub fn finish(mut self) -> (Option<i32>, String, String) {
        let out = self.child.stdout.take().map(|out| read_to_string(out).unwrap());
        let err = read_to_string(self.child.stderr.take().unwrap()).unwrap();
        (self.child.wait().unwrap().code(), out.unwrap_or_default(), err)
    }
}
