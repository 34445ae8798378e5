//! The library's one error.

use std::fmt;

use crate::board::Size;
use crate::format::grouped;
use crate::limits;

/// Why there is no answer, or why something is not a solution.
///
/// Its text is for people, and may change. Programs should ask for its [`kind`](Self::kind).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    text: String,
    /// So that the program can name the option at fault.
    pub(crate) passed: Option<(Limit, Size)>,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The [`Stop`](crate::Stop) was raised, or the timeout ran out. Nothing was proved.
    Stopped,
    /// The board is too large for what was asked.
    TooLarge,
    /// A board needs at least one row.
    TooSmall,
    /// A square is not on the board.
    OffBoard,
    /// The text is not one board.
    Malformed,
    /// What was given to [`Board::check`](crate::Board::check) is not a solution.
    NotASolution,
    /// [`Solver::unique`](crate::Solver::unique) was asked of a board that is not empty.
    NotEmpty,
    /// The system refused a thread, or a count failed its own checks.
    Failed,
}

/// Something that takes boards only up to some size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Holding a column for each row.
    Vector,
    Random,
    List,
    Lexicographic,
    Count,
    CountUpTo,
    PlainSearch,
    CountOfEmptyBoard,
    SavedCount,
}

impl Limit {
    pub fn largest(self) -> Size {
        match self {
            Limit::Vector | Limit::Random => limits::VECTOR,
            Limit::List | Limit::Lexicographic => limits::BRANCH,
            Limit::PlainSearch | Limit::Count => limits::LIST,
            Limit::CountUpTo => limits::EXACT,
            Limit::CountOfEmptyBoard | Limit::SavedCount => limits::COUNT,
        }
    }

    pub fn is_on_open_rows(self) -> bool {
        matches!(self, Limit::List | Limit::Lexicographic | Limit::Count | Limit::CountUpTo)
    }

    pub fn check(self, size: Size) -> Result<(), Error> {
        if size <= self.largest() {
            return Ok(());
        }
        let what = match self {
            Limit::Vector => "a board",
            Limit::Random => "a random solution",
            Limit::List => "listing",
            Limit::Lexicographic => "the lexicographically first solution",
            Limit::PlainSearch => "the plain search",
            Limit::Count => "counting",
            Limit::CountUpTo => "counting up to a limit",
            Limit::CountOfEmptyBoard => "counting an empty board",
            Limit::SavedCount => "a saved count",
        };
        let (largest, given) = (grouped(self.largest()), grouped(size));
        let text = match self.is_on_open_rows() {
            true => format!("{what} takes up to {largest} open rows, not {given}"),
            false => format!("{what} takes a size up to {largest}, not {given}"),
        };
        Err(Error { kind: ErrorKind::TooLarge, text, passed: Some((self, size)) })
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, text: impl fmt::Display) -> Self {
        Self { kind, text: text.to_string(), passed: None }
    }

    /// What went wrong, for a program to act on.
    ///
    /// ```
    /// use nqueens::{Board, ErrorKind};
    ///
    /// assert_eq!(Board::new(65)?.count().unwrap_err().kind(), ErrorKind::TooLarge);
    /// assert_eq!(Board::new(8)?.with_queen(8, 0).unwrap_err().kind(), ErrorKind::OffBoard);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
