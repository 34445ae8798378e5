//! What keeps a board from being a solution, found in time linear in N.

use super::{Base, Puzzle, Row, Size, Square};
use crate::bits::BitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Attack(Square, Square),
    OnBlockedSquare(Square),
    NoQueen(Row),
    /// The puzzle has a queen there.
    LostQueen(Square),
    WrongSize {
        size: Size,
        wanted: Size,
    },
    /// `entry` is as it was written.
    OffBoard {
        row: Row,
        entry: i128,
        size: Size,
    },
}

impl Flaw {
    /// The first flaw that no further queen could mend.
    pub fn among_queens(puzzle: &Puzzle) -> Option<Flaw> {
        Self::among(puzzle, puzzle.queens())
    }

    /// The same, among the first of the puzzle's queens.
    pub fn among(puzzle: &Puzzle, queens: impl Iterator<Item = Square>) -> Option<Flaw> {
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
    pub fn as_solution(puzzle: &Puzzle) -> Option<Flaw> {
        if is_small_solution(puzzle) {
            return None;
        }
        let bare_row = || (0..puzzle.size()).find(|&row| puzzle.queen_in(row).is_none());
        Self::among_queens(puzzle).or_else(|| bare_row().map(Flaw::NoQueen))
    }

    /// The first reason why `board`, which is a solution of the puzzle's size, does not finish it.
    pub fn against(puzzle: &Puzzle, board: &Puzzle) -> Option<Flaw> {
        let lost = puzzle.queens().find(|&queen| !board.has_queen(queen)).map(Flaw::LostQueen);
        lost.or_else(|| {
            board.queens().find(|&queen| puzzle.is_blocked(queen)).map(Flaw::OnBlockedSquare)
        })
    }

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
            Flaw::LostQueen(queen) => {
                format!("the puzzle's queen at {} is missing", base.name(queen))
            }
            Flaw::WrongSize { size, wanted } => format!("its size is {size}, not {wanted}"),
            Flaw::NoQueen(row) => format!("row {} has no queen", row + first),
            Flaw::OffBoard { row, entry, size } => format!(
                "the entry {entry} for row {} is off the board, whose columns are {first} to {}",
                row + first,
                size - 1 + first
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
            let entries: Vec<i32> = columns.iter().map(|&column| column as i32).collect();
            let board = Puzzle::of_vector(&entries, Base::Zero, &[]).unwrap();
            assert_eq!(Flaw::as_solution(&board).is_none(), solves(&Puzzle::empty(6), &columns));
        }
    }
}
