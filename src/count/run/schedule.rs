//! The order in which threads get their units.
//!
//! A thread takes a *strip*: a few rows of a tile, whose patterns it pools. All the strips of a
//! tile share its queries. The series advance in step, so that the work done at any moment is a
//! fair sample of the whole, and tells how long the rest will take.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::Work;
use super::tally::{Ledger, Tally};
use crate::count::join::{OddRows, Plan};
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Grid, Job, Rank, Tile, WINDOW, shuffle};
use crate::stop::Stopped;

/// The memory that a tile's queries should take.
const TILE_BYTES: usize = 64 << 20;
/// Its code, and a bit in each plane.
const BYTES_PER_QUERY: f64 = 9.0;
/// Narrower tiles would not repay the grouping of their patterns. They keep what queries fit.
const MIN_SIDE: usize = 16;
/// A wider tile would put its units beyond the window that a checkpoint records.
const MAX_SIDE: usize = WINDOW.isqrt();
/// More rows than this gain less from their cuts than their matrices lose in the cache.
const MAX_POOL: usize = 4;

/// Threads that open a tile together start this many columns apart, and so build different queries
/// instead of waiting. Any prime that is far from a power of two would do.
const STAGGER: usize = 79;

/// A unit for each of these rows of the grid and each of these columns.
pub struct Strip {
    pub series: usize,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub queries: Arc<QueryCache>,
}

/// The strips that `tally` still needs.
pub(super) fn strips<'a>(
    job: &'a Job,
    work: &'a [Work],
    tally: &'a Tally,
) -> impl Iterator<Item = Strip> + Send + 'a {
    let queue = |(series, ledger): (usize, &'a Ledger)| {
        let units = ledger.units_left() as u64;
        (strips_of(job.grid(series), series, work[series].plan(), ledger), units, units)
    };
    let mut queues: Vec<_> = tally.ledgers.iter().enumerate().map(queue).collect();
    std::iter::from_fn(move || {
        let unfinished = queues.iter_mut().filter(|(_, left, _)| *left > 0);
        let (strips, left, _) = unfinished.max_by_key(|(_, left, all)| (left << 32) / all)?;
        strips.next().inspect(|strip| *left -= (strip.rows.len() * strip.columns.len()) as u64)
    })
}

fn strips_of<'a>(
    grid: Grid,
    series: usize,
    plan: Option<&'a Plan>,
    ledger: &'a Ledger,
) -> impl Iterator<Item = Strip> {
    let (side, pool) = match plan {
        Some(plan) => {
            // A quarter's patterns take about as much memory as its queries.
            let fitting = (TILE_BYTES as f64 / (BYTES_PER_QUERY * plan.typical_queries())) as usize;
            (1 << fitting.clamp(MIN_SIDE, MAX_SIDE).ilog2(), fitting.clamp(1, MAX_POOL))
        }
        None => (1, 1),
    };
    grid.tiles(side, ledger.next..ledger.units.end).flat_map(move |tile| {
        let queries = Arc::new(QueryCache::new(side));
        let mut lines: Vec<_> =
            tile.rows.clone().map(|row| Line::new(grid, plan, ledger, &tile, row)).collect();
        lines.retain(|line| !line.columns.is_empty());
        lines.sort();
        // Pooled rows all pay for the highest rank among them, so they must be near in rank.
        let alike =
            lines.chunk_by(|one, other| (&one.columns, one.idle) == (&other.columns, other.idle));
        let groups = alike.flat_map(|lines| lines.chunks((lines.len() / 8).clamp(1, pool)));
        let strip = |lines: &[Line]| {
            let mut columns = lines[0].columns.clone();
            columns.rotate_left(lines[0].row * STAGGER % lines[0].columns.len());
            let rows = lines.iter().map(|line| line.row).collect();
            Strip { series, rows, columns, queries: Arc::clone(&queries) }
        };
        shuffle(groups.map(strip).collect())
    })
}

/// One row of a tile. Rows that are worth pooling sort next to each other.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    /// Those with a unit to do.
    columns: Vec<usize>,
    /// Whether all of those weigh nothing.
    idle: bool,
    rank: Rank,
    row: usize,
}

impl Line {
    fn new(grid: Grid, plan: Option<&Plan>, ledger: &Ledger, tile: &Tile, row: usize) -> Self {
        let needed = |&column: &usize| ledger.needs(grid.number(row, column));
        let mut line = Line {
            columns: tile.columns.clone().filter(needed).collect(),
            idle: false,
            rank: 0,
            row,
        };
        if let Some(plan @ Plan { layer, .. }) = plan {
            let a = layer.rows[Even][row];
            line.idle = line.columns.iter().all(|&c| plan.weight(a, layer.rows[Odd][c]) == 0);
            line.rank = layer.symmetry.rank(a, Even);
        }
        line
    }
}

/// The queries of one tile, built when first needed and kept while they fit.
pub struct QueryCache {
    slots: Vec<Mutex<Option<Arc<OddRows>>>>,
    /// The size of all that was built, kept or not.
    bytes: AtomicUsize,
}

impl QueryCache {
    /// Leaves room for the error in the guess that chose the tile's side.
    const BYTES: usize = TILE_BYTES + TILE_BYTES / 2;

    fn new(side: usize) -> Self {
        Self { slots: (0..side).map(|_| Mutex::default()).collect(), bytes: AtomicUsize::new(0) }
    }

    pub fn get(
        &self,
        column: usize,
        build: impl FnOnce() -> Result<OddRows, Stopped>,
    ) -> Result<Arc<OddRows>, Stopped> {
        let mut slot = self.slots[column % self.slots.len()].lock().expect("no thread panics");
        if let Some(kept) = &*slot {
            return Ok(Arc::clone(kept));
        }
        if self.bytes.load(Ordering::Relaxed) > Self::BYTES {
            drop(slot);
            return build().map(Arc::new);
        }
        let built = Arc::new(build()?);
        if self.bytes.fetch_add(built.bytes(), Ordering::Relaxed) + built.bytes() <= Self::BYTES {
            *slot = Some(Arc::clone(&built));
        }
        Ok(built)
    }
}
