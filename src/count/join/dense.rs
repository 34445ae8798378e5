//! The join: for each cell of patterns and each cell of queries, how many pairs share no diagonal.
//!
//! A query meets a whole block of patterns at once: the `table` gives its survivors, and a bit
//! count of each slot adds them up over the query's cell.

use std::ops::Range;

use super::matrix::{BAND, Counts, transpose_words};
use super::patterns::Bucket;
use super::queries::{Queries, Selection, SelectionBuffers, code_bytes};
use super::table::Table;
use crate::bits::ones;
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

/// One thread's working memory.
pub struct Joiner<V> {
    table: Box<Table<V>>,
    buffers: SelectionBuffers,
}

impl<V: Vector> Joiner<V> {
    pub fn new() -> Self {
        Self { table: Table::new(), buffers: SelectionBuffers::default() }
    }

    /// Joins the patterns with the first `cells` cells of the queries.
    pub fn join(
        &mut self,
        patterns: &[Bucket<V>],
        queries: &Queries,
        cells: usize,
        stop: &Stop,
        mut sink: impl FnMut(Counts<V>),
    ) -> Result<(), Stopped> {
        let sweep = match code_bytes(&queries.quarter) {
            1 => sweep::<V, 1>,
            2 => sweep::<V, 2>,
            3 => sweep::<V, 3>,
            4 => sweep::<V, 4>,
            5 => sweep::<V, 5>,
            6 => sweep::<V, 6>,
            _ => sweep::<V, 7>,
        };
        let mut counts = [[V::zeroed(); BAND]; 2];
        let Self { table, buffers } = self;
        let mut parts = Vec::new();
        for bucket in patterns {
            let selection = V::enter(
                #[inline(always)]
                || queries.select(cells, bucket.cut, bucket.blocks.len(), buffers),
            );
            for block in &bucket.blocks {
                stop.check()?;
                table.fill(block, bucket.cut, &queries.quarter);
                for (band, first) in (0..cells).step_by(V::WORDS).enumerate() {
                    let start = |cell: usize| selection.starts[cell.min(cells)] as usize;
                    let chunks = start(first)..start(first + V::WORDS);
                    parts.push(Part { chunks, present: !0 });
                    while let Some(part) = parts.pop() {
                        if sweep(table, &selection, &part, &mut counts) {
                            for (cells, vectors) in block.cells.chunks(V::BYTES).zip(&counts) {
                                sink(Counts { band, cells, vectors });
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
struct Part {
    chunks: Range<usize>,
    present: u64,
}

impl Part {
    /// A query adds at most 8 to a slot, so halving ends by the time 16 queries are left.
    fn halves(self) -> [Part; 2] {
        let Part { chunks, present } = self;
        if chunks.len() > 1 {
            let middle = chunks.start.midpoint(chunks.end);
            [chunks.start..middle, middle..chunks.end].map(|chunks| Part { chunks, present })
        } else {
            let upper = present & present << (present.count_ones() / 2);
            [upper, present ^ upper].map(|present| Part { chunks: chunks.clone(), present })
        }
    }
}

/// Returns false if a byte filled up, in which case the counts are void.
fn sweep<V: Vector, const BYTES: usize>(
    table: &Table<V>,
    selection: &Selection,
    part: &Part,
    counts: &mut [[V; BAND]; 2],
) -> bool {
    V::enter(
        #[inline(always)]
        || {
            let mut by_cell = [[V::zeroed(); BAND]; 2];
            let chunks = &selection.chunks[part.chunks.clone()];
            for (&chunk, selected) in chunks.iter().zip(&selection.present[part.chunks.clone()]) {
                let code_of = selection.codes::<BYTES>(chunk);
                let cell = usize::from(chunk.cell) % V::WORDS;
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

#[cfg(test)]
mod tests;
