//! The symmetries that spare seven eighths of an empty board's count.
//!
//! Mirrors leave one row set of each class. Transposing swaps rows with columns, so only columns
//! that *rank* no higher than the rows need counting. Whatever is left has a *weight*: how many
//! sets it stands for.

use super::lines::Parity::{Even, Odd};
use super::lines::{Lines, Parity, len};
use crate::bits::lowest;
use crate::board::{Puzzle, Size};

/// From 0 to `MAX_WEIGHT`.
pub type Weight = u16;
pub const MAX_WEIGHT: Weight = 4;

/// Orders sets of lines in a way that no symmetry changes.
pub type Rank = Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// The board has given queens or blocked squares.
    None,
    /// A mirror swaps the even lines with the odd ones, and so the colours.
    EvenBoard(Size),
    /// A mirror keeps each line's parity.
    OddBoard(Size),
}

impl Symmetry {
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle.size() {
            _ if !puzzle.is_empty() => Symmetry::None,
            size if size % 2 == 0 => Symmetry::EvenBoard(size),
            size => Symmetry::OddBoard(size),
        }
    }

    /// Whether layer k is counted. On an even board it stands for layer N/2 − k too.
    pub fn keeps_layer(self, k: usize) -> bool {
        !matches!(self, Symmetry::EvenBoard(size) if 4 * k < size)
    }

    /// How many sets this one stands for by itself; 0 if its mirror image stands for it.
    pub fn set_weight(self, set: Lines, parity: Parity) -> Weight {
        match (self, parity) {
            (Symmetry::OddBoard(size), Even) => {
                let image = Even.reverse(set, size);
                Weight::from(set <= image) + Weight::from(set < image)
            }
            _ => 1,
        }
    }

    /// The rank of all the dark rows, or columns, is the greater of their two sets' ranks.
    pub fn rank(self, set: Lines, parity: Parity) -> Rank {
        let or_complement = |set: Lines, size: Size| set.min(set ^ lowest(size / 2) as Lines);
        match (self, parity) {
            (Symmetry::None, _) | (Symmetry::OddBoard(_), Odd) => 0,
            (Symmetry::OddBoard(size), Even) => set.min(Even.reverse(set, size)),
            (Symmetry::EvenBoard(size), Even) => or_complement(set, size),
            (Symmetry::EvenBoard(size), Odd) => or_complement(Odd.reverse(set, size), size),
        }
    }

    /// How many units this one stands for; 0 if another stands for it.
    ///
    /// Of each class, the one kept has its rank from `a`. So `a` alone decides the columns to visit.
    pub fn row_weight(self, a: Lines, c: Lines) -> Weight {
        let Symmetry::EvenBoard(size) = self else { return self.set_weight(a, Even) };
        let all = lowest(size / 2) as Lines;
        let turned = (Odd.reverse(c, size), Even.reverse(a, size));
        let images = [(a, c), turned, (a ^ all, c ^ all), (turned.0 ^ all, turned.1 ^ all)];
        let kept = images.iter().max_by_key(|&&(a, c)| (len(a), self.rank(a, Even), a, c));
        let repeats = images.iter().filter(|&&image| image == (a, c)).count() as Weight;
        if kept == Some(&(a, c)) { 4 / repeats } else { 0 }
    }

    /// The weight of a set of columns that ranks no higher than `a`. A pair (b, d) weighs the
    /// lesser of its two weights.
    pub fn column_weight(self, a: Lines, set: Lines, parity: Parity) -> Weight {
        match (self, parity) {
            (Symmetry::OddBoard(_), Odd) => MAX_WEIGHT,
            _ if self.rank(set, parity) < self.rank(a, Even) => 2 * self.set_weight(set, parity),
            _ => self.set_weight(set, parity),
        }
    }
}
