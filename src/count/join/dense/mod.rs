//! The dense join: for each cell of patterns and each cell of queries, how many pairs share no
//! diagonal.
//!
//! A query meets a whole block of patterns at once: the `table` gives its survivors, and a bit
//! count of each slot adds them up over the query's cell.

mod patterns;
mod queries;
mod sliced;

use std::ops::Range;

pub use patterns::{Bucket, Ungrouped};
pub use queries::DenseQueries;
use queries::{Selection, SelectionBuffers};

use super::matrix::{BAND, BandCounts, transpose_words};
use super::orbits::Motion;
use super::placements::code_bytes;
use super::planes::LONG;
use super::table::{QuerySquares, SurvivorTable};
use crate::bits::ones;
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

/// One thread's working memory.
pub struct DenseJoiner<V> {
    table: Box<SurvivorTable<V, 2>>,
    buffers: SelectionBuffers,
}

impl<V: Vector> DenseJoiner<V> {
    pub fn new() -> Self {
        Self { table: SurvivorTable::new(), buffers: SelectionBuffers::default() }
    }

    /// Joins the patterns with some cells of the queries, whose rows make a motion first. Bands
    /// count from the cell `origin`.
    pub fn join(
        &mut self,
        patterns: &[Bucket<V>],
        queries: &DenseQueries,
        (cells, origin): (Range<usize>, usize),
        motion: Motion,
        stop: &Stop,
        mut sink: impl FnMut(BandCounts<V>),
    ) -> Result<(), Stopped> {
        if cells.is_empty() {
            return Ok(());
        }
        let sweep = match code_bytes(&queries.quarter) {
            1 => sweep::<V, 1>,
            2 => sweep::<V, 2>,
            3 => sweep::<V, 3>,
            4 => sweep::<V, 4>,
            5 => sweep::<V, 5>,
            6 => sweep::<V, 6>,
            7 => sweep::<V, 7>,
            _ => sweep::<V, 8>,
        };
        let mut counts = [[V::zeroed(); BAND]; 2];
        let (skipped, squares) =
            (cells.start - origin, QuerySquares::new(&queries.quarter, motion));
        let Self { table, buffers } = self;
        let mut parts = Vec::new();
        for bucket in patterns {
            // Only long diagonals have planes among the queries.
            let (mut cut, mut avoided) = (0, 0);
            for diagonal in ones(bucket.cut) {
                let source = motion.source(diagonal, queries.quarter.size);
                if let Some(source) = source.filter(|source| LONG >> source & 1 == 1) {
                    (cut, avoided) = (cut | 1 << diagonal, avoided | 1 << source);
                }
            }
            let mut selection = V::enter(
                #[inline(always)]
                || queries.select(cells.clone(), avoided, bucket.blocks.len(), buffers),
            );
            selection.first = selection.first.wrapping_sub(skipped);
            for block in &bucket.blocks {
                stop.check()?;
                table.fill(&block.free, cut, &squares);
                for band in skipped / V::WORDS..(cells.end - origin).div_ceil(V::WORDS) {
                    let start = |band: usize| {
                        let cell = (band * V::WORDS).saturating_sub(skipped);
                        selection.starts[cell.min(cells.len())] as usize
                    };
                    let chunks = start(band)..start(band + 1);
                    parts.push(QueryRun { chunks, present: !0 });
                    while let Some(part) = parts.pop() {
                        if sweep(table, &selection, &part, &mut counts) {
                            for (cells, vectors) in block.cells.chunks(V::BYTES).zip(&counts) {
                                sink(BandCounts { band, cells, vectors });
                            }
                        } else {
                            parts.extend(part.halves());
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// Some queries of one band.
struct QueryRun {
    chunks: Range<usize>,
    present: u64,
}

impl QueryRun {
    /// A query adds at most 8 to a slot, so halving ends by the time 16 queries are left.
    fn halves(self) -> [QueryRun; 2] {
        let QueryRun { chunks, present } = self;
        if chunks.len() > 1 {
            let middle = chunks.start.midpoint(chunks.end);
            [chunks.start..middle, middle..chunks.end].map(|chunks| QueryRun { chunks, present })
        } else {
            let upper = present & present << (present.count_ones() / 2);
            [upper, present ^ upper].map(|present| QueryRun { chunks: chunks.clone(), present })
        }
    }
}

/// Returns false if a byte filled up, in which case the counts are void.
fn sweep<V: Vector, const BYTES: usize>(
    table: &SurvivorTable<V, 2>,
    selection: &Selection,
    part: &QueryRun,
    counts: &mut [[V; BAND]; 2],
) -> bool {
    V::enter(
        #[inline(always)]
        || {
            let mut by_cell = [[V::zeroed(); BAND]; 2];
            let chunks = &selection.chunks[part.chunks.clone()];
            for (&chunk, selected) in chunks.iter().zip(&selection.present[part.chunks.clone()]) {
                let code_of = selection.codes::<BYTES>(chunk);
                let cell = usize::from(chunk.cell).wrapping_sub(selection.first) % V::WORDS;
                let mut sums = [by_cell[0][cell], by_cell[1][cell]];
                for place in ones(selected & part.present) {
                    let alive = table.survivors::<BYTES>(code_of(place));
                    sums[0] = sums[0].add_bytes(alive[0].count_bits());
                    sums[1] = sums[1].add_bytes(alive[1].count_bits());
                }
                [by_cell[0][cell], by_cell[1][cell]] = sums;
            }
            let mut highest = V::zeroed();
            for (by_cell, counts) in by_cell.iter().zip(counts) {
                for sums in &by_cell[..V::WORDS] {
                    highest = highest.max_bytes(*sums);
                }
                transpose_words(by_cell, counts);
            }
            !highest.has_full_byte()
        },
    )
}

#[test]
fn a_part_halves_down_to_sixteen_queries() {
    let whole = QueryRun { chunks: 0..1, present: !0 };
    let quarters = whole.halves().map(|half| half.halves().map(|quarter| quarter.present));
    assert_eq!(quarters, [[0xffff << 48, 0xffff << 32], [0xffff << 16, 0xffff]]);
}
