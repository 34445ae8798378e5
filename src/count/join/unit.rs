//! The value of one unit: two joins and their dot product.
//!
//! The quarters on even rows are the patterns, and depend on `a` alone. Those on odd rows are the
//! queries, and depend on `c` alone. Both are worth keeping for many units.

use super::dense::Joiner;
use super::matrix::{MAX_ENTRY, Matrix};
use super::patterns::{Bucket, Pool};
use super::placements::Cells;
use super::queries::Queries;
use crate::board::Count;
use crate::count::units::Colour::{Dark, Light};
use crate::count::units::Parity::{Even, Odd};
use crate::count::units::{Colour, Layer, Lines, Weight};
use crate::kernel::Vector;
use crate::stop::{Stop, Stopped};

/// The patterns of a few `a`, pooled: the more there are to choose from, the deeper the cuts.
/// Pairs of things are for the slight colour, then the heavy one.
pub struct EvenRows<V> {
    pooled: Vec<RowSet>,
    patterns: [Vec<Bucket<V>>; 2],
    /// The most pattern cells that a set has.
    cells: [usize; 2],
    /// The cell numbers set aside for each set.
    strides: [usize; 2],
}

struct RowSet {
    a: Lines,
    /// For the cells of its patterns, which are also the cells of the other colour's queries.
    weights: [Vec<Weight>; 2],
}

impl<V: Vector> EvenRows<V> {
    pub fn new(layer: &Layer, sets: &[Lines], stop: &Stop) -> Result<Self, Stopped> {
        let colours = layer.colours();
        let weights =
            |a: Lines| colours.map(|colour| layer.column_weights(a, colour.columns(Even)));
        let pooled: Vec<_> = sets.iter().map(|&a| RowSet { a, weights: weights(a) }).collect();
        let most = |side: usize| pooled.iter().map(|set| set.weights[side].len()).max();
        let cells = [0, 1].map(|side| most(side).unwrap_or(0));
        let strides = cells.map(|cells| cells.next_multiple_of(V::WORDS));
        let buckets = |side: usize| {
            let mut pool = Pool::new(layer.size);
            for RowSet { a, weights } in &pooled {
                let cells = &layer.cells(colours[side], Even)[..weights[side].len()];
                pool.add::<V>(&layer.quarter(colours[side], Even, *a), cells, strides[side], stop)?;
            }
            pool.into_buckets(stop)
        };
        Ok(Self { patterns: [buckets(0)?, buckets(1)?], pooled, cells, strides })
    }
}

/// What the units with one `c` share.
pub struct OddRows {
    c: Lines,
    /// By colour.
    queries: [Queries; 2],
}

impl OddRows {
    pub fn new<V: Vector>(layer: &Layer, c: Lines, stop: &Stop) -> Result<Self, Stopped> {
        let queries = |colour: Colour| {
            Queries::new::<V>(layer.quarter(colour, Odd, c), layer.cells(colour, Odd), stop)
        };
        Ok(Self { c, queries: [queries(Dark)?, queries(Light)?] })
    }

    pub fn bytes(&self) -> usize {
        self.queries.iter().map(Queries::bytes).sum()
    }
}

/// One thread's working memory.
pub struct Evaluator<V> {
    joiner: Joiner<V>,
    counts: Matrix<V>,
    weighted: Matrix<V>,
    /// `MAX_ENTRY`, which tests lower to reach the slow path.
    pub max_entry: u16,
}

impl<V: Vector> Evaluator<V> {
    pub fn new() -> Self {
        let (counts, weighted) = (Matrix::new(), Matrix::new());
        Self { joiner: Joiner::new(), counts, weighted, max_entry: MAX_ENTRY }
    }

    /// The solutions of the units that `odd` makes with each set of `even`, weighted by
    /// their columns but not yet by their rows.
    ///
    /// No counter can overflow. A byte that fills up has its queries swept again in halves. An
    /// entry that is too large to weigh, saturated or not, is counted again pair by pair. The dot
    /// product widens to 128 bits long before its narrower sums could wrap.
    pub fn values(
        &mut self,
        layer: &Layer,
        even: &EvenRows<V>,
        odd: &OddRows,
        stop: &Stop,
    ) -> Result<Vec<Count>, Stopped> {
        let Self { joiner, counts, weighted, max_entry } = self;
        let EvenRows { pooled, patterns, cells, strides } = even;
        let [slight, heavy] = layer.colours();
        counts.reset(pooled.len() * strides[0], cells[1]);
        joiner.join(&patterns[0], &odd.queries[slight], cells[1], stop, |part| counts.add(part))?;

        let mut values = vec![0; pooled.len()];
        weighted.reset(pooled.len() * strides[1], cells[0]);
        for (at, RowSet { a, weights: [down, across] }) in pooled.iter().enumerate() {
            let (from, to) = (at * strides[0], at * strides[1]);
            if weighted.weigh(to, counts, from, across, down) <= *max_entry {
                continue;
            }
            for (x, y) in (0..down.len()).flat_map(|x| (0..across.len()).map(move |y| (x, y))) {
                if *counts.entry(from + x, y) > *max_entry {
                    stop.check()?;
                    *weighted.entry(to + y, x) = 0;
                    values[at] += Count::from(down[x].min(across[y]))
                        * peaceful_pairs(layer, slight, [*a, odd.c], [x, y])
                        * peaceful_pairs(layer, heavy, [*a, odd.c], [y, x]);
                }
            }
        }

        joiner.join(&patterns[1], &odd.queries[heavy], cells[0], stop, |part| {
            weighted.dot(part, strides[1], &mut values);
        })?;
        Ok(values)
    }
}

/// One entry of a join, the slow way. `rows` and `cells` are by row parity.
fn peaceful_pairs(layer: &Layer, colour: Colour, rows: [Lines; 2], cells: [usize; 2]) -> Count {
    let [patterns, queries] = [Even, Odd].map(|parity| {
        let quarter = layer.quarter(colour, parity, rows[parity]);
        Cells::new(&quarter).on(layer.cells(colour, parity)[cells[parity]]).to_vec()
    });
    let partners = |used: u64| queries.iter().filter(|query| query.diagonals & used == 0).count();
    patterns.iter().map(|pattern| partners(pattern.diagonals) as Count).sum()
}
