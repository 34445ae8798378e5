//! What the reader gives out for each board.

use super::LineNumber;
use crate::board::{Base, Board, Flaw, Puzzle, Size};

/// One board of the input.
///
/// ```
/// use nqueens::Base;
/// use nqueens::read::{Expected, Reader};
///
/// let mut reader = Reader::new("Found one:\n2 4 1 3".as_bytes(), Expected::default())?;
/// let entry = reader.next().unwrap()?;
/// assert_eq!((entry.line, entry.size, entry.base), (2, 4, Base::One));
/// assert_eq!(entry.board?.first(), Some(vec![1, 3, 0, 2]));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line where it starts, counting from 1.
    pub line: LineNumber,
    /// Its number of rows.
    pub size: Size,
    /// A flaw if it is no board at all, as when a queen is off it.
    pub board: Result<Board, Flaw>,
    /// Where its numbers counted from.
    pub base: Base,
    /// How it was read, if a bad board of this shape was likely meant another way.
    pub hint: Option<&'static str>,
}

impl Entry {
    pub(super) fn new(line: LineNumber, puzzle: Puzzle, base: Base) -> Self {
        Self { line, size: puzzle.size(), board: Ok(Board::of(puzzle)), base, hint: None }
    }
}
