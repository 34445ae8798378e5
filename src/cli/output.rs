//! Standard output and standard error, either of which may be closed or full.

use std::fmt;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

use anyhow::{Result, anyhow};

use super::ending::Ending;

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed or full.
pub fn note(line: impl fmt::Display) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn write_failed(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::BrokenPipe => Ending::ReaderLeft.into(),
        _ => anyhow!("cannot write the output: {error}; make room, or send it elsewhere"),
    }
}

pub type Output = BufWriter<Stdout>;

pub fn buffered() -> Output {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Writes to standard output, and flushes it.
pub fn print(write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<()> {
    let mut out = buffered();
    write(&mut out).and_then(|()| out.flush()).map_err(write_failed)
}

/// Whether standard output is a pipe that nobody reads. A failed write would tell too, but the next write may be hours away.
#[cfg(unix)]
pub fn reader_has_left() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = std::io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
pub fn reader_has_left() -> bool {
    false
}
