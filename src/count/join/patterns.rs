//! The side of a join that is tested a whole block at a time.
//!
//! A block is two vectors wide. Each byte of it is a *lane* of up to eight patterns, all of one
//! cell, and it has a plane for each diagonal:
//!
//! ```text
//!                 lane 0     lane 1     lane 2
//!   cell          5          5          9          …
//!   diagonal 15   11011101   01110000   10111111   …    1: the pattern leaves it free
//!   diagonal 16   00000000   00000000   00000000   …    all use it, so it is in the cut
//! ```
//!
//! A query that uses a diagonal of the *cut* clashes with the whole block, and is skipped. Each
//! long diagonal in the cut halves the queries, so patterns are grouped to share as many as can be.

use bytemuck::cast_slice_mut;

use super::placements::{Cells, Diagonals};
use super::sliced::{CellIndex, LONG, Sliced, transpose_bits};
use crate::bits::ones;
use crate::board::Size;
use crate::count::units::{Lines, Quarter};
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

/// Patterns in a lane.
const LANE: usize = 8;
/// Fills the unused places of a lane. It clashes with everything.
const NOBODY: Diagonals = !0;
/// A diagonal that no board has. Only `NOBODY` uses it, so its plane marks the real patterns.
pub const OFF_BOARD: usize = 63;

pub struct Block<V> {
    pub free: [[V; 2]; 64],
    /// The cell of each lane.
    pub cells: Vec<CellIndex>,
}

/// Blocks whose patterns all use the diagonals of `cut`.
pub struct Bucket<V> {
    pub cut: Diagonals,
    pub blocks: Vec<Block<V>>,
}

/// Patterns on their way into blocks. A set of them is a word for each chunk of `list`, whose
/// `members` are those still here.
pub struct Pool {
    size: Size,
    masks: Vec<Diagonals>,
    list: Sliced,
    left_in_cell: Vec<usize>,
}

impl Pool {
    pub fn new(size: Size) -> Self {
        Self { size, masks: Vec::new(), list: Sliced::with_capacity(256), left_in_cell: Vec::new() }
    }

    /// Adds a quarter's placements on the given cells, and then empty cells to make up `stride`.
    pub fn add<V: Vector>(
        &mut self,
        quarter: &Quarter,
        cells: &[Lines],
        stride: usize,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        V::enter(
            #[inline(always)]
            || {
                let mut source = Cells::new(quarter);
                for cell in 0..stride {
                    stop.check()?;
                    let placements = if cell < cells.len() { source.on(cells[cell]) } else { &[] };
                    self.masks.extend(placements.iter().map(|placement| placement.diagonals));
                    self.list.push_cell(placements);
                    self.left_in_cell.push(placements.len());
                }
                Ok(())
            },
        )
    }

    /// Greedy: add the most telling diagonal to the cut for as long as the patterns that use all
    /// of it fill a bucket, take those out, and start again.
    pub fn into_buckets<V: Vector>(mut self, stop: &Stop) -> Result<Vec<Bucket<V>>, Stopped> {
        let block_lanes = 2 * V::BYTES;
        // Each bucket costs a pass over all the patterns and queries, so long lists get larger ones.
        let least_blocks = (self.masks.len() / (LANE * block_lanes) / 32).isqrt().max(1);
        V::enter(
            #[inline(always)]
            || {
                let mut buckets = Vec::new();
                loop {
                    let mut chosen = Chosen { cut: 0, members: self.list.layout.members.clone() };
                    let mut lanes = self.lanes(&chosen);
                    if lanes == 0 {
                        return Ok(buckets);
                    }
                    while let Some(deeper) = self.deepen(&chosen, lanes) {
                        stop.check()?;
                        let blocks = self.lanes(&deeper) / block_lanes;
                        if blocks < least_blocks {
                            break;
                        }
                        (chosen, lanes) = (deeper, blocks * block_lanes);
                    }
                    buckets.push(Bucket { cut: chosen.cut, blocks: self.take(&chosen, lanes) });
                }
            },
        )
    }

    /// Only a cell's last patterns may leave a lane part empty.
    #[inline(always)]
    fn lanes_in(&self, chosen: &Chosen, cell: usize) -> usize {
        let words = &chosen.members[self.list.layout.chunks_of(cell)];
        let members: usize = words.iter().map(|word| word.count_ones() as usize).sum();
        if members == self.left_in_cell[cell] { members.div_ceil(LANE) } else { members / LANE }
    }

    #[inline(always)]
    fn lanes(&self, chosen: &Chosen) -> usize {
        let mut lanes = 0;
        for cell in 0..self.left_in_cell.len() {
            lanes += self.lanes_in(chosen, cell);
        }
        lanes
    }

    /// Adds the diagonal that rules out most pairs. Its length stands in for its use by queries.
    #[inline(always)]
    fn deepen(&self, chosen: &Chosen, lanes: usize) -> Option<Chosen> {
        // A sample of a few thousand patterns tells as well as all of them.
        let skip = (lanes / 256).clamp(1, chosen.members.len().div_ceil(256));
        let mut best = (0, 0);
        for diagonal in ones(LONG & !chosen.cut) {
            let runs = chosen.members.chunks(32).zip(self.list.plane(diagonal).chunks(32));
            let mut users = 0;
            for (members, plane) in runs.step_by(skip) {
                for (members, plane) in members.iter().zip(plane) {
                    users += u64::from((members & plane).count_ones());
                }
            }
            let length = 2 * self.size + 16 - (2 * (diagonal % 32)).abs_diff(32);
            best = best.max((users * length as u64, diagonal));
        }
        let (1.., diagonal) = best else { return None };
        let mut members = chosen.members.clone();
        for (members, users) in members.iter_mut().zip(self.list.plane(diagonal)) {
            *members &= users;
        }
        Some(Chosen { cut: chosen.cut | 1 << diagonal, members })
    }

    /// Moves that many lanes of the chosen patterns into blocks.
    #[inline(always)]
    fn take<V: Vector>(&mut self, chosen: &Chosen, lanes: usize) -> Vec<Block<V>> {
        let block_lanes = 2 * V::BYTES;
        let mut cells = vec![0; lanes.next_multiple_of(block_lanes)];
        let mut masks = vec![NOBODY; cells.len() * LANE];
        let mut lane = 0;
        for cell in 0..self.left_in_cell.len() {
            let end = lanes.min(lane + self.lanes_in(chosen, cell));
            let mut at = lane * LANE;
            for chunk in self.list.layout.chunks_of(cell) {
                let first = self.list.layout.chunks[chunk].first as usize;
                let mut taken = 0;
                for member in ones(chosen.members[chunk]).take(end * LANE - at) {
                    masks[at] = self.masks[first + member];
                    taken |= 1 << member;
                    at += 1;
                }
                self.list.layout.members[chunk] ^= taken;
            }
            self.left_in_cell[cell] -= at - lane * LANE;
            cells[lane..end].fill(cell as CellIndex);
            lane = end;
        }
        let mut blocks = Vec::with_capacity(cells.len() / block_lanes);
        for (masks, cells) in masks.chunks_mut(block_lanes * LANE).zip(cells.chunks(block_lanes)) {
            let mut free = [[V::zeroed(); 2]; 64];
            for (word, bits) in masks.as_chunks_mut().0.iter_mut().enumerate() {
                transpose_bits(bits);
                for (plane, users) in free.iter_mut().zip(bits) {
                    cast_slice_mut(plane)[word] = (!*users).to_le();
                }
            }
            blocks.push(Block { free, cells: cells.to_vec() });
        }
        blocks
    }
}

/// The patterns left that use every diagonal of `cut`.
struct Chosen {
    cut: Diagonals,
    members: Vec<u64>,
}
