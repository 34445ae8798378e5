//! Where a dense join's counts go. The minority colour's fill a matrix. The majority colour's are
//! multiplied by one as they come, so they are never stored.

use bytemuck::{cast_slice, cast_slice_mut};

use super::placements::CellIndex;
use crate::kernel::Vector;

/// The most query cells in a band: the words of the widest vector.
pub const BAND: usize = 32;

/// The bits of an entry that `dot` can take.
pub const DIGIT: u32 = 15;

/// The counts of one vector's slots against a band of `V::WORDS` query cells. Counts for the same
/// two cells can come in several parts.
#[derive(Clone, Copy)]
pub struct BandCounts<'a, V> {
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

    /// Leaves junk in the entries.
    pub fn reshape(&mut self, pattern_cells: usize, query_cells: usize) {
        self.height = pattern_cells.next_multiple_of(V::WORDS);
        self.vectors.resize(self.height * query_cells.div_ceil(V::WORDS), V::zeroed());
    }

    pub fn reset(&mut self, pattern_cells: usize, query_cells: usize) {
        self.vectors.clear();
        self.reshape(pattern_cells, query_cells);
    }

    /// Where the entry of a pattern cell and a query cell is, in a matrix of that height.
    #[inline(always)]
    pub fn position(height: usize, [down, across]: [usize; 2]) -> usize {
        (across / V::WORDS * height + down) * V::WORDS + across % V::WORDS
    }

    /// Undoes `position`.
    pub fn cells(height: usize, position: usize) -> [usize; 2] {
        let vector = position / V::WORDS;
        [vector % height, vector / height * V::WORDS + position % V::WORDS]
    }

    #[inline(always)]
    pub fn entries(&self) -> &[u16] {
        cast_slice(&self.vectors)
    }

    #[inline(always)]
    pub fn entry(&self, cells: [usize; 2]) -> u16 {
        self.entries()[Self::position(self.height, cells)]
    }

    pub fn entry_mut(&mut self, cells: [usize; 2]) -> &mut u16 {
        &mut cast_slice_mut(&mut self.vectors)[Self::position(self.height, cells)]
    }

    /// A vector for each pattern cell.
    #[inline(always)]
    pub fn band(&self, band: usize) -> &[V] {
        &self.vectors[band * self.height..][..self.height]
    }

    #[inline(always)]
    pub fn band_mut(&mut self, band: usize) -> &mut [V] {
        &mut self.vectors[band * self.height..][..self.height]
    }

    pub fn add(&mut self, BandCounts { band, cells, vectors }: BandCounts<V>) {
        let entries = self.band_mut(band);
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

    /// Multiplies each count by its entry, and hands over a sum for every `stride` pattern cells.
    pub fn dot(
        &self,
        BandCounts { band, cells, vectors }: BandCounts<V>,
        stride: usize,
        mut sink: impl FnMut(usize, u64),
    ) {
        let entries = self.band(band);
        V::enter(
            #[inline(always)]
            move || {
                // Each sum gets two products for each slot.
                const { assert!(2 * V::BYTES as i64 * 255 * i16::MAX as i64 <= i32::MAX as i64) };
                let mut settle = |owner: usize, sum: &mut V| {
                    let sums: &[u32] = cast_slice(std::slice::from_ref(sum));
                    sink(owner, sums.iter().map(|&sum| u64::from(sum)).sum());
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
