//! What every file is held to: the options of `check`, checked once, and the answers they call for.

use std::cell::OnceCell;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use nqueens::engine::Pick;
use nqueens::limits::Limit;
use nqueens::read::{Entry, Expected, Purpose};
use nqueens::{Base, Board, Count, Flaw, Published, Size, Solver, limits};

use super::key::AnswerKey;
use crate::cli::args::reading::{Check, ReportFormat};
use crate::cli::output::grouped;
use crate::cli::runtime::input;
use crate::cli::runtime::monitor::Clock;

/// A hint is not worth a longer count.
const TIME_FOR_A_HINT: Duration = Duration::from_secs(1);

pub struct Exercise {
    pub expected: Expected,
    /// From `--board`, or an empty one from `--size`.
    puzzle: Option<Board>,
    unique: bool,
    /// Under `--all`.
    pub key: Option<AnswerKey>,
    /// Under `--count`.
    pub count: Option<Count>,
    /// These two are found out only when a file calls for them, and then once for all files.
    is_impossible: Option<bool>,
    quick_count: OnceCell<Option<Count>>,
}

impl Exercise {
    pub fn new(args: &Check) -> Result<Self> {
        refuse_conflicts(args)?;
        let base = Base::from_one(args.one_based);
        let puzzle = puzzle(args, base)?;
        let mut expected = args.selection.expected(Purpose::Check, base);
        expected.size = puzzle.as_ref().map(Board::size);
        expected.states_count = args.count;
        expected.unique = args.unique;
        let (mut key, mut count) = (None, None);
        if let Some(puzzle) = &puzzle {
            ensure!(
                !args.unique || puzzle.is_empty(),
                "--unique cannot be used with --board: it is for empty boards only. Leave one of them out"
            );
            let solver =
                if args.unique { Solver::new(puzzle).unique() } else { Solver::new(puzzle) };
            if args.all {
                key = Some(AnswerKey::new(puzzle, &solver, args.unique)?);
            }
            if args.count {
                count =
                    Some(solver.count().context("--count cannot count this board's solutions")?);
            }
        }
        Ok(Self {
            expected,
            puzzle,
            unique: args.unique,
            key,
            count,
            is_impossible: None,
            quick_count: OnceCell::new(),
        })
    }

    /// The first reason why a board of the file is no solution.
    pub fn flaw_in(&self, entry: &Entry) -> Option<Flaw> {
        match (&entry.board, self.expected.size) {
            (_, Some(wanted)) if wanted != entry.size => {
                Some(Flaw::WrongSize { size: entry.size, wanted })
            }
            (Ok(board), _) => self.puzzle.as_ref().unwrap_or(board).flaw_in(board),
            (Err(flaw), _) => Some(*flaw),
        }
    }

    pub fn is_impossible(&mut self) -> Result<bool> {
        if let (None, Some(puzzle)) = (self.is_impossible, &self.puzzle) {
            self.is_impossible = Some(Solver::new(puzzle).find(Pick::First).answer?.is_none());
        }
        Ok(self.is_impossible == Some(true))
    }

    /// Whether a lone number looks like an answer that `--count` would pass.
    pub fn could_be_the_count(&self, number: Count) -> bool {
        let is_published =
            |size: Size| Published::lookup(size, self.unique).is_some_and(|it| it.count == number);
        match &self.puzzle {
            None => (1..=Limit::CountOfEmptyBoard.largest()).any(is_published),
            Some(puzzle) if puzzle.is_empty() => is_published(puzzle.size()),
            Some(puzzle) => {
                let count = || Solver::new(puzzle).timeout(TIME_FOR_A_HINT).count().ok();
                *self.quick_count.get_or_init(count) == Some(number)
            }
        }
    }
}

fn refuse_conflicts(args: &Check) -> Result<()> {
    ensure!(
        args.all || args.count || !args.unique,
        "--unique needs --all or --count; add one of those, or leave --unique out"
    );
    for (option, is_given) in [("--all", args.all), ("--count", args.count)] {
        ensure!(
            !is_given || args.size.is_some() || args.board.is_some(),
            "{option} needs --size or --board, to know which solutions to expect"
        );
    }
    ensure!(
        !args.summary || args.format == ReportFormat::Text,
        "--summary cannot be used with --format json, which has all that it says. Leave one of them out"
    );
    let readers = args.files.iter().chain(&args.board).filter(|path| *path == "-").count();
    ensure!(
        readers < 2,
        "standard input can be read only once; name a file for the puzzle or the boards"
    );
    Ok(())
}

fn puzzle(args: &Check, base: Base) -> Result<Option<Board>> {
    let Some(path) = &args.board else {
        ensure!(
            args.size.is_none_or(|size| size <= limits::VECTOR),
            "check takes N up to {}",
            grouped(limits::VECTOR)
        );
        return Ok(args.size.map(Board::new).transpose()?);
    };
    let puzzle = input::puzzle(path, base, args.size, Clock::start(None))?;
    let own = puzzle.size();
    if let Some(size) = args.size.filter(|&size| size != own) {
        bail!("--size is {size}, but the board in --board has {own} rows; leave --size out");
    }
    Ok(Some(puzzle))
}
