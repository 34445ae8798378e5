//! The sparse join, for a layer in which nearly no pair of majority placements is at peace.
//!
//! The queries are sieved down the patterns' `tree`. No bits are counted: each pair that survives
//! is picked out by itself, and adds the factor of its two cells.

mod tree;

use std::ops::Range;

use bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
use tree::SparseBlock;
pub use tree::{CutTree, gather};

use super::factors::Factors;
use super::orbits::Motion;
use super::placements::{CellSource, Diagonal, DiagonalSet, code_bytes};
use super::planes::LONG;
use super::table::{QuerySquares, SurvivorTable};
use crate::bits::{lowest, ones};
use crate::board::Count;
use crate::count::units::{LineSet, Quarter};
use crate::kernel::{Vector, lanes};
use crate::stop::{Stop, Stopped};

/// The most queens whose code leaves room for a cell's number in 64 bits.
pub const MAX_QUEENS: usize = 12;
/// Spare lanes after a list, so that whole vectors can be read and written.
const MARGIN: usize = GROUP * 16;
/// Vectors that are sieved together. A CPU may hold each load back until it knows where all earlier
/// stores go, and here that depends on the last load.
const GROUP: usize = 4;
/// Queries go down the tree this many at a time, which bounds the memory for sieving them.
const LOT: usize = 1 << 19;
/// Up to this many hits are gathered, so that the loops over them are long.
const BATCH: usize = 256;

/// The fields of a query: its long diagonals, the low half of its code, and the rest of its code
/// below the number of its cell.
type Fields<T> = [T; 3];

pub struct SparseQueries {
    pub quarter: Quarter,
    fields: Fields<Vec<u32>>,
    /// Where each cell starts, and last where they end.
    starts: Vec<usize>,
}

/// The `LONG` diagonals, side by side.
fn long(diagonals: DiagonalSet) -> u32 {
    const { assert!(LONG == 0xffff << 40 | 0xffff << 8) };
    (diagonals >> 8 & 0xffff | diagonals >> 24 & 0xffff_0000) as u32
}

impl SparseQueries {
    /// The cells that are not `wanted` stay empty.
    pub fn new(
        quarter: Quarter,
        cells: &[LineSet],
        wanted: Range<usize>,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let (mut source, mut fields) = (CellSource::new(&quarter), Fields::<Vec<u32>>::default());
        let mut starts = vec![0];
        for (cell, &columns) in cells.iter().enumerate() {
            stop.check()?;
            let placements = if wanted.contains(&cell) { source.on(columns) } else { &[] };
            fields[0].extend(placements.iter().map(|placed| long(placed.diagonals)));
            fields[1].extend(placements.iter().map(|placed| placed.code as u32));
            fields[2].extend(
                placements.iter().map(|placed| (placed.code >> 32) as u32 | (cell as u32) << 16),
            );
            starts.push(fields[0].len());
        }
        for field in &mut fields {
            field.extend([0; MARGIN]);
            field.shrink_to_fit();
        }
        Ok(Self { quarter, fields, starts })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Fields<u32>>() * self.fields[0].len()
    }
}

/// One thread's working memory.
pub struct SparseJoiner<V> {
    table: Box<SurvivorTable<V, 1>>,
    hits: Box<Hits<V>>,
    /// The queries that are left, for each depth of the tree.
    lists: Vec<Fields<Vec<u32>>>,
}

/// Queries that some patterns of a block survive.
struct Hits<V> {
    alive: [V; BATCH],
    /// From the lowest bit up: the lanes of `alive` that are not zero, the query's cell, and the
    /// position in `alive`.
    notes: [u64; BATCH],
}

/// What stays the same all through one join.
pub struct SparseJoin<'a, V> {
    pub queries: &'a SparseQueries,
    /// What their rows make first.
    pub motion: Motion,
    pub squares: QuerySquares,
    pub factors: &'a Factors<V>,
    /// The cell of queries that has the first entry of each row of the factors.
    pub first: usize,
    pub stop: &'a Stop,
}

/// Some queries. Each field goes on for `MARGIN` lanes or more.
#[derive(Clone, Copy)]
struct QuerySlice<'a> {
    fields: Fields<&'a [u32]>,
    len: usize,
}

impl<V: Vector> SparseJoiner<V> {
    pub fn new() -> Self {
        let hits = Box::new(Hits { alive: [V::zeroed(); _], notes: [0; _] });
        Self { table: SurvivorTable::new(), hits, lists: Vec::new() }
    }

    /// Adds the factor of each pair at peace, among the patterns and some cells of queries, to the
    /// sum for its cell of patterns.
    pub fn join(
        &mut self,
        tree: &CutTree<V>,
        cells: Range<usize>,
        join: &SparseJoin<V>,
        sums: &mut [Count],
    ) -> Result<(), Stopped> {
        let SparseQueries { fields, starts, .. } = join.queries;
        let (start, end) = (starts[cells.start], starts[cells.end]);
        let lot = (end - start).div_ceil((end - start).div_ceil(LOT).max(1)).max(1);
        for first in (start..end).step_by(lot) {
            let fields = fields.each_ref().map(|field| &field[first..]);
            self.descend(tree, 0, QuerySlice { fields, len: lot.min(end - first) }, join, sums)?;
        }
        Ok(())
    }

    fn descend(
        &mut self,
        tree: &CutTree<V>,
        cut: DiagonalSet,
        queries_left: QuerySlice,
        join: &SparseJoin<V>,
        sums: &mut [Count],
    ) -> Result<(), Stopped> {
        let SparseJoin { queries: SparseQueries { quarter, .. }, motion, stop, .. } = join;
        let mut list = self.lists.pop().unwrap_or_default();
        for (diagonal, branch) in &tree.branches {
            let bit = motion
                .source(*diagonal, quarter.size)
                .map_or(0, |source: Diagonal| long(1 << source));
            let len = keep_avoiders::<V>(queries_left, bit, &mut list);
            let fields = list.each_ref().map(|field| &field[..]);
            if len > 0 {
                let cut = cut | DiagonalSet::from(bit != 0) << diagonal;
                self.descend(branch, cut, QuerySlice { fields, len }, join, sums)?;
            }
        }
        self.lists.push(list);
        let sweep = match code_bytes(quarter) {
            1 => sweep::<V, 1>,
            2 => sweep::<V, 2>,
            3 => sweep::<V, 3>,
            4 => sweep::<V, 4>,
            5 => sweep::<V, 5>,
            _ => sweep::<V, { MAX_QUEENS / 2 }>,
        };
        for block in &tree.blocks {
            stop.check()?;
            self.table.fill(&block.free, cut, &join.squares);
            sweep(&self.table, block, queries_left, join, &mut self.hits, sums);
        }
        Ok(())
    }
}

/// Copies the queries that do not use a long diagonal, and says how many they are.
fn keep_avoiders<V: Vector>(
    queries_left: QuerySlice,
    bit: u32,
    kept: &mut Fields<Vec<u32>>,
) -> usize {
    for field in kept.iter_mut().filter(|field| field.len() < queries_left.len + MARGIN) {
        field.resize(queries_left.len + MARGIN, 0);
    }
    V::enter(
        #[inline(always)]
        || {
            let width = V::BYTES / 4;
            let whole = queries_left.len.next_multiple_of(GROUP * width);
            let [masks, lows, highs] =
                queries_left.fields.map(|field| field[..whole].chunks_exact(GROUP * width));
            let [to_masks, to_lows, to_highs] =
                kept.each_mut().map(|field| &mut field[..queries_left.len + MARGIN]);
            let vector = |group: &[u32], at: usize| {
                pod_read_unaligned::<V>(cast_slice(&group[at * width..][..width]))
            };
            let mut len = 0;
            for ((masks, lows), highs) in masks.zip(lows).zip(highs) {
                let (mut wanted, mut starts) = ([0; GROUP], [len; GROUP + 1]);
                for at in 0..GROUP {
                    let users = lanes([vector(masks, at)], |[mask]| mask & bit);
                    wanted[at] = users.occupied() ^ ((1 << width) - 1);
                    starts[at + 1] = starts[at] + wanted[at].count_ones() as usize;
                }
                for (from, to) in [(masks, &mut *to_masks), (lows, to_lows), (highs, to_highs)] {
                    for at in 0..GROUP {
                        let kept = vector(from, at).compress(wanted[at]);
                        cast_slice_mut(&mut to[starts[at]..][..width])
                            .copy_from_slice(bytes_of(&kept));
                    }
                }
                len = starts[GROUP];
            }
            // The last group ran past the end.
            len - queries_left.fields[0][queries_left.len..whole]
                .iter()
                .filter(|&mask| mask & bit == 0)
                .count()
        },
    )
}

fn sweep<V: Vector, const BYTES: usize>(
    table: &SurvivorTable<V, 1>,
    block: &SparseBlock<V>,
    queries_left: QuerySlice,
    join: &SparseJoin<V>,
    hits: &mut Hits<V>,
    sums: &mut [Count],
) {
    V::enter(
        #[inline(always)]
        || {
            let [lows, highs] = [1, 2].map(|field| queries_left.fields[field].as_chunks::<64>().0);
            let mut len = 0;
            for (first, (lows, highs)) in
                (0..queries_left.len).step_by(64).zip(lows.iter().zip(highs))
            {
                let mut hit = 0;
                for (lows, highs) in
                    lows.as_chunks::<8>().0.iter().zip(highs.as_chunks::<8>().0).rev()
                {
                    for at in (0..8).rev() {
                        let [alive] = table
                            .survivors::<BYTES>(u64::from(lows[at]) | u64::from(highs[at]) << 32);
                        hit = 2 * hit + u64::from(alive.occupied() != 0);
                    }
                }
                for place in ones(hit & lowest((queries_left.len - first).min(64))) {
                    let (low, high) = (lows[place], highs[place]);
                    let [alive] = table.survivors::<BYTES>(u64::from(low) | u64::from(high) << 32);
                    hits.alive[len] = alive;
                    hits.notes[len] = u64::from(alive.occupied())
                        | u64::from(high >> 16) << 32
                        | (len as u64) << 48;
                    len += 1;
                }
                if len > BATCH - 64 {
                    hits.add_up(std::mem::take(&mut len), block, join, sums);
                }
            }
            hits.add_up(len, block, join, sums);
        },
    )
}

impl<V: Vector> Hits<V> {
    /// Each round takes one survivor from every hit, so that no branch depends on how many it has.
    #[inline(always)]
    fn add_up(
        &mut self,
        mut len: usize,
        block: &SparseBlock<V>,
        join: &SparseJoin<V>,
        sums: &mut [Count],
    ) {
        let SparseJoin { factors, first, .. } = *join;
        let (per_hit, cells) = (V::BYTES / 4, &block.cells[..8 * V::BYTES]);
        let alive: &mut [u32] = cast_slice_mut(&mut self.alive);
        let mut pairs = [[0; 2]; BATCH];
        while len > 0 {
            let mut kept = 0;
            for (at, pair) in pairs[..len].iter_mut().enumerate() {
                let note = self.notes[at];
                let lane = note.trailing_zeros() as usize % per_hit;
                let bits = &mut alive[(note >> 48) as usize % BATCH * per_hit + lane];
                let pattern = 32 * lane + u32::from_le(*bits).trailing_zeros() as usize % 32;
                *bits ^= (1_u32 << (pattern % 32)).to_le();
                *pair = [cells[pattern], (note >> 32) as u16];
                let note = note ^ u64::from(*bits == 0) << lane;
                self.notes[kept % BATCH] = note;
                kept += usize::from(note as u32 != 0);
            }
            // In a loop of their own, these misses of the cache overlap.
            for [down, across] in pairs[..len].iter().map(|cells| cells.map(usize::from)) {
                sums[down] += factors.entry([down, across - first]);
            }
            len = kept;
        }
    }
}
