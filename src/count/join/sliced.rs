//! A quarter's placements turned on their side: a bit for each placement, a plane for each
//! diagonal. One AND then picks out, of 64 placements, those that use or avoid a diagonal.

use std::ops::Range;

use super::placements::{Diagonals, Placement};
use crate::bits::{lowest, ones};

/// The 16 longest diagonals of each direction. The rest are used too seldom to be worth a plane.
pub const LONG: Diagonals = 0x00ff_ff00_00ff_ff00;

/// The position of a cell in its layer's order.
pub type CellIndex = u16;

/// Up to 64 placements of one cell.
#[derive(Clone, Copy)]
pub struct Chunk {
    /// The position of its first placement in the whole list.
    pub first: u32,
    pub cell: CellIndex,
}

/// How a list that is sorted by cell falls into chunks.
pub struct Layout {
    pub chunks: Vec<Chunk>,
    /// For each chunk, a bit for each placement.
    pub present: Vec<u64>,
    /// Where each cell's chunks start, and last where they end.
    pub starts: Vec<u32>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { chunks: Vec::new(), present: Vec::new(), starts: vec![0] }
    }
}

impl Layout {
    pub fn clear(&mut self) {
        self.chunks.clear();
        self.present.clear();
        self.starts.truncate(1);
    }

    /// Adds a cell whose placements are at these positions in the list.
    #[inline(always)]
    pub fn push_cell(&mut self, positions: Range<usize>) {
        let cell = (self.starts.len() - 1) as CellIndex;
        for first in positions.clone().step_by(64) {
            self.chunks.push(Chunk { first: first as u32, cell });
            self.present.push(lowest((positions.end - first).min(64)));
        }
        self.starts.push(self.chunks.len() as u32);
    }

    #[inline(always)]
    pub fn chunks_of(&self, cell: usize) -> Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }
}

pub struct Sliced {
    pub layout: Layout,
    len: usize,
    /// For each of the `LONG` diagonals, 64 bits for each chunk: which placements use it.
    planes: Vec<Vec<u64>>,
}

impl Sliced {
    /// `chunks` is a guess at how many there will be.
    pub fn with_capacity(chunks: usize) -> Self {
        let plane = |diagonal: usize| Vec::with_capacity((LONG >> diagonal & 1) as usize * chunks);
        Self { layout: Layout::default(), len: 0, planes: (0..64).map(plane).collect() }
    }

    #[inline(always)]
    pub fn push_cell(&mut self, placements: &[Placement]) {
        self.layout.push_cell(self.len..self.len + placements.len());
        self.len += placements.len();
        for chunk in placements.chunks(64) {
            let mut bits = [0; 64];
            for (row, placement) in bits.iter_mut().zip(chunk) {
                *row = placement.diagonals;
            }
            transpose_bits(&mut bits);
            for diagonal in ones(LONG) {
                self.planes[diagonal].push(bits[diagonal]);
            }
        }
    }

    #[inline(always)]
    pub fn plane(&self, diagonal: usize) -> &[u64] {
        &self.planes[diagonal]
    }

    pub fn bytes(&self) -> usize {
        self.layout.chunks.len() * (size_of::<Chunk>() + 8 + 8 * LONG.count_ones() as usize)
    }
}

/// Transposes a 64 × 64 matrix of bits, by swapping ever smaller blocks across its diagonal.
#[inline(always)]
pub fn transpose_bits(rows: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_blocks<const SIDE: usize>(rows: &mut [u64; 64]) {
        let left = u64::MAX / ((1 << SIDE) + 1);
        for band in rows.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = band.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> SIDE ^ *lower) & left;
                *upper ^= differing << SIDE;
                *lower ^= differing;
            }
        }
    }
    swap_blocks::<32>(rows);
    swap_blocks::<16>(rows);
    swap_blocks::<8>(rows);
    swap_blocks::<4>(rows);
    swap_blocks::<2>(rows);
    swap_blocks::<1>(rows);
}
