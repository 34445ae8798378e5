//! For one block: the patterns that survive each pair of squares on two of the queries' rows.
//!
//! The queries of a join all stand on the same rows, so these few hundred entries serve them all.
//! A query is then one look-up for each two queens, where the planes would take four.

use super::patterns::{Block, OFF_BOARD};
use super::placements::{Diagonals, SPAN};
use crate::bits::ones;
use crate::count::units::Quarter;
use crate::kernel::Vector;

/// Entries for each two rows.
const STRIDE: usize = SPAN * SPAN;
/// Long enough that no byte of a code can index past it, which spares the bounds checks.
const ENTRIES: usize = STRIDE * (SPAN / 2 - 1) + 256;

pub struct Table<V>([[V; 2]; ENTRIES]);

impl<V: Vector> Table<V> {
    pub fn new() -> Box<Self> {
        Box::new(Self([[V::zeroed(); 2]; ENTRIES]))
    }

    /// Fills the entries that a query on `quarter` can ask for if it avoids `cut`.
    pub fn fill(&mut self, block: &Block<V>, cut: Diagonals, quarter: &Quarter) {
        V::enter(
            #[inline(always)]
            || {
                let width = quarter.width();
                let mut survivors = [[[V::zeroed(); 2]; SPAN]; 2];
                self.0[0] = block.free[OFF_BOARD];
                for (rows, entries) in quarter.rows.chunks(2).zip(self.0.chunks_mut(STRIDE)) {
                    let mut open = [0; 2];
                    for (at, &(row, _)) in rows.iter().enumerate() {
                        for (index, alive) in survivors[at][..width].iter_mut().enumerate() {
                            let [falling, rising] = quarter.diagonals(row, index);
                            *alive = both(block.free[falling], block.free[rising]);
                            open[at] |= (!(cut >> falling | cut >> rising) & 1) << index;
                        }
                    }
                    if rows.len() == 1 {
                        entries[..width].copy_from_slice(&survivors[0][..width]);
                    }
                    for second in ones(open[1]) {
                        let lower = survivors[1][second];
                        for first in ones(open[0] & !(1 << second)) {
                            entries[first + width * second] = both(survivors[0][first], lower);
                        }
                    }
                }
            },
        );
    }

    /// The patterns at peace with the query that has this code.
    #[inline(always)]
    pub fn survivors<const BYTES: usize>(&self, code: u64) -> [V; 2] {
        let mut alive = self.0[usize::from(code as u8)];
        for byte in 1..BYTES {
            alive = both(alive, self.0[byte * STRIDE + usize::from((code >> (8 * byte)) as u8)]);
        }
        alive
    }
}

#[inline(always)]
fn both<V: Vector>(one: [V; 2], other: [V; 2]) -> [V; 2] {
    [one[0].and(other[0]), one[1].and(other[1])]
}
