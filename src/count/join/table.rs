//! For one block: the patterns that survive each pair of squares on two of the queries' rows.
//!
//! The queries of a join all stand on the same rows, so these few hundred entries serve them all.
//! A query is then one look-up for each two queens, where the planes would take four.

use super::orbits::Motion;
use super::placements::{DiagonalSet, SPAN};
use super::planes::{OFF_BOARD, Planes};
use crate::bits::ones;
use crate::count::units::Quarter;
use crate::kernel::Vector;

/// Entries for each two rows.
const STRIDE: usize = SPAN * SPAN;
/// Long enough that no byte of a code can index past it, which spares the bounds checks.
const ENTRIES: usize = STRIDE * (SPAN.div_ceil(2) - 1) + 256;

/// For each row of the queries, once it has made its motion: the two diagonals of each square.
pub struct QuerySquares {
    diagonals: [[DiagonalSet; SPAN]; SPAN],
    rows: usize,
    width: usize,
}

impl QuerySquares {
    pub fn new(quarter: &Quarter, motion: Motion) -> Self {
        let (mut diagonals, width) = ([[0; SPAN]; SPAN], quarter.width());
        for (squares, &(row, _)) in diagonals.iter_mut().zip(&quarter.rows) {
            for (index, square) in squares[..width].iter_mut().enumerate() {
                *square = quarter.diagonals(motion.line(row), index);
            }
        }
        Self { diagonals, rows: quarter.queens(), width }
    }
}

/// For blocks that are `WIDTH` vectors wide.
pub struct SurvivorTable<V, const WIDTH: usize>([[V; WIDTH]; ENTRIES]);

impl<V: Vector, const WIDTH: usize> SurvivorTable<V, WIDTH> {
    pub fn new() -> Box<Self> {
        Box::new(Self([[V::zeroed(); WIDTH]; ENTRIES]))
    }

    /// Fills the entries that a query can ask for if it avoids `cut`.
    pub fn fill(&mut self, free: &Planes<V, WIDTH>, cut: DiagonalSet, squares: &QuerySquares) {
        V::enter(
            #[inline(always)]
            || {
                let mut survivors = [[[V::zeroed(); WIDTH]; SPAN]; 2];
                self.0[0] = free[OFF_BOARD];
                for (at, rows) in squares.diagonals[..squares.rows].chunks(2).enumerate() {
                    let entries = &mut self.0[at * STRIDE..][..256];
                    let (width, mut open) = (squares.width, [0; 2]);
                    for (at, row) in rows.iter().enumerate() {
                        for (index, (alive, &square)) in
                            survivors[at].iter_mut().zip(&row[..width]).enumerate()
                        {
                            let (falling, rising) =
                                (square.trailing_zeros(), square.leading_zeros());
                            *alive =
                                both(free[falling as usize % 64], free[63 - rising as usize % 64]);
                            open[at] |= u64::from(cut & square == 0) << index;
                        }
                    }
                    if rows.len() == 1 {
                        entries[..width].copy_from_slice(&survivors[0][..width]);
                    }
                    for first in ones(open[0]) {
                        let upper = survivors[0][first];
                        for second in ones(open[1] & ((1 << SPAN) - 1)) {
                            entries[(first + width * second) % 256] =
                                both(upper, survivors[1][second]);
                        }
                    }
                }
            },
        );
    }

    /// The patterns at peace with the query that has this code.
    #[inline(always)]
    pub fn survivors<const BYTES: usize>(&self, code: u64) -> [V; WIDTH] {
        let mut alive = self.0[usize::from(code as u8)];
        for byte in 1..BYTES {
            alive = both(alive, self.0[byte * STRIDE + usize::from((code >> (8 * byte)) as u8)]);
        }
        alive
    }
}

#[inline(always)]
fn both<V: Vector, const WIDTH: usize>(mut one: [V; WIDTH], other: [V; WIDTH]) -> [V; WIDTH] {
    for at in 0..WIDTH {
        one[at] = one[at].and(other[at]);
    }
    one
}
