//! Opens the file that `check` or `--board` names.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};

use super::output::note;
use super::watch::Clock;
use crate::board::{Base, Puzzle};
use crate::format::read::Reader;

const FROM_ONE: &str = "if the vector counts from 1, add --one-based";

/// Runs `read` on the file, or on standard input for `-`, and names the file in any error.
pub fn with_reader<T>(
    path: &Path,
    read: impl FnOnce(Reader<Box<dyn Read>>) -> Result<T>,
) -> Result<T> {
    if path == "-" {
        if io::stdin().is_terminal() {
            note("Type or paste the board, then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
        }
        let reader = Reader::new(Box::new(io::stdin().lock()) as Box<dyn Read>);
        return reader.and_then(read).context("standard input");
    }
    ensure!(!path.is_dir(), "{} is a folder; name the file that holds the board", path.display());
    let file = File::open(path)
        .map_err(|error| anyhow!("cannot open {}: {error}; check the path", path.display()))?;
    Reader::new(Box::new(file) as Box<dyn Read>)
        .and_then(read)
        .with_context(|| path.display().to_string())
}

/// The one board in the file.
pub fn puzzle(path: &Path, base: Base, clock: Clock) -> Result<Puzzle> {
    let path = path.to_owned();
    let read = move || with_reader(&path, |reader| reader.only_puzzle(base, FROM_ONE));
    let Some(time_left) = clock.time_left() else { return read() };
    // A pipe can keep a read waiting for ever, and nothing can interrupt that. So leave it behind.
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(read()))?;
    receiver.recv_timeout(time_left).map_err(|_| clock.timed_out())?
}
