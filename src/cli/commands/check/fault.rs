//! The kinds of fault that `check` tallies. A program's bug tends to make faults of one kind.

use nqueens::read::LineNumber;
use nqueens::{Base, Board, Flaw, Square};
use serde::Serialize;

/// JSON has these names, and lists them in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    TooManyQueens,
    TooFewQueens,
    OffBoard,
    WrongSize,
    SharedRow,
    SharedColumn,
    SharedFallingDiagonal,
    SharedRisingDiagonal,
    BlockedSquare,
    GivenQueenMoved,
    Repeated,
    Missing,
}

impl FaultKind {
    /// `board` is the one that has the flaw, if it could be built.
    pub fn of(flaw: Flaw, board: Option<&Board>) -> Self {
        // With more queens than rows some must attack, so their attacks are not the cause.
        let is_crowded = board.is_some_and(|board| board.queens().count() > board.size());
        match flaw {
            Flaw::WrongSize { .. } => Self::WrongSize,
            _ if is_crowded => Self::TooManyQueens,
            Flaw::Attack(one, other) if one.row == other.row => Self::SharedRow,
            Flaw::Attack(one, other) if one.column == other.column => Self::SharedColumn,
            Flaw::Attack(one, other) if one.rising() == other.rising() => {
                Self::SharedRisingDiagonal
            }
            Flaw::Attack(..) => Self::SharedFallingDiagonal,
            Flaw::OnBlockedSquare(_) => Self::BlockedSquare,
            Flaw::MovedQueen(_) => Self::GivenQueenMoved,
            Flaw::NoQueen(_) => Self::TooFewQueens,
            Flaw::OffBoard { .. } => Self::OffBoard,
            _ => unreachable!("the library's flaws are all listed here"),
        }
    }

    /// The other kinds are faults of the list, whose boards may all be solutions.
    pub fn makes_invalid(self) -> bool {
        !matches!(self, Self::Repeated | Self::Missing)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::TooManyQueens => "too many queens",
            Self::TooFewQueens => "too few queens",
            Self::OffBoard => "a queen off the board",
            Self::WrongSize => "the wrong size",
            Self::SharedRow => "a shared row",
            Self::SharedColumn => "a shared column",
            Self::SharedFallingDiagonal => "a shared ↘ diagonal",
            Self::SharedRisingDiagonal => "a shared ↗ diagonal",
            Self::BlockedSquare => "a queen on a blocked square",
            Self::GivenQueenMoved => "a given queen moved",
            Self::Repeated => "a repeated solution",
            Self::Missing => "a missing solution",
        }
    }
}

/// A row and a column, counted as the file counts them. They may be off the board.
type Coordinates = [i128; 2];

#[derive(Clone, Serialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// `None` for a solution that is missing.
    pub line: Option<LineNumber>,
    squares: Vec<Coordinates>,
    /// What to look for on that line, or the solution that is missing.
    #[serde(skip)]
    pub detail: String,
}

impl Fault {
    /// Of a board that is no solution.
    pub fn of_flaw(kind: FaultKind, line: LineNumber, flaw: Flaw, base: Base) -> Self {
        let squares = match flaw {
            Flaw::Attack(one, other) => vec![coordinates(one, base), coordinates(other, base)],
            Flaw::OnBlockedSquare(queen) | Flaw::MovedQueen(queen) => {
                vec![coordinates(queen, base)]
            }
            Flaw::OffBoard { row, entry, .. } => vec![[(row + base.first()) as i128, entry]],
            _ => Vec::new(),
        };
        Self { kind, line: Some(line), squares, detail: flaw.describe(base) }
    }

    /// Of a solution that is repeated or missing.
    pub fn of_solution(
        kind: FaultKind,
        line: Option<LineNumber>,
        queens: impl Iterator<Item = Square>,
        base: Base,
    ) -> Self {
        let squares: Vec<_> = queens.map(|queen| coordinates(queen, base)).collect();
        let columns: Vec<_> = squares.iter().map(|[_, column]| column.to_string()).collect();
        Self { kind, line, squares, detail: columns.join(" ") }
    }
}

fn coordinates(square: Square, base: Base) -> Coordinates {
    [square.row, square.column].map(|number| (number + base.first()) as i128)
}
