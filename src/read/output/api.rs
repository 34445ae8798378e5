//! What a caller tells the output reader, and what it gets back.

use crate::board::{Base, Board, Count, Flaw, Size};
use crate::read::LineNumber;

/// What is known of the output before it is read. Start from the default, and set its fields.
///
/// ```
/// use nqueens::read::{Expected, Reader};
///
/// let mut expected = Expected::default();
/// expected.last_only = true;
/// let steps = "Step 1: 1 1 0 2\nStep 2: 1 3 0 2";
/// assert_eq!(Reader::new(steps.as_bytes(), expected).count(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Expected {
    /// What the boards are read for.
    pub purpose: Purpose,
    /// Where numbers count from. `None` lets the first board that has 0 or N settle it.
    pub base: Option<Base>,
    /// The size that the boards should have. It settles doubts, and other sizes are still read.
    pub size: Option<Size>,
    /// Boards in any other form are text.
    pub form: Option<Form>,
    /// Whether only the last board counts.
    pub last_only: bool,
    /// Whether the output is asked for a count, so that a number below a column is no entry.
    pub states_count: bool,
    /// Whether that count is of the classes under rotation and reflection.
    pub unique: bool,
}

/// What the boards are read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Boards that claim to be solutions.
    #[default]
    Check,
    /// The same, but an entry of −1 is an open row and no flaw.
    Show,
}

/// How a board is written down.
///
/// ```
/// use nqueens::read::{Expected, Form, Reader};
///
/// let mut expected = Expected::default();
/// expected.form = Some(Form::Grid);
/// let with_debug_line = "0 0 2 2\n.Q..\n...Q\nQ...\n..Q.";
/// assert!(Reader::new(with_debug_line.as_bytes(), expected).all(|entry| entry.is_ok()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// N rows of N cells.
    Grid,
    /// The row and column of each queen.
    Squares,
    /// The column of each row's queen: on one line, on a line each, or packed as in `15863724`.
    Vector,
}

/// One board of the output.
///
/// ```
/// use nqueens::Base;
/// use nqueens::read::{Expected, Reader};
///
/// let mut reader = Reader::new("Found one:\n2 4 1 3".as_bytes(), Expected::default());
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
}

/// The number of solutions that the output states, from
/// [`Reader::stated_count`](super::Reader::stated_count).
///
/// ```
/// use nqueens::read::{Expected, Reader};
///
/// let output = "Searching...\nFound 14,200 solutions for N = 12 in 0.3 s";
/// let mut reader = Reader::new(output.as_bytes(), Expected::default());
/// assert!(reader.next().is_none());
/// let stated = reader.stated_count()?.unwrap();
/// assert_eq!((stated.line, stated.count), (2, 14_200));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stated {
    /// The line where it stands, counting from 1.
    pub line: LineNumber,
    /// The number as it was stated, right or wrong.
    pub count: Count,
}
