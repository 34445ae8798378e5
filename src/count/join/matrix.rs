//! Where a join's counts go. The first colour's fill a matrix. The second colour's are multiplied
//! by that matrix as they come, so they are never stored.

use bytemuck::{cast_slice, cast_slice_mut};

use super::sliced::CellIndex;
use crate::board::Count;
use crate::count::units::{MAX_WEIGHT, Weight};
use crate::kernel::Vector;

/// The most query cells in a band: the words of the widest vector.
pub const BAND: usize = 32;

/// The largest entry that stays below 2¹⁵ at any weight.
pub const MAX_ENTRY: u16 = i16::MAX as u16 / MAX_WEIGHT;

/// The counts of one vector's slots against a band of `V::WORDS` query cells. Counts for the same
/// two cells can come in several parts.
pub struct Counts<'a, V> {
    pub band: usize,
    /// The cell of each slot, in rising order, but for empty slots at the end.
    pub cells: &'a [CellIndex],
    /// Word w of vector i holds the counts of slots 2i and 2i + 1 against query cell w, a byte each.
    pub vectors: &'a [V; BAND],
}

/// 16-bit entries, which saturate. A vector holds one pattern cell against a band of query cells.
pub struct Matrix<V> {
    vectors: Vec<V>,
    /// Vectors in a band: the pattern cells, rounded up to whole bands.
    height: usize,
}

impl<V: Vector> Matrix<V> {
    pub fn new() -> Self {
        Self { vectors: Vec::new(), height: 0 }
    }

    pub fn reset(&mut self, pattern_cells: usize, query_cells: usize) {
        self.height = pattern_cells.next_multiple_of(V::WORDS);
        self.vectors.clear();
        self.vectors.resize(self.height * query_cells.div_ceil(V::WORDS), V::zeroed());
    }

    pub fn entry(&mut self, pattern_cell: usize, query_cell: usize) -> &mut u16 {
        let vector = query_cell / V::WORDS * self.height + pattern_cell;
        &mut cast_slice_mut(&mut self.vectors)[vector * V::WORDS + query_cell % V::WORDS]
    }

    /// From pattern cell `first` on, becomes the transpose of `other` from its cell `from` on, each
    /// entry times the lesser of its two cells' weights. Returns the largest entry before weighing.
    pub fn weigh(
        &mut self,
        first: usize,
        other: &Self,
        from: usize,
        patterns: &[Weight],
        queries: &[Weight],
    ) -> u16 {
        V::enter(
            #[inline(always)]
            || {
                let mut largest = [0; BAND];
                for (band, queries) in queries.chunks(V::WORDS).enumerate() {
                    let mut across = [0; BAND];
                    across[..queries.len()].copy_from_slice(queries);
                    for (tile, patterns) in patterns.chunks(V::WORDS).enumerate() {
                        let to = &mut self.vectors[band * self.height + first + tile * V::WORDS..];
                        transpose_words(
                            &other.vectors[tile * other.height + from + band * V::WORDS..],
                            to,
                        );
                        let entries: &mut [u16] = cast_slice_mut(to);
                        for (row, &down) in entries.chunks_exact_mut(V::WORDS).zip(patterns) {
                            for word in 0..V::WORDS {
                                largest[word] = largest[word].max(row[word]);
                                row[word] = row[word].wrapping_mul(across[word].min(down));
                            }
                        }
                    }
                }
                largest.into_iter().fold(0, u16::max)
            },
        )
    }

    pub fn add(&mut self, Counts { band, cells, vectors }: Counts<V>) {
        let entries = &mut self.vectors[band * self.height..][..self.height];
        V::enter(
            #[inline(always)]
            move || {
                for (cells, counts) in cells.chunks_exact(2).zip(&vectors[..V::WORDS]) {
                    for (&cell, counts) in cells.iter().zip(counts.split_words()) {
                        let entry = &mut entries[usize::from(cell)];
                        *entry = entry.add_words(counts);
                    }
                }
            },
        );
    }

    /// Adds each count times its entry to `totals`, which has one for every `stride` pattern cells.
    pub fn dot(
        &self,
        Counts { band, cells, vectors }: Counts<V>,
        stride: usize,
        totals: &mut [Count],
    ) {
        let entries = &self.vectors[band * self.height..][..self.height];
        V::enter(
            #[inline(always)]
            move || {
                // Each sum gets two products for each slot.
                const { assert!(2 * V::BYTES as i64 * 255 * i16::MAX as i64 <= i32::MAX as i64) };
                let mut settle = |owner: usize, sum: &mut V| {
                    let sums: &[u32] = cast_slice(std::slice::from_ref(sum));
                    totals[owner] +=
                        Count::from(sums.iter().map(|&sum| u64::from(sum)).sum::<u64>());
                    *sum = V::zeroed();
                };
                let (mut owner, mut end, mut sum) = (0, stride, V::zeroed());
                for (cells, counts) in cells.chunks_exact(2).zip(&vectors[..V::WORDS]) {
                    for (&cell, counts) in cells.iter().zip(counts.split_words()) {
                        while usize::from(cell) >= end {
                            settle(owner, &mut sum);
                            (owner, end) = (owner + 1, end + stride);
                        }
                        sum = sum.add_products(counts, entries[usize::from(cell)]);
                    }
                }
                settle(owner, &mut sum);
            },
        );
    }
}

/// Transposes `V::WORDS` vectors of as many words. Each round of zipping moves one bit of the row
/// number into the column number. Rounds are done a few vectors at a time, to stay in registers.
#[inline(always)]
pub fn transpose_words<V: Vector>(from: &[V], to: &mut [V]) {
    #[inline(always)]
    fn rounds<V: Vector, const GROUP: usize>(from: &[V], to: &mut [V]) {
        let groups = V::WORDS / GROUP;
        for group in 0..groups {
            let mut rows = [V::zeroed(); GROUP];
            for (at, row) in rows.iter_mut().enumerate() {
                *row = from[group + at * groups];
            }
            for _ in 0..GROUP.ilog2() {
                let before = rows;
                for at in 0..GROUP / 2 {
                    [rows[2 * at], rows[2 * at + 1]] = before[at].zip_words(before[at + GROUP / 2]);
                }
            }
            to[group * GROUP..][..GROUP].copy_from_slice(&rows);
        }
    }
    let mut halfway = [V::zeroed(); BAND];
    if V::WORDS == 32 {
        rounds::<V, 8>(&from[..V::WORDS], &mut halfway);
    } else {
        rounds::<V, 4>(&from[..V::WORDS], &mut halfway);
    }
    rounds::<V, 4>(&halfway, &mut to[..V::WORDS]);
}
