//! The reader as the library offers it: `read` with public types and errors.

use std::io::Read;

use super::read::{Expected, NO_BOARD, Parsed, Parser};
use super::{LineNumber, Stated};
use crate::board::{Base, Board, Flaw, Size};
use crate::error::{Error, ErrorKind};

/// An iterator over the boards in a program's output: grids, vectors or lists of squares.
///
/// What it cannot read for certain ends it with [`ErrorKind::Malformed`]. Its memory does not grow
/// with the number of boards. Where an option would settle a doubt, its errors name the option of
/// `nqueens check`; [`Expected`] has a field for each.
///
/// ```
/// use nqueens::Board;
/// use nqueens::read::{Expected, Reader};
///
/// let output = "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 3]";
/// let mut bad_lines = Vec::new();
/// for entry in Reader::new(output.as_bytes(), Expected::default())? {
///     let entry = entry?;
///     if Board::new(4)?.flaw_in(&entry.board?).is_some() {
///         bad_lines.push(entry.line);
///     }
/// }
/// assert_eq!(bad_lines, [2]);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub struct Reader<'a>(Parser<'a>);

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

impl<'a> Reader<'a> {
    /// Reads UTF-8 or UTF-16, with any line endings.
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn new(input: impl Read + 'a, expected: Expected) -> Result<Self, Error> {
        Parser::new(input, expected).map(Self).map_err(malformed)
    }

    /// The one board of the input.
    ///
    /// # Errors
    ///
    /// If there is none, or more than one, or one of its queens is off the board.
    pub fn only_board(&mut self) -> Result<Board, Error> {
        let from_one = "if the vector counts from 1, add --one-based";
        self.0.only_puzzle(from_one).map(Board::of).map_err(malformed)
    }

    /// For input in which no board was found: the error that says what would have been understood.
    pub fn no_board(&self) -> Error {
        Error::new(ErrorKind::Malformed, NO_BOARD)
    }

    /// For input in which no board was found, where none is a fair answer.
    ///
    /// # Errors
    ///
    /// If it may hold boards all the same, in a form that is not understood.
    pub fn vouch_for_none(&self) -> Result<(), Error> {
        self.0.vouch_for_none().map_err(malformed)
    }

    /// The number of solutions that the input states. Ask after the last board.
    ///
    /// It stands on the last line that has a number outside a board, leaving aside times, the size
    /// and the numbering of boards. [`Stated`] has an example. Unless [`Expected::states_count`] is
    /// set, a lone number such as `14200` is given out as a board too.
    ///
    /// # Errors
    ///
    /// If that line has two different numbers that could be the count.
    pub fn stated_count(&self) -> Result<Option<Stated>, Error> {
        self.0.stated_count().map_err(malformed)
    }

    /// What a user should know of how the input was read so far, such as that it counts from 1.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let entry = |Parsed { line, size, board, base, hint }| Entry {
            line,
            size,
            board: board.map(Board::of),
            base,
            hint,
        };
        Some(self.0.next_board().transpose()?.map(entry).map_err(malformed))
    }
}

pub(super) fn malformed(cause: anyhow::Error) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("{cause:#}"))
}
