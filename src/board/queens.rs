//! The first queen of each row of a board.

use std::collections::BTreeMap;

use super::{Column, Packed, Row, Size, Square};

/// A board with more rows than this lists its queens for as long as they are few.
const LARGE: Size = 1 << 16;
const FEW: usize = 1 << 10;

/// A few queens on a huge board take no memory to speak of. So a question that is past its limit is
/// refused for that, and not for a lack of memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queens {
    /// For each row, its queen's column plus one, or 0. Empty while the queens are in `few`.
    all: Vec<Packed>,
    few: BTreeMap<Row, Column>,
}

impl Queens {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.few.is_empty()
    }

    #[inline]
    pub fn get(&self, row: Row) -> Option<Column> {
        match self.all.get(row) {
            Some(&entry) => (entry as Column).checked_sub(1),
            None if self.few.is_empty() => None,
            None => self.get_listed(row),
        }
    }

    /// Kept apart, so that `get` stays small enough to be inlined in the searches.
    #[inline(never)]
    fn get_listed(&self, row: Row) -> Option<Column> {
        self.few.get(&row).copied()
    }

    /// Her row must have no queen yet.
    #[inline]
    pub fn insert(&mut self, queen: Square, size: Size) {
        if self.all.is_empty() {
            if size > LARGE && self.few.len() < FEW {
                self.few.insert(queen.row, queen.column);
                return;
            }
            self.all = vec![0; size];
            while let Some((row, column)) = self.few.pop_first() {
                self.all[row] = column as Packed + 1;
            }
        }
        self.all[queen.row] = queen.column as Packed + 1;
    }

    /// From the top down.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let in_row = |row| Some(Square::new(row, self.get(row)?));
        let few = self.few.iter().map(|(&row, &column)| Square::new(row, column));
        (0..self.all.len()).filter_map(in_row).chain(few)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queens_keep_their_places_as_they_grow_from_few_to_many() {
        let (size, mut queens) = (LARGE + 1, Queens::default());
        let squares = Vec::from_iter((0..FEW + 2).map(|at| Square::new(size - 1 - 3 * at, at)));
        for (at, &square) in squares.iter().enumerate() {
            queens.insert(square, size);
            assert_eq!((queens.get(square.row), queens.get(square.row - 1)), (Some(at), None));
            if at + 2 >= FEW {
                assert!(queens.iter().eq(squares[..=at].iter().rev().copied()));
            }
        }
    }
}
