//! A quarter's placements turned on their side: a bit for each placement, a plane for each
//! diagonal. One AND then picks out, of 64 placements, those that use or avoid a diagonal.

use std::ops::Range;

use crate::bits::{lowest, ones};
use crate::count::join::placements::{CellIndex, Placement};
use crate::count::join::planes::{LONG, transpose_bits};

/// Up to 64 placements of one cell.
#[derive(Clone, Copy)]
pub struct Chunk {
    /// The position of its first placement in the whole list.
    pub first: u32,
    pub cell: CellIndex,
}

/// How a list that is sorted by cell falls into chunks.
pub struct ChunkLayout {
    pub chunks: Vec<Chunk>,
    /// For each chunk, a bit for each placement.
    pub present: Vec<u64>,
    /// Where each cell's chunks start, and last where they end.
    pub starts: Vec<u32>,
}

impl Default for ChunkLayout {
    fn default() -> Self {
        Self { chunks: Vec::new(), present: Vec::new(), starts: vec![0] }
    }
}

impl ChunkLayout {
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

pub struct SlicedList {
    pub layout: ChunkLayout,
    len: usize,
    /// For each of the `LONG` diagonals, 64 bits for each chunk: which placements use it.
    planes: Vec<Vec<u64>>,
}

impl SlicedList {
    /// `chunks` is a guess at how many there will be.
    pub fn with_capacity(chunks: usize) -> Self {
        let plane = |diagonal: usize| Vec::with_capacity((LONG >> diagonal & 1) as usize * chunks);
        Self { layout: ChunkLayout::default(), len: 0, planes: (0..64).map(plane).collect() }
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
