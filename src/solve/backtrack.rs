//! The plain search: backtracking, one queen for each row.
//!
//! Put a queen on the first safe square of the next row. When a row has no safe square left, take
//! back the queen above it and try that one further right.
//!
//! A square is safe if its column and its two diagonals are free. Comparing it with every queen
//! would take N steps. But row − column is the same all along a ↘ diagonal, and row + column all
//! along a ↗ one, so three boolean vectors answer in one step:
//!
//! ```text
//!    column      row − column + 3     row + column
//!    0 1 2 3         3 2 1 0            0 1 2 3
//!    0 1 2 3         4 3 2 1            1 2 3 4
//!    0 1 2 3         5 4 3 2            2 3 4 5
//!    0 1 2 3         6 5 4 3            3 4 5 6
//! ```
//!
//! Every other engine is tested against this one.

use crate::board::{Column, Count, Puzzle, Square};
use crate::stop::Stop;

/// Watches a search. The methods do nothing by default, so the observer `()` compiles away.
pub trait Observer {
    fn tried(&mut self, _square: Square) {}
    fn placed(&mut self, _square: Square) {}
    fn undone(&mut self, _square: Square) {}
}

impl Observer for () {}

/// An iterator over a puzzle's solutions, in lexicographic order. It ends early if `stop` is raised.
pub struct Backtracking<'a, O> {
    puzzle: &'a Puzzle,
    stop: &'a Stop,
    observer: &'a mut O,
    /// `queens[row]` is the column of that row's queen, for the rows filled so far.
    queens: Vec<Column>,
    /// The column to try next, in the first empty row.
    next_column: Column,
    column_taken: Vec<bool>,
    falling_taken: Vec<bool>,
    rising_taken: Vec<bool>,
}

impl<'a, O: Observer> Backtracking<'a, O> {
    pub fn new(puzzle: &'a Puzzle, stop: &'a Stop, observer: &'a mut O) -> Self {
        let size = puzzle.size();
        Self {
            puzzle,
            stop,
            observer,
            queens: Vec::with_capacity(size),
            next_column: 0,
            column_taken: vec![false; size],
            falling_taken: vec![false; 2 * size - 1],
            rising_taken: vec![false; 2 * size - 1],
        }
    }

    fn is_safe(&self, square: Square) -> bool {
        !self.column_taken[square.column]
            && !self.falling_taken[square.falling(self.puzzle.size())]
            && !self.rising_taken[square.rising()]
            && self.puzzle.allows(square)
    }

    fn place(&mut self, square: Square) {
        self.queens.push(square.column);
        self.column_taken[square.column] = true;
        self.falling_taken[square.falling(self.puzzle.size())] = true;
        self.rising_taken[square.rising()] = true;
        self.observer.placed(square);
    }

    /// The exact reverse of `place`. No two queens share a line, so no other queen needs these.
    fn undo(&mut self, square: Square) {
        let (falling, rising) = (square.falling(self.puzzle.size()), square.rising());
        assert_eq!(self.queens.pop(), Some(square.column));
        assert!(self.column_taken[square.column]);
        assert!(self.falling_taken[falling] && self.rising_taken[rising]);
        self.column_taken[square.column] = false;
        self.falling_taken[falling] = false;
        self.rising_taken[rising] = false;
        self.observer.undone(square);
    }
}

impl<O: Observer> Iterator for Backtracking<'_, O> {
    type Item = Vec<Column>;

    /// Carries on from where the last solution was found.
    fn next(&mut self) -> Option<Vec<Column>> {
        let size = self.puzzle.size();
        while self.stop.check().is_ok() {
            let row = self.queens.len();
            if row < size && self.next_column < size {
                let square = Square::new(row, self.next_column);
                self.observer.tried(square);
                if self.is_safe(square) {
                    self.place(square);
                    self.next_column = 0;
                    if self.queens.len() == size {
                        return Some(self.queens.clone());
                    }
                } else {
                    self.next_column += 1;
                }
            } else {
                // Nothing is left to try here, so go back a row. Above the top, the search is over.
                let column = *self.queens.last()?;
                self.undo(Square::new(row - 1, column));
                self.next_column = column + 1;
            }
        }
        None
    }
}

/// Counts the solutions of an empty board in half the time.
///
/// A solution that starts right of the middle is the mirror image of one that starts left of it.
/// So skip the left half of the first row, and count those on the right twice. An odd board has a
/// middle column, whose solutions mirror each other and count once.
pub fn count_by_mirror(puzzle: &Puzzle, stop: &Stop, observer: &mut impl Observer) -> Count {
    assert!(puzzle.is_empty(), "only an empty board is its own mirror image");
    let mut search = Backtracking::new(puzzle, stop, observer);
    search.next_column = puzzle.size() / 2;
    search.map(|queens| if 2 * queens[0] + 1 == puzzle.size() { 1 } else { 2 }).sum()
}
