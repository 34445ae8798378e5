//! What keeps a board from being a solution, found in time linear in N.

use super::{Base, Puzzle, Row, Size, Square};
use crate::bits::BitSet;

/// What keeps a board from being a solution.
///
/// ```
/// use nqueens::{Base, Board, Flaw, Square};
///
/// let flaw = Board::new(4)?.check(&[1, 2, 0, 3]).unwrap_err().flaw().unwrap();
/// assert_eq!(flaw, Flaw::Attack(Square::new(0, 1), Square::new(1, 2)));
/// let text = "the queens at 1,2 and 2,3 attack each other along a diagonal";
/// assert_eq!(flaw.describe(Base::One), text);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// Two queens share a row, a column or a diagonal.
    Attack(Square, Square),
    /// A queen stands on this blocked square.
    OnBlockedSquare(Square),
    /// This row has no queen.
    NoQueen(Row),
    /// The puzzle has a queen on this square, and the answer has none.
    MovedQueen(Square),
    /// The answer has too many rows, or too few.
    WrongSize {
        /// The size of the answer.
        size: Size,
        /// The size of the puzzle.
        wanted: Size,
    },
    /// An entry of a vector is not one of the board's columns.
    OffBoard {
        /// The row that the entry stands for.
        row: Row,
        /// The entry, as it was written.
        entry: i128,
        /// The size of the board.
        size: Size,
    },
}

impl Flaw {
    /// The first flaw that no further queen could mend.
    pub(crate) fn among_queens(puzzle: &Puzzle) -> Option<Flaw> {
        Self::among(puzzle, puzzle.queens())
    }

    /// The same, among the first of the puzzle's queens.
    pub(crate) fn among(puzzle: &Puzzle, queens: impl Iterator<Item = Square>) -> Option<Flaw> {
        let size = puzzle.size();
        // One set holds the rows, the columns and both kinds of diagonal, end to end.
        let mut taken = BitSet::new(if puzzle.is_empty() { 0 } else { 6 * size });
        for queen in queens {
            if puzzle.is_blocked(queen) {
                return Some(Flaw::OnBlockedSquare(queen));
            }
            let (falling, rising) = (2 * size + queen.falling(size), 4 * size + queen.rising());
            let lines = [queen.row, size + queen.column, falling, rising];
            if !lines.into_iter().all(|line| taken.insert(line)) {
                let earlier = puzzle.queens().find(|other| other.shares_a_line_with(queen))?;
                return Some(Flaw::Attack(earlier, queen));
            }
        }
        None
    }

    /// The first reason why the puzzle's queens are not already a solution of it.
    pub(crate) fn as_solution(puzzle: &Puzzle) -> Option<Flaw> {
        if is_small_solution(puzzle) {
            return None;
        }
        let bare_row = || (0..puzzle.size()).find(|&row| puzzle.queen_in(row).is_none());
        Self::among_queens(puzzle).or_else(|| bare_row().map(Flaw::NoQueen))
    }

    /// The first reason why `board`, which is a solution of the puzzle's size, does not finish it.
    pub(crate) fn against(puzzle: &Puzzle, board: &Puzzle) -> Option<Flaw> {
        let moved = puzzle.queens().find(|&queen| !board.has_queen(queen)).map(Flaw::MovedQueen);
        moved.or_else(|| {
            board.queens().find(|&queen| puzzle.is_blocked(queen)).map(Flaw::OnBlockedSquare)
        })
    }

    /// A sentence for people, with rows and columns counted from `base`. Its words may change.
    pub fn describe(self, base: Base) -> String {
        let first = base.first();
        match self {
            Flaw::Attack(one, other) => {
                let line = match (one.row == other.row, one.column == other.column) {
                    (true, _) => "row",
                    (_, true) => "column",
                    _ => "diagonal",
                };
                let (one, other) = (base.name(one), base.name(other));
                format!("the queens at {one} and {other} attack each other along a {line}")
            }
            Flaw::OnBlockedSquare(queen) => {
                format!("the queen at {} is on a blocked square", base.name(queen))
            }
            Flaw::MovedQueen(queen) => {
                format!("the puzzle's queen at {} is missing", base.name(queen))
            }
            Flaw::WrongSize { size, wanted } => format!("its size is {size}, not {wanted}"),
            Flaw::NoQueen(row) => format!("row {} has no queen", row.saturating_add(first)),
            Flaw::OffBoard { row, entry, size } => format!(
                "the entry {entry} for row {} is off the board, whose columns are {first} to {}",
                row.saturating_add(first),
                size.saturating_sub(1 - first)
            ),
        }
    }
}

/// Small solutions are checked by the million, and a word for each kind of line is enough for them.
fn is_small_solution(puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    if size > 32 || puzzle.has_blocks() || puzzle.crowded_row().is_some() {
        return false;
    }
    let (mut columns, mut falling, mut rising) = (0_u64, 0_u64, 0_u64);
    for row in 0..size {
        let Some(column) = puzzle.queen_in(row) else { return false };
        let queen = Square::new(row, column);
        columns |= 1 << column;
        falling |= 1 << queen.falling(size);
        rising |= 1 << queen.rising();
    }
    [columns, falling, rising].iter().all(|lines| lines.count_ones() as usize == size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::solves;

    #[test]
    fn a_vector_has_a_flaw_unless_every_pair_of_queens_is_at_peace() {
        for number in 0..6_usize.pow(6) {
            let columns: Vec<usize> = (0..6).map(|row| number / 6_usize.pow(row) % 6).collect();
            let mut board = Puzzle::empty(6);
            for (row, &column) in columns.iter().enumerate() {
                board.add_queen(Square::new(row, column));
            }
            assert_eq!(Flaw::as_solution(&board).is_none(), solves(&Puzzle::empty(6), &columns));
        }
    }
}
