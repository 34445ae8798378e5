//! The public board: building it, looking at it and checking an answer.

use std::sync::Arc;

use super::{Base, Column, Flaw, Puzzle, Row, Size, Square};
use crate::error::{Error, ErrorKind, Limit};

/// A board to solve: empty, or with given queens and blocked squares.
///
/// ```
/// let board = nqueens::Board::new(8)?.with_queen(0, 3)?.with_blocked(1, 6)?;
/// let solution = board.first().unwrap();
/// assert!(solution[0] == 3 && solution[1] != 6);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board(pub(crate) Arc<Puzzle>);

impl Board {
    /// An empty board of `size` rows and columns.
    ///
    /// ```
    /// assert!(nqueens::Board::new(8).is_ok() && nqueens::Board::new(0).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `size` is from 1 to 100,000,000.
    pub fn new(size: Size) -> Result<Self, Error> {
        if size == 0 {
            return Err(Error::new(ErrorKind::TooSmall, "a board takes a size from 1, not 0"));
        }
        Limit::Vector.check(size).map(|()| Self::of(Puzzle::empty(size)))
    }

    /// An empty one may be larger than `new` allows, since the program streams its solution.
    pub(crate) fn of(puzzle: Puzzle) -> Self {
        Self(Arc::new(puzzle))
    }

    /// The number of rows, of columns, and of queens in a solution.
    ///
    /// ```
    /// assert_eq!("_ 3 _ _".parse::<nqueens::Board>()?.size(), 4);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// Adds a queen that every solution must have. Queens that attack each other leave none.
    ///
    /// ```
    /// assert_eq!(nqueens::Board::new(4)?.with_queen(0, 2)?.first(), Some(vec![2, 0, 3, 1]));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn with_queen(mut self, row: Row, column: Column) -> Result<Self, Error> {
        let square = self.square(row, column)?;
        Arc::make_mut(&mut self.0).add_queen(square);
        Ok(self)
    }

    /// Keeps queens off a square.
    ///
    /// ```
    /// assert_eq!(nqueens::Board::new(8)?.with_blocked(0, 0)?.count()?, 88);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn with_blocked(mut self, row: Row, column: Column) -> Result<Self, Error> {
        let square = self.square(row, column)?;
        Arc::make_mut(&mut self.0).block(square);
        Ok(self)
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
        let wrong = |why: String| Err(Error::new(ErrorKind::NotASolution, why));
        if columns.len() != self.size() {
            return wrong(format!("there are {} entries for {} rows", columns.len(), self.size()));
        }
        let mut filled = Puzzle::clone(&self.0);
        for (row, &column) in columns.iter().enumerate() {
            filled.add_queen(self.square(row, column)?);
        }
        Flaw::as_solution(&filled).map_or(Ok(()), |flaw| wrong(flaw.describe(Base::Zero)))
    }

    /// A square that may be given a queen, or be blocked.
    fn square(&self, row: Row, column: Column) -> Result<Square, Error> {
        Limit::Vector.check(self.size())?;
        let square = Square::new(row, column);
        let why = || format!("{row},{column} is off a board of size {}", self.size());
        self.0
            .contains(square)
            .then_some(square)
            .ok_or_else(|| Error::new(ErrorKind::OffBoard, why()))
    }
}
