//! The library's public face. Whatever is public here must keep working.

use std::fmt;

use crate::board::{Base, Column, Count, Flaw, Puzzle, Row, Size, Square};
use crate::count::{Job, Run, Shard, Tally};
use crate::format::grouped;
use crate::kernel::Kernel;
use crate::limits;
use crate::solve::{Counter, Finder, Solver, Wish};
use crate::stop::{Stop, Stopped};
use crate::threads::Threads;

/// A board to solve: empty, or with given queens and blocked squares.
///
/// ```
/// let board = nqueens::Board::new(8)?.with_queen(0, 3)?.with_blocked(1, 6)?;
/// let solution = board.first().unwrap();
/// assert!(solution[0] == 3 && solution[1] != 6);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board(Puzzle);

/// A size or a square out of range, or the reason why something is not a solution.
///
/// Its text is for people, and may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Board {
    /// An empty board of `size` rows and columns.
    ///
    /// # Errors
    ///
    /// Unless `size` is from 1 to 100,000,000.
    pub fn new(size: Size) -> Result<Self, Error> {
        within("a board", size, limits::VECTOR).map(|()| Self(Puzzle::empty(size)))
    }

    /// The number of rows, of columns, and of queens in a solution.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// Adds a queen that every solution must have. Queens that attack each other leave none.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn with_queen(mut self, row: Row, column: Column) -> Result<Self, Error> {
        self.0.add_queen(self.square(row, column)?);
        Ok(self)
    }

    /// Keeps queens off a square.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn with_blocked(mut self, row: Row, column: Column) -> Result<Self, Error> {
        self.0.block(self.square(row, column)?);
        Ok(self)
    }

    /// One solution, the same each time, or `None` if there is proved to be none.
    ///
    /// It is the lexicographically first for an empty board up to size 32, and for any board up to
    /// size 12. Finishing a board is NP-complete, so a crafted one can take very long; an
    /// impossible one with over 10,000 open rows can take for ever.
    ///
    /// ```
    /// assert_eq!(nqueens::Board::new(4)?.first(), Some(vec![1, 3, 0, 2]));
    /// assert_eq!(nqueens::Board::new(3)?.first(), None);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn first(&self) -> Option<Vec<Column>> {
        let found =
            self.solver(&Stop::default())?.first(Finder::choose(&self.0, Wish::Fastest), &mut ());
        never_stopped(found).map(|solution| solution.columns().collect())
    }

    /// Every solution, in lexicographic order, found on this thread as they are asked for.
    ///
    /// ```
    /// let all: Vec<_> = nqueens::Board::new(4)?.solutions()?.collect();
    /// assert_eq!(all, [[1, 3, 0, 2], [2, 0, 3, 1]]);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size is over 64.
    pub fn solutions(&self) -> Result<impl Iterator<Item = Vec<Column>> + '_, Error> {
        static NEVER: std::sync::LazyLock<Stop> = std::sync::LazyLock::new(Stop::new);
        within("listing", self.size(), limits::LIST)?;
        let batches = self.solver(&NEVER).into_iter().flat_map(Solver::batches).map(never_stopped);
        Ok(batches.flat_map(|batch| {
            let widen = |columns: &[_]| columns.iter().map(|&column| column as Column).collect();
            batch.chunks(self.size()).map(widen).collect::<Vec<_>>()
        }))
    }

    /// The number of solutions, computed on every core.
    ///
    /// ```
    /// assert_eq!(nqueens::Board::new(16)?.count()?, 14_772_512);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size is over 28, or over 64 for a board with given queens or blocked squares.
    pub fn count(&self) -> Result<Count, Error> {
        within(
            "counting",
            self.size(),
            if self.0.is_empty() { limits::COUNT } else { limits::LIST },
        )?;
        let stop = Stop::default();
        let Some(solver) = self.solver(&stop) else { return Ok(0) };
        Ok(never_stopped(match Counter::choose(&self.0, Wish::Fastest) {
            Counter::Search(searcher) => {
                solver.count(searcher, Threads::fitting(1), false, &mut ())
            }
            Counter::ColourSplit => {
                let job = Job::new(&self.0, false);
                let run = Run::new(&job, Tally::new(&job, Shard::WHOLE));
                run.finish(solver.kernel, Threads::fitting(1), &stop, &|_| {})
                    .map(|()| run.total().expect("every unit was counted"))
            }
        }))
    }

    /// Whether `columns` is a solution of this board, in time linear in its size.
    ///
    /// ```
    /// let board = nqueens::Board::new(4)?;
    /// assert!(board.check(&[1, 3, 0, 2]).is_ok());
    /// let why = board.check(&[1, 2, 0, 3]).unwrap_err();
    /// assert_eq!(why.to_string(), "the queens at 0,1 and 1,2 attack each other along a diagonal");
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is not, with the first reason found.
    pub fn check(&self, columns: &[Column]) -> Result<(), Error> {
        if columns.len() != self.size() {
            return Err(Error(format!(
                "there are {} entries for {} rows",
                columns.len(),
                self.size()
            )));
        }
        let filled = columns
            .iter()
            .enumerate()
            .try_fold(self.clone(), |board, (row, &column)| board.with_queen(row, column))?;
        Flaw::as_solution(&filled.0).map_or(Ok(()), |flaw| Err(Error(flaw.describe(Base::Zero))))
    }

    fn square(&self, row: Row, column: Column) -> Result<Square, Error> {
        let off_board = || Error(format!("{row},{column} is off a board of size {}", self.size()));
        Some(Square::new(row, column))
            .filter(|&square| self.0.contains(square))
            .ok_or_else(off_board)
    }

    /// `None` if the given queens already rule out any solution.
    fn solver<'a>(&'a self, stop: &'a Stop) -> Option<Solver<'a>> {
        Flaw::among_queens(&self.0).is_none().then(|| Solver {
            puzzle: &self.0,
            kernel: Kernel::best(),
            stop,
        })
    }
}

fn within(what: &str, size: Size, limit: Size) -> Result<(), Error> {
    let too_large =
        || Error(format!("{what} takes a size from 1 to {}, not {size}", grouped(limit)));
    (1..=limit).contains(&size).then_some(()).ok_or_else(too_large)
}

fn never_stopped<T>(outcome: Result<T, Stopped>) -> T {
    outcome.expect("nobody else holds the stop flag")
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
