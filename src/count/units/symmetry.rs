//! The symmetries that spare seven eighths of an empty board's count.
//!
//! Mirrors leave one row set of each class. Transposing swaps rows with columns, so only columns
//! that *rank* no higher than the rows need counting. Whatever is left has a *weight*: how many
//! sets it stands for.

use std::cmp::Ordering;

use super::lines::Parity::{Even, Odd};
use super::lines::{LineSet, Parity, len};
use super::version::Version;
use crate::bits::lowest;
use crate::board::{Puzzle, Size};

/// From 0 to `MAX_WEIGHT`.
pub type Weight = u16;
const MAX_WEIGHT: Weight = 4;

/// Orders sets of lines in a way that no symmetry changes.
pub type Rank = LineSet;

pub type ClassShape = (usize, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// The board has given queens or blocked squares.
    None,
    /// A mirror swaps the even lines with the odd ones, and so the colours.
    EvenBoard(Size),
    /// A mirror keeps each line's parity.
    OddBoard(Size),
    /// An even board from version 2 on. Its units and ranks keep together the sets that give one
    /// colour the same count: those that are slid along, or reflected.
    Orbits(Size),
}

impl Symmetry {
    pub fn of(puzzle: &Puzzle, version: Version) -> Self {
        match puzzle.size() {
            _ if !puzzle.is_empty() => Symmetry::None,
            size if size % 2 == 1 => Symmetry::OddBoard(size),
            size if version == Version::One => Symmetry::EvenBoard(size),
            size => Symmetry::Orbits(size),
        }
    }

    /// Whether layer k is counted. On an even board it stands for layer N/2 − k too.
    pub fn keeps_layer(self, k: usize) -> bool {
        !matches!(self, Symmetry::EvenBoard(size) | Symmetry::Orbits(size) if 4 * k < size)
    }

    pub fn keeps_orbits(self) -> bool {
        matches!(self, Symmetry::Orbits(_))
    }

    /// The sets of rows that share their units with this one: in the layers of `Kin` that are not
    /// balanced, all of its shape. The first is in the middle of the board.
    pub fn class(self, set: LineSet) -> impl Iterator<Item = LineSet> {
        let (shapes, places) = match self.shapes(set) {
            Some((shapes, size)) => (shapes, size as u32 / 2 - shapes[0].ilog2()),
            None => ([set; 2], 1),
        };
        let shapes = shapes.into_iter().take(if shapes[0] == shapes[1] { 1 } else { 2 });
        shapes
            .flat_map(move |shape| (0..places).map(move |at| shape << ((at + places / 2) % places)))
    }

    /// The size of a set's class, and the lines that each set of it spans. Classes of one build
    /// pair up with another class in the same ways.
    pub fn class_shape(self, set: LineSet) -> ClassShape {
        (self.class(set).count(), self.shapes(set).map_or(0, |(shapes, _)| shapes[0].ilog2() + 1))
    }

    /// The least set of its class, which names it.
    pub fn leader(self, set: LineSet) -> LineSet {
        self.shapes(set).map_or(set, |(shapes, _)| shapes[0])
    }

    /// The set and its reverse, slid to the edge, the lesser first.
    fn shapes(self, set: LineSet) -> Option<([LineSet; 2], Size)> {
        let Symmetry::Orbits(size) = self else { return None };
        (4 * len(set) > size).then(|| {
            let [one, other] = [set, set.reverse_bits()].map(|set| set >> set.trailing_zeros());
            ([one.min(other), one.max(other)], size)
        })
    }

    /// How many sets this one stands for by itself; 0 if its mirror image stands for it.
    pub fn set_weight(self, set: LineSet, parity: Parity) -> Weight {
        match (self, parity) {
            (Symmetry::OddBoard(size), Even) => {
                let image = Even.reverse(set, size);
                Weight::from(set <= image) + Weight::from(set < image)
            }
            _ => 1,
        }
    }

    /// The rank of all the dark rows, or columns, is the greater of their two sets' ranks.
    pub fn rank(self, set: LineSet, parity: Parity) -> Rank {
        let or_complement = |set: LineSet, size: Size| set.min(set ^ lowest(size / 2) as LineSet);
        match (self, parity) {
            (Symmetry::None, _) | (Symmetry::OddBoard(_), Odd) => 0,
            (Symmetry::OddBoard(size), Even) => set.min(Even.reverse(set, size)),
            (Symmetry::EvenBoard(size), Even) => or_complement(set, size),
            (Symmetry::EvenBoard(size), Odd) => or_complement(Odd.reverse(set, size), size),
            // To slide either colour's lines along is to rotate the set.
            (Symmetry::Orbits(size), _) => {
                let least_rotation = |set: LineSet| {
                    let twice = u64::from(set) << (size / 2) | u64::from(set);
                    let rotation = |by: usize| (twice >> by & lowest(size / 2)) as LineSet;
                    (0..size / 2)
                        .map(|by| or_complement(rotation(by), size))
                        .fold(Rank::MAX, Rank::min)
                };
                least_rotation(set).min(least_rotation(Even.reverse(set, size)))
            }
        }
    }

    /// How many units this one stands for; 0 if another stands for it.
    ///
    /// Of each class, the one kept has its rank from `a`. So `a` alone decides the columns to visit.
    pub fn row_weight(self, a: LineSet, c: LineSet) -> Weight {
        let (Symmetry::EvenBoard(size) | Symmetry::Orbits(size)) = self else {
            return self.set_weight(a, Even);
        };
        let all = lowest(size / 2) as LineSet;
        let turned = (self.leader(Odd.reverse(c, size)), self.leader(Even.reverse(a, size)));
        let images = [(a, c), turned, (a ^ all, c ^ all), (turned.0 ^ all, turned.1 ^ all)];
        let kept = images.iter().max_by_key(|&&(a, c)| (len(a), self.rank(a, Even), a, c));
        let repeats = images.iter().filter(|&&image| image == (a, c)).count() as Weight;
        if kept == Some(&(a, c)) { 4 / repeats } else { 0 }
    }

    /// The weight of a set of columns, from how its rank compares with that of `a`. A pair (b, d)
    /// weighs the lesser of its two weights.
    pub fn column_weight(self, rank: Ordering, set: LineSet, parity: Parity) -> Weight {
        match (self, parity) {
            (Symmetry::OddBoard(_), Odd) => MAX_WEIGHT,
            _ => match rank {
                Ordering::Less => 2 * self.set_weight(set, parity),
                Ordering::Equal => self.set_weight(set, parity),
                Ordering::Greater => 0,
            },
        }
    }
}
