//! What a caller tells the reader about its input.

use crate::board::{Base, Size};

/// What is known of the input before it is read. Start from the default, and set its fields.
///
/// ```
/// use nqueens::read::{Expected, Reader};
///
/// let mut expected = Expected::default();
/// expected.last_only = true;
/// let steps = "Step 1: 1 1 0 2\nStep 2: 1 3 0 2";
/// assert_eq!(Reader::new(steps.as_bytes(), expected)?.count(), 1);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Expected {
    /// What the boards are read for.
    pub purpose: Purpose,
    /// Where numbers count from. `None` lets the first vector, and the first squares, settle it.
    pub base: Option<Base>,
    /// The size that the boards should have. It settles doubts, and other sizes are still read.
    pub size: Option<Size>,
    /// Boards in any other form are text.
    pub form: Option<Form>,
    /// Whether only the last board counts.
    pub last_only: bool,
    /// Whether the input is asked for a count, so that a lone number such as `14200` is no board.
    pub states_count: bool,
    /// Whether the puzzle has no solution, so that a lone `-1`, `0` or `None` says so and is no board.
    pub may_be_empty: bool,
}

/// What the boards are read for. A few marks mean one thing in a solution and another in a puzzle.
///
/// ```
/// use nqueens::read::{Expected, Purpose, Reader};
///
/// let mut expected = Expected::default();
/// expected.purpose = Purpose::Puzzle;
/// let puzzle = Reader::new("x...\n....\n....\n....".as_bytes(), expected)?.only_board()?;
/// assert_eq!(puzzle, nqueens::Board::new(4)?.with_blocked(0, 0)?);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Boards that claim to be solutions.
    #[default]
    Check,
    /// The same, but an entry of −1 is an open row and no flaw.
    Show,
    /// One board to finish. A mark such as `x` is a blocked square, and never a queen.
    Puzzle,
}

/// How a board is written down. The next board of a file is likely to be written the same way.
///
/// ```
/// use nqueens::read::{Expected, Form, Reader};
///
/// let mut expected = Expected::default();
/// expected.form = Some(Form::Grid);
/// let with_debug_line = "0 0 2 2 1\n.Q..\n...Q\nQ...\n..Q.";
/// assert_eq!(Reader::new(with_debug_line.as_bytes(), expected)?.count(), 1);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// N rows of N cells.
    Grid,
    /// The row and column of each queen.
    Squares,
    /// The column of each row's queen. In [`Expected::form`] it stands for the forms below too.
    Vector,
    /// A vector with a serial number in front.
    Numbered,
    /// A vector with each entry on a line of its own.
    Column,
    /// A vector with no spaces, as in `15863724`.
    Packed,
}
