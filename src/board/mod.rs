//! Boards: squares, puzzles, solutions, and what can be wrong with them.

mod flaw;
mod open;
mod public;
mod puzzle;
pub mod symmetry;

pub use flaw::Flaw;
pub use open::{Diagonals, Open};
pub use public::Board;
pub use puzzle::Puzzle;

/// N: the number of rows, of columns and of queens.
pub type Size = usize;
/// Counts from 0, top to bottom.
pub type Row = usize;
/// Counts from 0, left to right.
pub type Column = usize;
/// A row or column as long lists hold it, at half the memory.
pub type Packed = u32;
/// A number of solutions. No board of up to 34 rows can overflow it, as 34! < 2¹²⁸.
pub type Count = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    pub row: Row,
    pub column: Column,
}

impl Square {
    #[inline]
    pub fn new(row: Row, column: Column) -> Self {
        Self { row, column }
    }

    /// The number of its ↘ diagonal, along which row − column is constant. Below 2N − 1.
    #[inline]
    pub fn falling(self, size: Size) -> usize {
        self.row + (size - 1) - self.column
    }

    /// The number of its ↗ diagonal, along which row + column is constant. Below 2N − 1.
    #[inline]
    pub fn rising(self) -> usize {
        self.row + self.column
    }

    pub fn shares_a_line_with(self, other: Square) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        down == 0 || across == 0 || down == across
    }
}

/// The number that people give the first row and column. Engines always count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero,
    One,
}

impl Base {
    pub fn from_one(one_based: bool) -> Self {
        if one_based { Base::One } else { Base::Zero }
    }

    pub fn first(self) -> usize {
        self as usize
    }

    /// The row or column that the number means, counting from 0. `None` if it is not below `end`.
    #[inline]
    pub fn index(self, number: i32, end: usize) -> Option<usize> {
        let index = usize::try_from(number).ok()?.checked_sub(self.first())?;
        (index < end).then_some(index)
    }

    /// The square that the numbers mean, or else why they mean none.
    pub fn square(self, row: i32, column: i32, size: Size) -> Result<Square, String> {
        if let (Some(row), Some(column)) = (self.index(row, size), self.index(column, size)) {
            return Ok(Square::new(row, column));
        }
        let (first, last) = (self.first(), size - 1 + self.first());
        Err(format!(
            "the square {row},{column} is off the board, which counts from {first} to {last} here"
        ))
    }

    /// The square as `--queen` takes it.
    pub fn name(self, square: Square) -> String {
        format!("{},{}", square.row + self.first(), square.column + self.first())
    }
}
