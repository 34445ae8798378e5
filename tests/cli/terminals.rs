//! The program on a pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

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

/// What the terminal shows of standard error.
fn shown(arguments: &str, term: &str) -> String {
    shown_with(arguments, [("TERM", term), ("NO_COLOR", "")])
}

fn shown_with(arguments: &str, variables: [(&str, &str); 2]) -> String {
    let (mut user, program) = terminal();
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).envs(variables).stdout(Stdio::null()).stderr(program);
    let mut child = command.spawn().unwrap();
    drop(command);
    let mut text = Vec::new();
    // A terminal's end is an error.
    _ = user.read_to_end(&mut text);
    child.wait().unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_terminal_that_cannot_draw_a_bar_gets_lines() {
    assert!(shown("14 -c --progress always", "dumb").contains("progress: 100.0% done"));
    assert!(!shown("14 -c --progress always", "xterm").contains("progress:"));
    assert_eq!(shown("14 -c", "dumb"), "");
}

#[test]
fn a_watched_search_is_redrawn_in_place_and_in_colour_if_that_is_wanted() {
    let [coloured, plain] =
        ["", "1"].map(|value| shown_with("4 --watch=1", [("TERM", "xterm"), ("NO_COLOR", value)]));
    for text in [&coloured, &plain] {
        assert_eq!((text.matches("step ").count(), text.matches("\x1b[10A").count()), (12, 11));
    }
    assert!(coloured.contains("\x1b[0m") && !plain.contains("\x1b[0m"));
    assert!(!shown("4 --watch=1", "dumb").contains('\x1b'));
}

#[test]
fn an_interrupted_watch_leaves_the_terminal_as_it_was() {
    let (mut user, program) = terminal();
    let mut command = Command::new(BINARY);
    let mut child =
        command.args(["8", "--watch=60000"]).env("TERM", "xterm").stderr(program).spawn().unwrap();
    drop(command);
    let mut text = Vec::new();
    while !text.ends_with(b"changed\x1b[K\r\n") {
        let mut byte = [0];
        user.read_exact(&mut byte).unwrap();
        text.extend(byte);
    }
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), Signal::TERM).unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(user.read(&mut [0]).unwrap_or(0), 0);
    // Private modes are what would hide the cursor, or switch the screen.
    assert!(!String::from_utf8(text).unwrap().contains("\x1b[?"));
}
