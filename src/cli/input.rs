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
use crate::format::read::{Form, Parsed, Reader, at};

pub const NO_BOARD: &str =
    "there is no board in it; give a grid of Q and ., or a vector such as 1 3 0 2";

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
    let read = move || with_reader(&path, |reader| only_board(reader, base));
    let Some(time_left) = clock.time_left() else { return read() };
    // A pipe can keep a read waiting for ever, and nothing can interrupt that. So leave it behind.
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(read()))?;
    receiver.recv_timeout(time_left).map_err(|_| clock.timed_out())?
}

fn only_board(mut reader: Reader<impl Read>, base: Base) -> Result<Puzzle> {
    let Parsed { line, form } = reader.next_board()?.context(NO_BOARD)?;
    if let Some(second) = reader.next_board()? {
        return Err(at(
            second.line,
            "a second board starts here, or the grid is not square; --board takes one board",
        ));
    }
    let mut vector = match form {
        Form::Squares(puzzle) => return Ok(puzzle),
        Form::Vector(vector) => vector,
    };
    let way_out = match base {
        Base::Zero if vector.holds_size() => "if the vector counts from 1, add --one-based",
        _ => "write _ for an open row",
    };
    if base == Base::One {
        vector.open_zeros();
    }
    vector.to_puzzle(base).map_err(|flaw| at(line, format!("{}; {way_out}", flaw.describe(base))))
}
