//! The program on a pseudo-terminal.

use std::fs::File;
use std::process::Command;

use rustix::fs::{Mode, OFlags, open};
use rustix::process::Signal;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::running::*;
use crate::support::*;

/// The user's end, and the program's.
fn terminal() -> (File, File) {
    let user = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&user).and_then(|()| unlockpt(&user)).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let program = open(ptsname(&user, Vec::new()).unwrap(), flags, Mode::empty()).unwrap();
    (user.into(), program.into())
}

#[test]
fn a_terminal_that_hangs_up_is_a_failed_write() {
    for arguments in ["26 -c", "8", "20 -a", "60 --engine backtrack"] {
        let (_, program) = terminal();
        let run = Command::new(BINARY).args(arguments.split(' ')).stdout(program).output().unwrap();
        assert_eq!(run.status.code(), Some(2), "{arguments}");
        assert!(run.stderr.starts_with(b"error: cannot write the output"));
    }
}

#[test]
fn a_saved_count_outlives_its_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Running::command(folder.path(), "", "25 -j 1");
    command.stdout(terminal().1);
    let mut running = Running::spawn(command);
    running.await_a_save();
    assert!(running.end_with(Signal::TERM));

    let folder = tempfile::tempdir().unwrap();
    let mut command = Running::command(folder.path(), "", "18");
    command.stdout(terminal().1);
    assert_eq!(Running::spawn(command).finish().0, Some(2));
    assert_eq!(answer(&mut nqueens_in(&folder, "merge c")), format!("{}\n", TOTAL[17]));
}
