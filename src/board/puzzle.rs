//! A board to be solved: its size, its given queens and its blocked squares.

use std::collections::HashSet;

use super::{Column, Packed, Row, Size, Square};
use crate::bits::BitSet;
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: Size,
    /// For each row, its queen's column plus one, or 0. Empty while there are no queens, so that
    /// an empty board of any size costs nothing.
    queens: Vec<Packed>,
    /// The first queen given in a row that had one already. One is enough to refute the puzzle.
    surplus: Option<Square>,
    blocked: Blocked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Blocked {
    Nothing,
    /// A grid can block most of its squares, so it gets a bit for each.
    Grid(BitSet),
    Listed(HashSet<Square>),
}

impl Puzzle {
    pub fn empty(size: Size) -> Self {
        Self { size, queens: Vec::new(), surplus: None, blocked: Blocked::Nothing }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && matches!(self.blocked, Blocked::Nothing)
    }

    pub fn contains(&self, square: Square) -> bool {
        square.row < self.size && square.column < self.size
    }

    pub fn add_queen(&mut self, square: Square) {
        debug_assert!(self.contains(square));
        if self.queens.is_empty() {
            self.queens = vec![0; self.size];
        }
        match self.queen_in(square.row) {
            None => self.queens[square.row] = square.column as Packed + 1,
            Some(column) if column == square.column => {}
            Some(_) => self.surplus = self.surplus.or(Some(square)),
        }
    }

    pub fn block(&mut self, square: Square) {
        debug_assert!(self.contains(square));
        match &mut self.blocked {
            Blocked::Grid(bits) => _ = bits.insert(square.row * self.size + square.column),
            Blocked::Listed(squares) => _ = squares.insert(square),
            Blocked::Nothing => {
                self.blocked = if self.size <= limits::GRID {
                    Blocked::Grid(BitSet::new(self.size * self.size))
                } else {
                    Blocked::Listed(HashSet::new())
                };
                self.block(square);
            }
        }
    }

    #[inline]
    pub fn queen_in(&self, row: Row) -> Option<Column> {
        (*self.queens.get(row)? as Column).checked_sub(1)
    }

    pub fn has_queen(&self, square: Square) -> bool {
        self.queen_in(square.row) == Some(square.column) || self.surplus == Some(square)
    }

    /// The given queens from the top down, and last any that shares a row.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        let in_row = |row| Some(Square::new(row, self.queen_in(row)?));
        (0..self.queens.len()).filter_map(in_row).chain(self.surplus)
    }

    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        match &self.blocked {
            Blocked::Nothing => false,
            Blocked::Grid(bits) => bits.contains(square.row * self.size + square.column),
            Blocked::Listed(squares) => squares.contains(&square),
        }
    }

    /// Whether the square is neither blocked nor in a row whose queen is given elsewhere.
    #[inline]
    pub fn allows(&self, square: Square) -> bool {
        let elsewhere = self.queen_in(square.row).is_some_and(|column| column != square.column);
        let crowded = self.surplus.is_some_and(|queen| queen.row == square.row);
        !(elsewhere || crowded || self.is_blocked(square))
    }
}
