//! `nqueens check`: says which boards are not solutions, and why; and which are repeated or missing.

mod key;
mod report;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use key::Key;
use nqueens::read::{Entry, Expected, Purpose};
use nqueens::{Base, Board, Column, Flaw, Size, limits};
use report::{Report, Totals};

use crate::cli::args::reading::Check;
use crate::cli::output::{grouped, note};
use crate::cli::runtime::input::{self, Input};
use crate::cli::runtime::monitor::Clock;

/// How many repeated solutions are named, and how many missing ones.
const NAMED: u64 = 10;

pub fn run(args: &Check) -> Result<()> {
    let mut judge = Judge::new(args)?;
    let mut report = Report::new(args);
    for path in &args.files {
        report.begin(path);
        let outcome = judge.file(path, &mut report);
        report.end(path, outcome);
    }
    report.close()
}

struct Judge {
    expected: Expected,
    puzzle: Option<Board>,
    /// Under `--all`.
    key: Option<Key>,
}

impl Judge {
    fn new(args: &Check) -> Result<Self> {
        let &Check { size, all, unique, one_based, .. } = args;
        ensure!(all || !unique, "--unique needs --all; add that, or leave --unique out");
        ensure!(
            !all || size.is_some() || args.board.is_some(),
            "--all needs --size or --board, to know which solutions to expect"
        );
        let readers = args.files.iter().chain(&args.board).filter(|path| *path == "-").count();
        ensure!(
            readers < 2,
            "standard input can be read only once; name a file for the puzzle or the boards"
        );
        let read =
            |path: &Path| input::puzzle(path, Base::from_one(one_based), size, Clock::start(None));
        let puzzle = args.board.as_deref().map(read).transpose()?;
        if let Some((size, own)) =
            size.zip(puzzle.as_ref().map(Board::size)).filter(|(size, own)| size != own)
        {
            bail!("--size is {size}, but the board in --board has {own} rows; leave --size out");
        }
        let size = size.or(puzzle.as_ref().map(Board::size));
        ensure!(size <= Some(limits::VECTOR), "check takes N up to {}", grouped(limits::VECTOR));
        let puzzle = puzzle.or(size.map(Board::new).transpose()?);
        ensure!(
            !unique || puzzle.as_ref().is_none_or(Board::is_empty),
            "--unique cannot be used with --board: it is for empty boards only. Leave one of them out"
        );
        let key =
            puzzle.as_ref().filter(|_| all).map(|board| Key::new(board, unique)).transpose()?;
        let mut expected = args.boards.expected(Purpose::Check, Base::from_one(one_based));
        expected.size = size;
        Ok(Self { expected, puzzle, key })
    }

    fn file(&mut self, path: &Path, report: &mut Report) -> Result<Totals> {
        let prefix = report.prefix.clone();
        input::with_reader(path, self.expected, &prefix, |reader| self.boards(reader, report))
    }

    fn boards(&mut self, reader: &mut Input, report: &mut Report) -> Result<Totals> {
        self.key.iter_mut().for_each(Key::forget);
        let (mut valid, mut invalid, mut repeated) = (0, 0, 0);
        let (mut sizes, mut last_base) = (Sizes::None, self.expected.base.unwrap_or(Base::Zero));
        // With the verdict known and nobody reading, an endless input must still end.
        while (report.is_read() || invalid + repeated == 0)
            && let Some(Entry { line, size, board, base, hint, .. }) = reader.next().transpose()?
        {
            let number = valid + invalid + 1;
            last_base = base;
            if self.expected.size.is_none() {
                sizes.add(size, &report.prefix);
            }
            match self.solution(size, board) {
                Ok(board) => {
                    valid += 1;
                    let Some(key) = &mut self.key else { continue };
                    if !key.tick(&board) {
                        repeated += 1;
                        if repeated <= NAMED {
                            report.line(format_args!(
                                "board {number} (line {line}): {}: {}",
                                key.repeat(),
                                vector(
                                    &Vec::from_iter(board.queens().map(|queen| queen.column)),
                                    base
                                )
                            ));
                        }
                    }
                }
                Err(flaw) => {
                    invalid += 1;
                    let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
                    report.line(format_args!(
                        "board {number} (line {line}): {}{hint}",
                        flaw.describe(base)
                    ));
                }
            }
        }
        let Some(key) = &self.key else {
            ensure!(valid + invalid > 0, reader.no_board());
            return Ok(Totals { valid, invalid, repeated: None, missing: None });
        };
        if valid + invalid == 0 {
            reader.vouch_for_none()?;
        }
        for columns in key.missing().take(NAMED as usize) {
            report.line(format_args!("missing: {}", vector(&columns, last_base)));
        }
        Ok(Totals {
            valid,
            invalid,
            repeated: Some(repeated),
            missing: Some(key.len() as u64 + repeated - valid),
        })
    }

    fn solution(&self, size: Size, board: Result<Board, Flaw>) -> Result<Board, Flaw> {
        if let Some(wanted) = self.expected.size.filter(|&wanted| wanted != size) {
            return Err(Flaw::WrongSize { size, wanted });
        }
        let board = board?;
        let flaw = self.puzzle.as_ref().unwrap_or(&board).flaw_in(&board);
        flaw.map_or(Ok(board), Err)
    }
}

/// The sizes of a file's boards.
enum Sizes {
    None,
    All(Size),
    Mixed,
}

impl Sizes {
    fn add(&mut self, size: Size, prefix: &str) {
        match *self {
            Sizes::None => *self = Sizes::All(size),
            Sizes::All(first) if first != size => {
                note(format_args!(
                    "{prefix}note: there are boards of size {first} and of size {size}; --size demands one"
                ));
                *self = Sizes::Mixed;
            }
            _ => {}
        }
    }
}

fn vector(columns: &[Column], base: Base) -> String {
    let entries: Vec<_> =
        columns.iter().map(|&column| (column + base.first()).to_string()).collect();
    entries.join(" ")
}
