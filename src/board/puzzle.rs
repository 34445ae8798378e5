//! A board to be solved: its size, its given queens and its blocked squares.

use super::queens::Queens;
use super::square_set::SquareSet;
use super::{Column, Row, Size, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: Size,
    queens: Queens,
    /// The first queen given in a row that had one already. One is enough to refute the puzzle.
    surplus: Option<Square>,
    /// All such queens, for drawing.
    crowd: SquareSet,
    blocked: SquareSet,
}

impl Puzzle {
    pub fn empty(size: Size) -> Self {
        Self {
            size,
            queens: Queens::default(),
            surplus: None,
            crowd: SquareSet::Nothing,
            blocked: SquareSet::Nothing,
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && !self.has_blocks()
    }

    /// How many rows have a queen.
    pub fn given_rows(&self) -> usize {
        self.queens.iter().count()
    }

    pub fn has_blocks(&self) -> bool {
        self.blocked != SquareSet::Nothing
    }

    /// A row with more than one queen.
    pub fn crowded_row(&self) -> Option<Row> {
        self.surplus.map(|queen| queen.row)
    }

    pub fn contains(&self, square: Square) -> bool {
        square.row < self.size && square.column < self.size
    }

    pub fn add_queen(&mut self, square: Square) {
        debug_assert!(self.contains(square));
        match self.queen_in(square.row) {
            None => self.queens.insert(square, self.size),
            Some(column) if column == square.column => {}
            Some(_) => {
                self.surplus = self.surplus.or(Some(square));
                self.crowd.insert(square, self.size);
            }
        }
    }

    pub fn block(&mut self, square: Square) {
        debug_assert!(self.contains(square));
        self.blocked.insert(square, self.size);
    }

    /// Blocks the diagonal with that number, as `Square::rising` or else `Square::falling` gives it.
    pub fn block_diagonal(&mut self, number: usize, is_rising: bool) {
        let last = self.size - 1;
        for row in number.saturating_sub(last)..=number.min(last) {
            let column = if is_rising { number - row } else { row + last - number };
            self.block(Square::new(row, column));
        }
    }

    #[inline]
    pub fn queen_in(&self, row: Row) -> Option<Column> {
        self.queens.get(row)
    }

    pub fn has_queen(&self, square: Square) -> bool {
        self.queen_in(square.row) == Some(square.column) || self.crowd.contains(square, self.size)
    }

    /// The given queens from the top down, and last the first that shares a row. That is all of
    /// them if they are at peace, and enough to show it if they are not.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.queens.iter().chain(self.surplus)
    }

    /// The first queen that each row was given, from the top down, and then all the others.
    pub fn every_queen(&self) -> impl Iterator<Item = Square> {
        self.queens()
            .filter(|&queen| Some(queen) != self.surplus)
            .chain(self.crowd.in_order(self.size))
    }

    /// Row by row, from the left.
    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        self.blocked.in_order(self.size)
    }

    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.contains(square, self.size)
    }

    /// Whether the square is neither blocked nor in a row whose queen is given elsewhere.
    #[inline]
    pub fn allows(&self, square: Square) -> bool {
        let elsewhere = self.queen_in(square.row).is_some_and(|column| column != square.column);
        let crowded = self.surplus.is_some_and(|queen| queen.row == square.row);
        !(elsewhere || crowded || self.is_blocked(square))
    }
}
